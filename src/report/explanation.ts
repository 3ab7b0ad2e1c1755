import { locationOf } from '../compare/sources.js';
import type { ExplainedCall, ExplainedChange, Explanation } from '../model/explanation.js';
import type { ReportedStep } from '../model/report.js';
import { compareReleases } from '../versions/releases.js';
import { writeDecision } from './explanation-decision.js';
import { inertJson } from './inert.js';
import { clipped, Page, type Span, type TextOptions } from './text/page.js';
import { answersOf, listed, outcomeOf, transitionOf } from './wording.js';

const RELEASE_WIDTH = 9;
const SURFACE_NAMES = { interactive: '', print: 'under claude -p', sdk: 'through the SDK' };

function heading(page: Page, title: string): void {
  page.gap();
  page.write([[title, 'bold']]);
}

const note = (page: Page, indent: number, name: string, text: string): void =>
  page.write([[name, 'dim'], ` ${text}`], { indent, hang: name.length + 1 });

const outcomesOf = (step: ReportedStep): string => (step.possible ? listed(step.possible, 'or') : outcomeOf(step));

function verdictOf({ verdict, before, after }: ExplainedCall): Span[] {
  const [was, is] = [before, after].map(({ outcome, seen }) =>
    outcomeOf({ outcome, reported: seen?.inPermissionDenials }),
  );
  const both = `${was} on ${before.release}, ${is} on ${after.release}.`;
  const move = compareReleases(before.release, after.release) > 0 ? 'downgrade' : 'upgrade';
  if (verdict === 'changed') return [[`The ${move} changes this call:`, 'red'], ` ${both}`];
  if (verdict === 'unknown') return [['Whether this call changes is not known:', 'yellow'], ` ${both}`];
  if (before.release === after.release) return [`${is} on ${after.release}.`];
  return [
    [`Not the ${move}:`, 'green'],
    ` ${is === 'unknown' ? 'it ends alike' : is} on both ${before.release} and ${after.release}.`,
  ];
}

function writeHead(page: Page, call: ExplainedCall): void {
  const { text, surface, refused, during } = call;
  const where = [SURFACE_NAMES[surface], during && `during ${during}`].filter(Boolean).join(', ');
  page.gap();
  page.write(
    [
      [page.options.verbose ? text : clipped(text, page.width * 3), 'bold'],
      [where && `  ${where}`, 'dim'],
    ],
    { hang: 2 },
  );
  if (refused) {
    const when = [refused.at && `on ${refused.at.slice(0, 10)}`, refused.release && `by ${refused.release}`];
    page.write([['Refused', ...when].filter(Boolean).join(' '), `: "${clipped(refused.message, 200)}"`], { hang: 2 });
  }
  page.write(verdictOf(call), { hang: 2 });
}

function writeChange(page: Page, change: ExplainedChange, isLasting: boolean): void {
  const indent = RELEASE_WIDTH + 2;
  const { title, cause, revertedIn, explanation, remedy } = change;
  page.write([title, revertedIn ? [` (reverted in ${revertedIn})`, 'yellow'] : '', [` [${cause}]`, 'dim']], { indent });
  if (!isLasting && !page.options.verbose) return;
  note(page, indent, 'Why:', explanation);
  note(page, indent, 'Fix:', remedy);
}

function writeTimeline(page: Page, { timeline, changes, verdict }: ExplainedCall): void {
  if (timeline.length < 2 && changes.length === 0) return;
  heading(page, 'Timeline');
  const undoings = new Set(changes.map(({ revertedIn }) => revertedIn));
  const releases = new Set([...timeline.map(({ since }) => since), ...changes.map(({ release }) => release)]);
  for (const release of [...releases].sort(compareReleases)) {
    const steps = timeline.filter(({ since }) => since === release).map(outcomesOf);
    page.write(
      [
        release.padEnd(RELEASE_WIDTH),
        steps.length > 0 ? [steps.join(' → '), 'bold'] : ["for some of a hook's answers", 'dim'],
      ],
      { indent: 2, hang: RELEASE_WIDTH },
    );
    for (const change of changes.filter((other) => other.release === release))
      writeChange(page, change, verdict !== 'same' && !change.revertedIn && !undoings.has(release));
  }
}

function writePossibilities(page: Page, { possibilities }: ExplainedCall): void {
  if (new Set(possibilities.map(({ before, after }) => `${before} ${after}`)).size < 2) return;
  for (const place of new Set(possibilities.map(({ hook }) => locationOf(hook)))) {
    heading(page, `If the hook at ${place}…`);
    for (const { hook, answer, before, after } of possibilities.filter(({ hook }) => locationOf(hook) === place))
      page.row(2, answersOf({ hook, answers: [answer], reason: '' }), transitionOf({ before, after }), 14);
  }
}

function writeCauses(page: Page, { diagnoses, verdict, unseen }: ExplainedCall, { files }: Explanation): void {
  if (diagnoses.length > 0) heading(page, verdict === 'same' ? 'Cause' : 'Also, on both releases');
  for (const { source, cause, fix } of diagnoses) {
    if (source) page.row(2, source.text, [locationOf(source), 'dim']);
    page.write(cause, { indent: source ? 4 : 2 });
    note(page, source ? 4 : 2, 'Fix:', fix);
  }
  if (unseen.length === 0) return;
  heading(page, 'Sources that cannot be seen from here');
  const read =
    files.length > 0 ? `No rule or hook decides this call in ${listed(files, 'or')}.` : 'No settings file was found.';
  page.write(`${read} If it ends otherwise for you, look at:`, { indent: 2 });
  for (const source of unseen) page.write(`- ${source}`, { indent: 2, hang: 2 });
}

/** An explanation as text for a terminal, or as JSON. */
export function renderExplanation(
  explanation: Explanation,
  format: 'text' | 'json' = 'text',
  options: TextOptions = {},
): string {
  if (format === 'json') return `${inertJson(explanation)}\n`;
  const page = new Page(options);
  for (const [i, call] of explanation.calls.entries()) {
    if (i > 0) heading(page, '─'.repeat(Math.min(page.width, 60)));
    writeHead(page, call);
    writeTimeline(page, call);
    writeDecision(page, call);
    writePossibilities(page, call);
    writeCauses(page, call, explanation);
  }
  for (const warning of explanation.warnings) {
    page.gap();
    page.write([[warning, 'yellow']]);
  }
  return page.toString();
}
