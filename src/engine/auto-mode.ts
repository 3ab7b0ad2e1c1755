import type { Call } from '../model/call.js';
import { startMode } from '../setup/start-mode.js';
import type { Setting } from '../setup/types.js';
import { withoutBroadRules } from './broad-rules.js';
import { priorityOf, standsAgainst } from './precedence.js';
import { FILE_TOOLS } from './tools/files.js';
import { judgeTool } from './tools/judge.js';
import { findToolRule } from './tools/names.js';
import type { Context, Ruling, Verdict } from './types.js';

/** Whether the session has a classifier: in auto mode, and in its own plan mode where auto mode is available. */
export function hasClassifier({ setup, policy, surface, behaviour, mode, modeBy }: Context): boolean {
  if (mode !== 'plan' || modeBy) return mode === 'auto';
  return (
    policy.setting('useAutoModeDuringPlan')?.value !== false &&
    behaviour.has('plan-uses-classifier') &&
    startMode(setup, policy, surface, behaviour, 'auto').mode === 'auto'
  );
}

/** The tools that hand work to another agent, or to a later turn. */
const DELEGATORS = new Set(['Agent', 'SendMessage', 'CronCreate', 'ScheduleWakeup']);

/** Whether the classifier reviews a delegation that elsewhere runs unasked. */
function isReviewedDelegation({ tool }: Call, context: Context): boolean {
  const { mode, behaviour } = context;
  if (!DELEGATORS.has(tool)) return false;
  if (tool === 'Agent')
    return behaviour.has(mode === 'plan' ? 'plan-classifies-subagents' : 'auto-classifies-subagents');
  const hasRule = findToolRule('allow', tool, context) !== undefined;
  if (tool === 'SendMessage') return !hasRule && behaviour.has('auto-classifies-messages');
  return behaviour.has(hasRule ? 'auto-sets-aside-schedule-rules' : 'auto-classifies-schedules');
}

/** What the rules say once the allow rules that would approve any code at all are set aside. */
export function judgeWithClassifier(call: Call, usual: Verdict, context: Context): Verdict {
  if (usual.outcome !== 'allow') return usual;
  if (isReviewedDelegation(call, context)) return { outcome: 'ask', step: 'mode', by: usual.by };
  if (!usual.by || (call.tool !== 'Bash' && call.tool !== 'Monitor')) return usual;
  const policy = withoutBroadRules(context);
  const narrowed = policy === context.policy ? usual : judgeTool(call, { ...context, policy });
  if (narrowed.outcome !== 'ask' || narrowed.by) return narrowed;
  const by = usual.by.kind === 'rule' && !policy.rules.allow.includes(usual.by) ? usual.by : undefined;
  return { ...narrowed, by, detail: 'broad allow rules are set aside for the classifier' };
}

/** A `&` in a command that only a broad rule approves goes to the classifier with that command. */
const hasOtherPrompt = (verdict: Verdict, call: Call, context: Context): boolean =>
  priorityOf(verdict) === 'background' &&
  priorityOf(judgeTool(call, { ...context, policy: withoutBroadRules(context) })) !== 'background';

/** Whether a command would run as read-only if every folder were a working directory. */
function onlyReadsOutside(verdict: Verdict, call: Call, context: Context): boolean {
  if (priorityOf(verdict) !== 'outside-directories') return false;
  const origin = { scope: 'cli', file: '--add-dir', line: 0, path: [] } as const;
  const root: Setting<string> = { kind: 'setting', key: 'permissions.additionalDirectories', value: '/', origin };
  const anywhere = judgeTool(call, { ...context, policy: { ...context.policy, additionalDirectories: [root] } });
  return priorityOf(anywhere) === 'read-only';
}

/** What a session with a classifier does with a call that would prompt. */
export function classify(verdict: Verdict, call: Call, context: Context): Ruling {
  const { mode, surface, behaviour } = context;

  const headless = surface !== 'interactive';
  if (priorityOf(verdict) === 'critical-removal' && headless && behaviour.has('auto-refuses-critical-removal-headless'))
    return { ...verdict, outcome: 'deny' };
  if (standsAgainst('classifier', verdict, context) && !hasOtherPrompt(verdict, call, context)) return verdict;
  if (FILE_TOOLS.get(call.tool)?.access === 'read')
    return { outcome: 'allow', step: 'mode', detail: 'reads need no review' };

  const mayWrite = call.tool === 'Bash' || priorityOf(verdict) === 'protected-path';
  if (mode === 'plan' && mayWrite && behaviour.has('plan-reviews-file-commands')) {
    if (!behaviour.has('plan-classifies-commands') && !onlyReadsOutside(verdict, call, context)) return verdict;
  } else if (!DELEGATORS.has(call.tool)) {
    const policy = withoutBroadRules(context);
    const asEdit = judgeTool(call, { ...context, policy, mode: 'acceptEdits', beforeClassifier: true });
    if (asEdit.outcome === 'allow') return asEdit;
  }
  return { ...verdict, outcome: 'classifier', by: verdict.by ?? context.modeBy };
}
