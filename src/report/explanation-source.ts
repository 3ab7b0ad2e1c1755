// The explanation of a hook or a setting, as text.

import { locationOf } from '../compare/sources.js';
import type { ExplainedSource, ExplainedTrack, Explanation } from '../model/explanation.js';
import type { Finding } from '../model/report.js';
import { groupBy } from '../support/groups.js';
import { heading, moveOf, note, writeDiagnoses, writeTimeline } from './explanation-parts.js';
import type { Page, StyledText } from './text/page.js';
import { KIND_NAMES, transitionOf } from './wording.js';

const FINDINGS_SHOWN = 3;

function verdictOf(
  { verdict, compared, notCompared, diagnoses }: ExplainedSource,
  { from, to }: Explanation,
): StyledText[] {
  const move = moveOf(from, to);
  if (verdict === 'changed') return [[`The ${move} from ${from} to ${to} changes it.`, 'red']];
  if (verdict === 'unknown') return [[`Whether the ${move} from ${from} to ${to} changes it is not known.`, 'yellow']];
  if (from === to) return [`Only ${to} was looked at. Name an earlier release with --from to compare.`];
  const alike = ` ${from} and ${to} are alike in ${compared}.`;
  if (!notCompared) return [[`Not the ${move}:`, 'green'], alike];
  const lead = diagnoses.length > 0 ? `Not the ${move}:` : 'No difference found:';
  return [[lead, 'green'], `${alike} Not compared: ${notCompared}.`];
}

/** Tracks that tell one story, such as a matcher's for each of its tools, are shown once. */
function writeTracks(page: Page, tracks: readonly ExplainedTrack[]): void {
  const storyOf = ({ timeline, changes }: ExplainedTrack): string => JSON.stringify([timeline, changes]);
  for (const [first, ...alike] of groupBy(tracks, storyOf).values()) {
    const title = `Timeline of ${first.text}${alike.length > 0 ? `, and ${alike.length} more alike` : ''}`;
    writeTimeline(page, title, first.timeline, first.changes, first.before !== first.after);
  }
}

function writeFindings(page: Page, findings: readonly Finding[]): void {
  const shown = page.options.verbose ? findings : findings.slice(0, FINDINGS_SHOWN);
  for (const { kind, release, title, cause, conditions, examples, explanation, remedy } of shown) {
    page.gap();
    const lead = `In ${release}, ${KIND_NAMES[kind]}${conditions ? " for some of a hook's answers" : ''}: `;
    page.write([lead, [title, 'bold'], [` [${cause}]`, 'dim']], { hang: 2 });
    for (const example of examples.slice(0, 2)) page.row(2, example.text, [transitionOf(example), 'bold']);
    note(page, 2, 'Why:', explanation);
    note(page, 2, 'Fix:', remedy);
  }
  if (shown.length < findings.length) page.write([[`and ${findings.length - shown.length} more (--verbose)`, 'dim']]);
}

export function writeSource(page: Page, explained: ExplainedSource, explanation: Explanation): void {
  const { text, source, verdict, incomplete, tracks, findings, notes, diagnoses } = explained;
  page.gap();
  page.row(0, text, [source ? locationOf(source) : 'set in no file that is loaded', 'dim']);
  if (source || verdict === 'changed') page.write(verdictOf(explained, explanation), { hang: 2 });
  for (const gap of incomplete) page.write([[gap, 'yellow']], { hang: 2 });
  const writeMoves = (): void => {
    writeTracks(page, tracks);
    writeFindings(page, findings);
  };
  // The cause comes first, whichever it is.
  if (verdict !== 'same') writeMoves();
  const isItself = (other: typeof source): boolean => other?.text === text;
  writeDiagnoses(
    page,
    diagnoses.map((each) => (isItself(each.source) ? { ...each, source: undefined } : each)),
    verdict,
  );
  if (verdict === 'same') writeMoves();
  if (notes.length > 0) heading(page, 'Announced, and not compared');
  for (const { release, summary } of notes) note(page, 2, release, summary);
}
