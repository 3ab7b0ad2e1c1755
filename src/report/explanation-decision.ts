import { diffArrays } from 'diff';
import { locationOf } from '../compare/sources.js';
import type { Step } from '../model/decision.js';
import type { ExplainedCall, ExplainedDecision, ExplainedHook } from '../model/explanation.js';
import { clipped, type Page, type StyledText } from './text/page.js';

const STEP_NAMES: Readonly<Record<Step, string>> = {
  'no-start': 'settings that stop the start',
  'tool-removed': 'the tool is removed',
  'invalid-input': 'the input is invalid',
  hook: 'the hook',
  'deny-rule': 'the deny rule',
  'ask-rule': 'the ask rule',
  'needs-user': 'the tool needs a person',
  'critical-removal': 'the check for critical removals',
  'protected-path': 'the check for protected paths',
  'safety-check': 'a built-in safety check',
  'link-leads-outside': 'a link leads the write out of the working directories',
  'outside-directories': 'the path is outside the working directories',
  mode: 'the mode',
  sandbox: 'the sandbox setting',
  'allow-rule': 'the allow rule',
  'read-only': 'it only reads',
  'no-rule': 'no rule allows it',
  'permission-hook': 'the PermissionRequest hook',
  'background-task': 'it is made by a background task',
  'turn-end': 'no hook objects',
  'not-modelled': 'not modelled',
};

const ANSWERS: Readonly<Record<string, string>> = { none: 'says nothing', failed: 'fails', unknown: 'answer unknown' };
const LABEL_WIDTH = 11;

type Row = readonly [label: string, text: string];

function hookRows({ hook, answer, reason, rewritesTo }: ExplainedHook, short: (text: string) => string): Row[] {
  const said = `${ANSWERS[answer] ?? `answers ${answer}`}${reason ? `: ${short(reason)}` : ''}`;
  return [
    ['hook', `${short(hook.text)}  ${locationOf(hook)}`],
    ['', rewritesTo ? `${said}; rewrites the call to ${short(rewritesTo)}` : said],
  ];
}

function rowsOf(decision: ExplainedDecision, isTurnEnd: boolean, short: (text: string) => string): Row[] {
  const { mode, hooks, rules, decidedAt, by, reason, outcome, seen } = decision;
  const detail = by?.type !== 'hook' && reason && short(reason);
  const decider =
    decidedAt && `${STEP_NAMES[decidedAt]}${by ? ` at ${locationOf(by)}` : ''}${detail ? ` (${detail})` : ''}`;
  const stream =
    seen?.permissionDeniedMessage !== undefined &&
    `${seen.permissionDeniedMessage ? 'a' : 'no'} permission_denied message; ${seen.inPermissionDenials ? 'listed in' : 'missing from'} permission_denials`;
  const rows: (readonly [string, string | false | undefined])[] = [
    ['mode', mode],
    ...hooks.flatMap((hook) => hookRows(hook, short)),
    ...rules.map((rule): Row => ['rule', `${short(rule.text)}  ${locationOf(rule)}`]),
    ['rule', mode && !isTurnEnd && rules.length === 0 && !by && 'none matches'],
    ['decided by', decider],
    ['outcome', decidedAt ? outcome : `${outcome}. ${reason}`],
    ['you see', seen?.user],
    ['model sees', seen?.model && `"${short(seen.model)}"`],
    ['stream', stream],
  ];
  return rows.filter((row): row is Row => Boolean(row[1]));
}

function diffLine(text: string, added: boolean, removed: boolean): StyledText {
  if (added) return [`+ ${text}`, 'green'];
  return removed ? [`- ${text}`, 'red'] : `  ${text}`;
}

/** The decision on both releases, as a diff. */
export function writeDecision(page: Page, { before, after, event }: ExplainedCall): void {
  const short = (text: string): string => (page.options.verbose ? text : clipped(text, Math.max(page.width, 80) * 1.5));
  const [older = [], newer = []] = [before, after].map((decision) => rowsOf(decision, event !== undefined, short));
  const parts = diffArrays(older, newer, { comparator: (a, b) => a[0] === b[0] && a[1] === b[1] });
  page.gap();
  if (parts.some(({ added, removed }) => added || removed))
    page.write([
      ['Decision', 'bold'],
      [`  - ${before.release}`, 'red'],
      [`  + ${after.release}`, 'green'],
    ]);
  else page.write([[before.release === after.release ? 'Decision' : 'Decision, on both releases', 'bold']]);
  for (const { added, removed, value } of parts)
    for (const [label, text] of value)
      page.write([diffLine(`${label.padEnd(LABEL_WIDTH)} ${text}`, added, removed)], { hang: LABEL_WIDTH + 3 });
}
