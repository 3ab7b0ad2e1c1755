// Where an upgrade can safely go.

import type { Detour, Finding, ReleaseSpan, Target } from '../model/report.js';
import { groupBy } from '../support/groups.js';
import { releaseAt } from '../versions/releases.js';
import type { Analysis } from './analyse.js';
import { describeCause, OTHER_MANAGED_SETTINGS } from './causes.js';
import type { Comparison } from './comparison.js';
import { exampleOf } from './findings.js';
import { type BreakSpan, countingSpans, merged, worstSpanFirst } from './spans.js';

/** The breaks whose cause breaks nothing on `to`: one for each run of releases. */
function detoursOf(comparison: Comparison, spans: readonly BreakSpan[]): Detour[] {
  const lasting = new Set(spans.flatMap(({ cause, last }) => (last === comparison.range.high ? [cause] : [])));
  const passing = spans.filter(({ cause, assuming }) => !assuming && !lasting.has(cause)).sort(worstSpanFirst);
  const detours = new Map<string, Detour>();
  for (const [cause, own] of groupBy(passing, (span) => span.cause)) {
    for (const { first, last } of merged(own)) {
      const worst = own.find((span) => span.first >= first && span.last <= last) as BreakSpan;
      if (detours.has(`${first} ${last}`)) continue;
      const { title, cause: id } = describeCause(cause, worst.position, false);
      const example = exampleOf(comparison, worst);
      detours.set(`${first} ${last}`, {
        first: releaseAt(first),
        last: releaseAt(last),
        kind: worst.kind,
        cause: id,
        title,
        example,
      });
    }
  }
  return [...detours.values()];
}

/** What the baseline accepts holds no upgrade back. */
function acceptedCauses(findings: readonly Finding[]): Set<string> {
  const causes = new Set(findings.flatMap(({ standing, cause }) => (standing === 'accepted' ? cause : [])));
  for (const { standing, cause } of findings)
    if (standing === 'counts' || standing === 'conditional') causes.delete(cause);
  return causes;
}

/** `findings` are worst first. */
export function targetOf(analysis: Analysis, findings: readonly Finding[]): Target {
  const { comparison } = analysis;
  const { low, high } = comparison.range;
  const accepted = acceptedCauses(findings);
  // Beside a certain break, a guess at an unknown answer sends nobody further back. Alone, it leaves no all-clear.
  const isCertain = findings.some(({ counts }) => counts);
  const spans = countingSpans(analysis).filter(
    ({ cause, assuming }) => !accepted.has(cause ?? OTHER_MANAGED_SETTINGS) && !(isCertain && assuming),
  );
  const runs = merged(spans);
  const unsafe = runs.map(({ first, last }): ReleaseSpan => ({ first: releaseAt(first), last: releaseAt(last) }));
  const avoid = detoursOf(comparison, spans);
  const lastRun = runs.at(-1);
  if (!lastRun || lastRun.last < high) return { safe: releaseAt(high), unsafe, avoid };
  const met = spans.filter(({ first }) => first === lastRun.first).sort(worstSpanFirst);
  // A guard can be lost in two steps, of which only the second counts.
  const arriving = met.filter(({ position }) => position === lastRun.first);
  const blocking = arriving.length > 0 ? arriving : met;
  const shownFirst = findings.find(({ counts, cause }) => counts && blocking.some((span) => span.cause === cause));
  const worst = blocking.find(({ cause }) => cause === shownFirst?.cause) ?? (blocking[0] as BreakSpan);
  const { cause, release, title } = describeCause(worst.cause, worst.position, false);
  return { safe: releaseAt(Math.max(lastRun.first - 1, low)), heldBy: { cause, release, title }, unsafe, avoid };
}
