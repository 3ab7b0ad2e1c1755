// The words that every format shares.
import path from 'node:path';
import {
  type Condition,
  type Detour,
  type Example,
  type Finding,
  type FleetReport,
  KINDS,
  type Kind,
  type Report,
  type ReportedStep,
  type Standing,
} from '../model/report.js';

export const KIND_NAMES: Readonly<Record<Kind, string>> = {
  'guard-lost': 'guard lost',
  'newly-blocked': 'newly blocked',
  'newly-prompts': 'newly prompts',
  'newly-active': 'hook starts running',
  'newly-allowed': 'newly allowed',
  'reporting-only': 'reporting only',
  unknown: 'unknown',
};

/** Not `toLocaleString`, whose first use costs more than the rest of a run. */
export const number = (n: number): string => String(n).replace(/\B(?=(\d{3})+$)/g, ',');

export const counted = (n: number, noun: string, plural = `${noun}s`): string =>
  `${number(n)} ${n === 1 ? noun : plural}`;

export const listed = (items: readonly string[], word = 'and'): string =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}` : (items[0] ?? '');

/** The findings of one standing that share a cause and a kind, in their order. People read them as one change. */
export function groupsOf({ findings }: Report, standing: Standing): [Finding, ...Finding[]][] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    if (finding.standing !== standing) continue;
    const key = `${finding.cause} ${finding.kind}`;
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return [...groups.values()];
}

export function verdictOf({ status, findings, checked }: Report): string {
  const changes = new Set(findings.filter(({ counts }) => counts).map(({ cause }) => cause)).size;
  const subject = checked.calls.given > 0 ? 'these calls' : 'this setup';
  if (status === 'changed') return `${counted(changes, 'change affects', 'changes affect')} ${subject}`;
  if (status === 'incomplete') return 'the answer is incomplete';
  const isAccepted = findings.some(({ standing }) => standing === 'accepted');
  return `nothing changes for ${subject}${isAccepted ? ' beyond the baseline' : ''}`;
}

/** Such as `1 guard lost, 2 newly blocked`: each change once, under its worst kind. */
export function tallyOf({ findings }: Report): string {
  const seen = new Set<string>();
  return KINDS.flatMap((kind) => {
    const before = seen.size;
    for (const finding of findings) if (finding.counts && finding.kind === kind) seen.add(finding.cause);
    return seen.size > before ? `${seen.size - before} ${KIND_NAMES[kind]}` : [];
  }).join(', ');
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

const ANSWER_NAMES: Readonly<Record<string, string>> = {
  nothing: 'says nothing',
  failure: 'fails',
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

function targetLine({ target, from, to, incomplete }: Report): string | undefined {
  if (!target || target.safe === to || (incomplete.length > 0 && target.safe === from)) return undefined;
  if (target.safe === from) return `No release after ${from} and up to ${to} leaves all of this unchanged.`;
  return `Safe target: ${target.safe} is the newest release on which none of this changes.`;
}

/** What stands right under the verdict. */
export const leadLines = (report: Report): string[] =>
  [tallyOf(report), ...report.incomplete, targetLine(report) ?? ''].filter(Boolean);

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
  const starting = calls.given > 0 ? '' : ` in ${mode} mode`;
  return `Checked ${setup} against ${counted(changes, 'known change')}, with ${listed(made) || 'no calls'},${starting} ${where}.${ran}${skipped}`;
}

/** The headings of a report: one for each standing, then one for each of its other lists. */
export const TITLES = {
  counts: 'Findings',
  conditional: 'Depends on an answer that is unknown',
  accepted: 'Accepted in the baseline',
  'built-in': 'Built-in changes that everyone gets',
  elsewhere: 'If you also run…',
  brokenGuards: 'Guards that work on neither release',
  ignored: 'Not loaded',
  avoid: 'Releases to avoid on the way',
  staleBaseline: 'Stale baseline entries',
  notes: 'Announced, but not modelled',
  unchecked: 'Could not be checked',
} as const;

/** The remedy for findings with one cause. */
export function remedyOf(group: readonly [Finding, ...Finding[]]): string {
  const [{ undoneIn, remedy }] = group;
  const isUndone = undoneIn && group.every((finding) => finding.undoneIn === undoneIn);
  return isUndone ? `${undoneIn} undoes this: upgrade to it instead. Otherwise: ${remedy}` : remedy;
}

export const releasesOf = ({ first, last }: Detour): string => (first === last ? first : `${first}–${last}`);

export const projectName = (project: string): string => path.relative('.', project) || '.';

function fleetVerdict({ projects, failures }: FleetReport): string {
  const count = (wanted: string): number => projects.filter(({ status }) => status === wanted).length;
  return [
    `${count('changed')} of ${counted(projects.length + failures.length, 'project')} affected`,
    count('incomplete') > 0 && `${count('incomplete')} incomplete`,
    failures.length > 0 && `${failures.length} could not be checked`,
  ]
    .filter(Boolean)
    .join(', ');
}

export const headlineOf = (report: Report | FleetReport): string =>
  'projects' in report
    ? `Claude Code → ${report.to}: ${fleetVerdict(report)}`
    : `Claude Code ${report.from} → ${report.to}: ${verdictOf(report)}`;
