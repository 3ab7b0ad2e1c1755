import { locationOf } from '../compare/sources.js';
import type { ExplainedCall, Explanation } from '../model/explanation.js';
import type { ReportedStep } from '../model/report.js';
import { groupBy } from '../support/groups.js';
import { writeDecision } from './explanation-decision.js';
import { heading, moveOf, writeDiagnoses, writeTimeline } from './explanation-parts.js';
import { writeSource } from './explanation-source.js';
import { inertJson } from './inert.js';
import { clipped, Page, type StyledText, type TextOptions } from './text/page.js';
import { answersOf, listed, outcomeOf, transitionOf } from './wording.js';

const SURFACE_NAMES = { interactive: '', print: 'under claude -p', sdk: 'through the SDK' };

const outcomesOf = (step: ReportedStep): string => (step.possible ? listed(step.possible, 'or') : outcomeOf(step));

function verdictOf({ verdict, before, after, event }: ExplainedCall, { sources }: Explanation): StyledText[] {
  const [was, is] = [before, after].map(({ outcome, seen }) =>
    outcomeOf({ outcome, reported: seen?.inPermissionDenials }),
  );
  const both = `${was} on ${before.release}, ${is} on ${after.release}.`;
  const move = moveOf(before.release, after.release);
  if (verdict === 'changed') return [[`The ${move} changes this call:`, 'red'], ` ${both}`];
  if (verdict === 'unknown') return [['Whether this call changes is not known:', 'yellow'], ` ${both}`];
  if (before.release === after.release) return [`${is} on ${after.release}.`];
  const hooksMayDiffer = event && sources.some((source) => source.verdict !== 'same');
  return [
    [hooksMayDiffer ? 'The end of the turn is the same:' : `Not the ${move}:`, 'green'],
    ` ${is === 'unknown' ? 'it ends alike' : is} on both ${before.release} and ${after.release}.`,
  ];
}

function writeHead(page: Page, call: ExplainedCall, explanation: Explanation): void {
  const { text, surface, refused, during, count, lastSeen, inStartMode, before, after } = call;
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
  } else if (count)
    page.write(
      `Your history has it ${count > 1 ? `${count} times` : 'once'}${lastSeen ? `, last on ${lastSeen.slice(0, 10)}` : ''}.`,
    );
  page.write(verdictOf(call, explanation), { hang: 2 });
  if (inStartMode)
    page.write(
      `That is in ${before.mode} mode. On ${after.release} a session starts in ${inStartMode.mode} mode, where the outcome is ${inStartMode.outcome}.`,
      { hang: 2 },
    );
}

function writeCallTimeline(page: Page, { timeline, changes, verdict }: ExplainedCall): void {
  if (timeline.length < 2 && changes.length === 0) return;
  const steps = timeline.map((step) => ({ since: step.since, state: outcomesOf(step) }));
  writeTimeline(page, 'Timeline', steps, changes, verdict !== 'same');
}

function writePossibilities(page: Page, { possibilities }: ExplainedCall): void {
  if (new Set(possibilities.map(({ before, after }) => `${before} ${after}`)).size < 2) return;
  for (const [place, own] of groupBy(possibilities, ({ hook }) => locationOf(hook))) {
    heading(page, `If the hook at ${place}…`);
    for (const { hook, answer, before, after } of own)
      page.row(2, answersOf({ hook, answers: [answer], reason: '' }), transitionOf({ before, after }), 14);
  }
}

function writeCauses(page: Page, { diagnoses, verdict, unseen }: ExplainedCall, { files }: Explanation): void {
  writeDiagnoses(page, diagnoses, verdict);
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
  const { from, to, origins, calls, sources } = explanation;
  const said = [origins.from && `${from} is ${origins.from}.`, origins.to && `${to} is ${origins.to}.`];
  for (const sentence of new Set(said)) if (sentence) page.write([[sentence, 'dim']], { hang: 2 });
  const divide = (): void => heading(page, '─'.repeat(Math.min(page.width, 60)));
  for (const [i, call] of calls.entries()) {
    if (i > 0) divide();
    writeHead(page, call, explanation);
    writeCallTimeline(page, call);
    writeDecision(page, call);
    writePossibilities(page, call);
    writeCauses(page, call, explanation);
  }
  for (const [i, source] of sources.entries()) {
    if (i + calls.length > 0) divide();
    writeSource(page, source, explanation);
  }
  for (const warning of explanation.warnings) {
    page.gap();
    page.write([[warning, 'yellow']]);
  }
  return page.toString();
}
