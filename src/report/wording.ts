// The words that every format shares.

import { rateOfFindings } from '../compare/ranking.js';
import { START_MODE } from '../compare/tracks/start-mode.js';
import {
  type CauseSummary,
  type Condition,
  type Example,
  type Finding,
  type FleetReport,
  KINDS,
  type Kind,
  type ReleaseSpan,
  type Report,
  type ReportedStep,
} from '../model/report.js';
import path from '../support/paths.js';

export const KIND_NAMES: Readonly<Record<Kind, string>> = {
  'guard-lost': 'guard lost',
  'stops-working': 'stops working',
  'newly-blocked': 'newly blocked',
  'newly-prompts': 'newly prompts',
  'newly-active': 'takes effect',
  'newly-allowed': 'newly allowed',
  'reporting-only': 'reporting only',
  unknown: 'unknown',
};

/** A changed start mode has a kind for `--fail-on`, which says little of it. */
export const kindNameOf = ({ kind, examples }: Pick<Finding, 'kind' | 'examples'>): string =>
  examples[0]?.text === START_MODE ? 'new start mode' : KIND_NAMES[kind];

/** Not `toLocaleString`, whose first use costs more than the rest of a run. */
export const number = (n: number): string => String(n).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (n: number, noun: string, plural = `${noun}s`): string =>
  `${number(n)} ${n === 1 ? noun : plural}`;

export const listed = (items: readonly string[], word = 'and'): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}` : (items[0] ?? '');

/** Findings with one cause. People read them as one change. */
export type Group = readonly [Finding, ...Finding[]];

/** The parts of a report that hold findings, in their order. */
export const SECTIONS = ['counts', 'conditional', 'worth-knowing', 'rare', 'accepted', 'elsewhere'] as const;
export type Section = (typeof SECTIONS)[number];

function sectionOf({ standing, level }: Finding): Section {
  if (standing !== 'minor' && standing !== 'built-in') return standing;
  return level === 'rare' ? 'rare' : 'worth-knowing';
}

/** A cause that breaks something is not listed again among those that matter less. */
export function groupsOf({ findings }: Report, section: Section): Group[] {
  const isLesser = section === 'worth-knowing' || section === 'rare';
  const isAbove = (finding: Finding): boolean => SECTIONS.indexOf(sectionOf(finding)) < SECTIONS.indexOf(section);
  const shown = new Set(isLesser ? findings.filter(isAbove).map(({ cause }) => cause) : []);
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings)
    if (sectionOf(finding) === section && !shown.has(finding.cause) && !groups.get(finding.cause)?.push(finding))
      groups.set(finding.cause, [finding]);
  return [...groups.values()];
}

function findingsVerdict(report: Report): string {
  const { status, findings, checked } = report;
  const subject = checked.calls.given > 0 ? 'these calls' : 'this setup';
  const [singular, plural] = checked.strict ? ['affects', 'affect'] : ['breaks', 'break'];
  const changes = groupsOf(report, 'counts').length;
  if (status === 'changed') return `${counted(changes, `change ${singular}`, `changes ${plural}`)} ${subject}`;
  if (status === 'incomplete') return 'the answer is incomplete';
  const isAccepted = findings.some(({ standing }) => standing === 'accepted');
  const nothing = report.caveats.length > 0 ? 'nothing breaks in what is left' : `nothing breaks for ${subject}`;
  return `${nothing}${isAccepted ? ' beyond the baseline' : ''}`;
}

export const verdictOf = (report: Report): string =>
  [...report.caveats, report.noPinMoved ? 'no pin moved' : findingsVerdict(report)].join('; ');

/** Such as `1 guard lost, 2 newly blocked`: each change once, under the kind of its worst finding. */
export function tallyOf(report: Report): string {
  const names = groupsOf(report, 'counts').map(([first]) => kindNameOf(first));
  return [...new Set(names)].map((name) => `${names.filter((other) => other === name).length} ${name}`).join(', ');
}

export const outcomeName = (label: string): string => label.replace('-unreported', ' (unreported)');

export const outcomeOf = ({ outcome, reported }: Pick<ReportedStep, 'outcome' | 'reported'>): string =>
  reported === false ? `${outcome} (unreported)` : outcome;

export const transitionOf = ({ before, after }: Pick<Example, 'before' | 'after'>): string =>
  `${outcomeName(before)} → ${outcomeName(after)}`;

/** Such as `41 of your 3,120 calls, last on 2026-12-30`. */
export function historyLine(findings: readonly Finding[], { checked }: Report): string | undefined {
  const count = findings.reduce((sum, { history }) => sum + (history?.count ?? 0), 0);
  const lastSeen = findings
    .flatMap(({ history }) => history?.lastSeen ?? [])
    .sort()
    .at(-1);
  if (count === 0) return undefined;
  return `${number(count)} of your ${counted(checked.historyTotal, 'call')}${lastSeen ? `, last on ${lastSeen.slice(0, 10)}` : ''}`;
}

/** Such as `about 7 in 1,000 typical calls`. */
function typicalLine(findings: readonly Finding[]): string | undefined {
  const rate = Math.min(rateOfFindings(findings), 1);
  if (rate === 0) return undefined;
  const among = 10 ** Math.max(2, Math.ceil(-Math.log10(rate)));
  const basis = findings.some(({ typical }) => typical?.estimated) ? 'an estimated' : 'about';
  return `${basis} ${Math.round(rate * among)} in ${number(among)} typical calls`;
}

/** How often a change is met: by the user's own calls where they show it, else by those of public transcripts. */
export function frequencyOf(findings: readonly Finding[], report: Report): string | undefined {
  const rare = findings.every(({ rareSpellings }) => rareSpellings) ? 'only by unusual spellings' : undefined;
  const typical = rare ?? typicalLine(findings);
  const noneOwn = typical && report.checked.historyTotal > 0 ? '; none of yours so far' : '';
  return historyLine(findings, report) ?? (typical && typical + noneOwn);
}

const ANSWER_NAMES: Readonly<Record<string, string>> = {
  nothing: 'says nothing',
  failure: 'fails',
  reliance: 'relies on what changes',
};

/** Such as `answers allow or fails`. */
export const answersOf = ({ answers }: Condition): string =>
  listed(
    answers.map((answer) => ANSWER_NAMES[answer] ?? `answers ${answer}`),
    'or',
  ).replace(/(?<=answers .*)answers /g, '');

/** Finishes "If you also run …". */
export function elsewhereOf({ examples }: Finding, report: Report): string {
  const call = examples[0]?.call;
  const surfaces = { print: 'headless', sdk: 'through the SDK', interactive: 'in a terminal' };
  return [
    call?.surface && surfaces[call.surface],
    call?.mode && call.mode !== report.mode && `in ${call.mode} mode`,
    call?.during && 'background tasks',
  ]
    .filter(Boolean)
    .join(' ');
}

export const pinningOf = (release: string): string =>
  `To stay there, run \`claude install ${release}\` and set DISABLE_AUTOUPDATER=1.`;

function targetLine({ target, from, to, status, incomplete }: Report): string | undefined {
  if (!target?.heldBy || status !== 'changed') return undefined;
  const { safe, heldBy } = target;
  if (safe === from) return `No release after ${from} and up to ${to} is safe. ${pinningOf(from)}`;
  return `Safe target${incomplete.length > 0 ? ', as far as is known' : ''}: ${safe}, held there by ${heldBy.release} (${heldBy.title}). ${pinningOf(safe)}`;
}

function originLine({ from, to, origins, looksBack, noPinMoved }: Report): string {
  const said = [origins?.from && `${from} is ${origins.from}.`, origins?.to && `${to} is ${origins.to}.`];
  return (
    noPinMoved ??
    [looksBack && 'No release is ahead, so this is about your last update.', ...said].filter(Boolean).join(' ')
  );
}

/** What stands right under the verdict. */
export const leadLines = (report: Report): string[] =>
  [originLine(report), tallyOf(report), ...report.incomplete, targetLine(report) ?? ''].filter(Boolean);

export function checkedLine({ checked, mode, surface }: Report): string {
  const { rules, hooks, files, calls, historyTotal, changes, hookMode, hookRuns } = checked;
  const setup =
    files.length > 0
      ? `${counted(rules, 'rule')} and ${counted(hooks, 'hook')} in ${counted(files.length, 'file')}`
      : 'no settings (none were found)';
  const made = [
    calls.given > 0 && counted(calls.given, 'given call'),
    calls.generated > 0 && counted(calls.generated, 'generated call'),
    historyTotal > 0 && `${number(historyTotal)} from history (${number(calls.history)} distinct)`,
  ].filter((part) => typeof part === 'string');
  const ran =
    hookRuns > 0
      ? ` Hooks ran ${counted(hookRuns, 'time')}, ${hookMode === 'contain' ? 'contained' : 'uncontained'}.`
      : '';
  const where = { interactive: 'in a terminal', print: 'under claude -p', sdk: 'through the SDK' }[surface];
  const skipped =
    checked.skippedLines > 0 ? ` Skipped ${counted(checked.skippedLines, 'unreadable line')} of history.` : '';
  const noHistory = checked.historySought && historyTotal === 0 ? ' No history was found.' : '';
  const partly =
    checked.partlyCompared.length > 0
      ? ` For hooks on ${listed(checked.partlyCompared)}, their input and answer were not compared.`
      : '';
  const starting = calls.given > 0 ? '' : ` in ${mode} mode`;
  return `Checked ${setup} against ${counted(changes, 'known change')}, with ${listed(made) || 'no calls'},${starting} ${where}.${noHistory}${ran}${skipped}${partly}`;
}

/** The headings of a report: one for each section, then one for each of its other lists. */
export const TITLES = {
  counts: 'What breaks',
  conditional: 'Depends on an answer that is unknown',
  accepted: 'Accepted in the baseline',
  'worth-knowing': 'Worth knowing',
  rare: 'Rare spellings',
  elsewhere: 'If you also run…',
  brokenGuards: 'Guards that work on neither release',
  ignored: 'Not loaded',
  avoid: 'Releases to avoid on the way',
  staleBaseline: 'Stale baseline entries',
  notes: 'Announced, but not modelled',
  unchecked: 'Could not be checked',
} as const;

/** One line for the changes that the report does not name, given how many it `names` of those worth knowing. */
export function restLine(report: Report, names: number): string | undefined {
  const named = (['counts', 'conditional', 'accepted', 'worth-knowing'] as const).flatMap((section) =>
    groupsOf(report, section),
  );
  const more = groupsOf(report, 'worth-knowing').length - names;
  const others = report.checked.changes - new Set(named.map(([{ cause }]) => cause)).size;
  const isOpen = others > 0 && !report.checked.strict && report.checked.calls.given === 0;
  const parts = [
    more > 0 && `${number(more)} more worth knowing (--verbose)`,
    isOpen &&
      `${counted(others, 'other change touches', 'other changes touch')} nothing here, or rare spellings (--strict)`,
  ].filter((part) => typeof part === 'string');
  return parts.length > 0 ? `${parts.join('; ')}.` : undefined;
}

/** The remedy for findings with one cause. */
export function remedyOf(group: Group): string {
  const [{ undoneIn, remedy }] = group;
  const isUndone = undoneIn && group.every((finding) => finding.undoneIn === undoneIn);
  return isUndone ? `${undoneIn} undoes this: upgrade to it instead. Otherwise: ${remedy}` : remedy;
}

export const releasesOf = ({ first, last }: ReleaseSpan): string => (first === last ? first : `${first}–${last}`);

export const projectName = (project: string): string => path.relative('.', project) || '.';

function fleetVerdict({ projects, failures }: FleetReport): string {
  const count = (wanted: string): number => projects.filter(({ status }) => status === wanted).length;
  const withCaveat = projects.filter(({ caveats }) => caveats.length > 0).length;
  return [
    `${count('changed')} of ${counted(projects.length + failures.length, 'project')} affected`,
    count('incomplete') > 0 && `${count('incomplete')} incomplete`,
    withCaveat > 0 && `${withCaveat} with no settings or an ignored file`,
    failures.length > 0 && `${failures.length} could not be checked`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** What stands right under the verdict on many projects: how many meet each kind, and where all can go. */
export function fleetLeadLines({ summary, safe, to }: FleetReport): string[] {
  if (summary.length === 0) return [];
  const tally = KINDS.flatMap((kind) => {
    const { size } = new Set(summary.flatMap((cause) => (cause.kind === kind ? cause.projects : [])));
    return size > 0 ? `${KIND_NAMES[kind]} in ${counted(size, 'project')}` : [];
  });
  const target = safe
    ? `Safe target for all: ${safe}. ${pinningOf(safe)}`
    : `No one release up to ${to} is safe for all.`;
  return [tally.join(', '), target];
}

export const managedLine = ({ managed }: CauseSummary): string | undefined =>
  managed.length > 0 ? `From managed policy: ${managed.map(({ text }) => text).join('; ')}` : undefined;

/** A project's line among many. */
export function projectLine(report: Report): string {
  const { from, status, caveats, target, staleBaseline } = report;
  return [
    `from ${from}: ${status === 'changed' ? [...caveats, tallyOf(report)].join('; ') : verdictOf(report)}`,
    status === 'changed' && target && `safe up to ${target.safe}`,
    staleBaseline.length > 0 && counted(staleBaseline.length, 'stale baseline entry', 'stale baseline entries'),
  ]
    .filter(Boolean)
    .join('; ');
}

export const headlineOf = (report: Report | FleetReport): string =>
  'projects' in report
    ? `Claude Code → ${report.to}: ${fleetVerdict(report)}`
    : `Claude Code ${report.from} → ${report.to}: ${verdictOf(report)}`;
