// Which releases a setup works on: a downgrade from `to` to each older one.

import { type Analysis, analyse } from '../../compare/analyse.js';
import { describeCause } from '../../compare/causes.js';
import { type CheckOptions, type Comparison, modeOnFrom, withComparison } from '../../compare/comparison.js';
import { caveatsOf, ignoredOf, warningsOf } from '../../compare/coverage.js';
import { exampleOf } from '../../compare/findings.js';
import { gapsOf } from '../../compare/gaps.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import type { Stretch } from '../../compare/moves.js';
import { rangeOf } from '../../compare/range.js';
import { sourceRef } from '../../compare/sources.js';
import { type BreakSpan, countingSpans, merged, worstSpanFirst } from '../../compare/spans.js';
import type { Shortfall, Support } from '../../model/support.js';
import { InputError } from '../../support/errors.js';
import { groupBy } from '../../support/groups.js';
import type { ChangeId } from '../../versions/behaviour.js';
import { CHANGES } from '../../versions/data.generated.js';
import { compareReleases, NEWEST, OLDEST, parseRelease, positionOf, releaseAt } from '../../versions/releases.js';

export interface SupportsOptions extends Omit<CheckOptions, 'toManagedDir' | 'baseline' | 'baseRef'> {
  /** The oldest release that is promised to work. */
  readonly from?: string;
  /** The release that the others are held against. Default: the newest known. */
  readonly to?: string;
}

/** What Claude Code itself does otherwise is nothing that a setup needs, and neither is a guard's reach over rare spellings. */
const isOfSetup = ({ source, plausible }: BreakSpan, { strict }: Comparison): boolean =>
  !!source && (plausible || strict);

function shortfallsOf(analysis: Analysis): (Shortfall & { readonly stretch: Stretch })[] {
  const { comparison } = analysis;
  const spans = countingSpans(analysis)
    .filter((span) => isOfSetup(span, comparison) && !span.assuming)
    .sort(worstSpanFirst);
  return [...groupBy(spans, ({ cause }) => cause as ChangeId)].flatMap(([cause, own]) => {
    return merged(own).map((stretch) => {
      const within = own.filter(({ first, last }) => first >= stretch.first && last <= stretch.last) as [
        BreakSpan,
        ...BreakSpan[],
      ];
      const sources = new Set(within.flatMap(({ source }) => source ?? []));
      return {
        stretch,
        first: releaseAt(stretch.first),
        last: releaseAt(stretch.last),
        cause,
        title: stretch.first === 0 ? describeCause(cause, within[0].position, false).title : CHANGES[cause].title,
        sources: [...sources].map((source) => sourceRef(source, comparison.setup.options)),
        example: exampleOf(comparison, within[0]),
      };
    });
  });
}

/** The newest releases start in auto mode, which older ones lack: that would hide what the rules and hooks do. */
function inCommonMode(comparison: Comparison): Comparison {
  const { setup } = comparison;
  if (setup.options.mode || modeOnFrom(comparison) !== 'auto') return comparison;
  return { ...comparison, setup: { ...setup, options: { ...setup.options, mode: 'default' } } };
}

async function supportOf(comparison: Comparison, options: CheckOptions, promised?: string): Promise<Support> {
  const to = comparison.range.from;
  const backTo = async (release: string): Promise<Analysis> => {
    const back = { ...comparison, range: rangeOf(to, release) };
    return analyse(back, await gatherCalls(back, options), { spareHooks: true });
  };
  const onTo = { ...comparison, range: rangeOf(to, to) };
  const whole = await backTo(OLDEST);
  const shortfalls = shortfallsOf(whole).sort((a, b) => b.stretch.last - a.stretch.last);
  const [lowest] = merged(shortfalls.map(({ stretch }) => stretch));
  const bound = lowest?.first === 0 ? lowest.last + 1 : 0;
  const worksOn = (position: number): boolean =>
    shortfalls.every(({ stretch }) => position < stretch.first || position > stretch.last);

  // An unknown matters only on the releases that are said to work.
  const claimed = releaseAt(Math.max(bound, promised ? positionOf(promised) : 0));
  const open = claimed === OLDEST ? whole : await backTo(claimed);
  const conditional = open.groups.flatMap(({ finding }) => (finding.source && !finding.rareSpellings ? finding : []));
  return {
    schemaVersion: 1,
    project: comparison.setup.options.project,
    to,
    oldest: releaseAt(bound),
    needs: shortfalls.flatMap(({ stretch, ...need }) =>
      stretch.last < bound ? { ...need, release: releaseAt(stretch.last + 1) } : [],
    ),
    avoid: shortfalls.flatMap(({ stretch, ...shortfall }) => (stretch.last < bound ? [] : shortfall)).reverse(),
    promised: promised === undefined ? undefined : { release: promised, holds: worksOn(positionOf(promised)) },
    incomplete: gapsOf(open, conditional),
    caveats: caveatsOf(onTo, ignoredOf(onTo)),
    warnings: warningsOf(whole),
  };
}

/** The releases on which a setup, such as a plugin, works as on `to`. */
export async function supports({ from, to = NEWEST, ...rest }: SupportsOptions = {}): Promise<Support> {
  const promised = from === undefined ? undefined : parseRelease(from);
  const options = { ...rest, from: to, to: OLDEST, history: rest.history ?? false };
  return withComparison(options, (comparison) => {
    if (promised && compareReleases(promised, comparison.range.from) > 0)
      throw new InputError(
        `--from is the oldest release that you promise, and cannot be newer than ${comparison.range.from}.`,
      );
    return supportOf(inCommonMode(comparison), options, promised);
  });
}
