// The words that every format shares.

import { START_MODE } from '../compare/tracks/start-mode.js';
import type { Condition, Example, Finding, Kind, ReleaseSpan, Report, ReportedStep } from '../model/report.js';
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

export const outcomeName = (label: string): string => label.replace('-unreported', ' (unreported)');

export const outcomeOf = ({ outcome, reported }: Pick<ReportedStep, 'outcome' | 'reported'>): string =>
  reported === false ? `${outcome} (unreported)` : outcome;

export const transitionOf = ({ before, after }: Pick<Example, 'before' | 'after'>): string =>
  `${outcomeName(before)} → ${outcomeName(after)}`;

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

const MAX_UNCOMPARED = 4;

function uncomparedSentence(keys: readonly string[] = []): string {
  const names = keys.slice(0, MAX_UNCOMPARED).map((key) => key.replace(/^env\./, ''));
  if (keys.length > names.length) names.push(`${keys.length - names.length} more`);
  return names.length > 0 ? ` Not compared: the effect of ${listed(names)}.` : '';
}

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
  return `Checked ${setup} against ${counted(changes, 'known change')}, with ${listed(made) || 'no calls'},${starting} ${where}.${noHistory}${ran}${skipped}${partly}${uncomparedSentence(checked.uncomparedSettings)}`;
}

/** The remedy for findings with one cause. */
export function remedyOf(group: readonly [Finding, ...Finding[]]): string {
  const [{ undoneIn, remedy }] = group;
  const isUndone = undoneIn && group.every((finding) => finding.undoneIn === undoneIn);
  return isUndone ? `${undoneIn} undoes this: upgrade to it instead. Otherwise: ${remedy}` : remedy;
}

export const releasesOf = ({ first, last }: ReleaseSpan): string => (first === last ? first : `${first}–${last}`);

export const projectName = (project: string): string => path.relative('.', project) || '.';
