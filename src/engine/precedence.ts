// Which verdict wins over another, and what may answer a prompt in the user's place.
import { holds, type Period } from './period.js';
import type { Context, Priority, Verdict } from './types.js';

/** What can take a prompt away: a hook's answer, `bypassPermissions`, an allow rule for the whole tool, auto mode. */
type Approver = 'hook' | 'bypass' | 'toolRule' | 'classifier';

type Row = Readonly<Partial<Record<Approver, Period>>>;

const GUARD: Row = { hook: true, bypass: true, toolRule: true, classifier: { since: 'auto-obeys-ask-rules' } };

/**
 * When a prompt of each priority stands against each approver; one that is not named always wins.
 * Among verdicts with one outcome, the earlier row speaks for all.
 */
const PRECEDENCE: Readonly<Partial<Record<Priority, Row>>> = {
  'needs-user': { hook: true, bypass: true, toolRule: true, classifier: true },
  'deny-rule': GUARD,
  'ask-rule': GUARD,
  'critical-removal': {
    hook: { since: 'critical-removal-always-asks' },
    bypass: { since: 'critical-removal-always-asks' },
    toolRule: { since: 'critical-removal-always-asks' },
    classifier: { since: 'critical-removal-always-asks', until: 'auto-classifies-critical-removal' },
  },
  'protected-path': {
    hook: { since: 'protected-paths-survive-approval' },
    bypass: { since: 'protected-paths-survive-approval', until: 'bypass-skips-protected-paths' },
    toolRule: { since: 'protected-paths-survive-approval' },
  },
  'link-leads-outside': { hook: true, toolRule: true, classifier: true },
  'outside-directories': {},
  'safety-check': {},
  background: { toolRule: true, classifier: { until: 'auto-classifies-background-operator' } },
  'no-rule': {},
  'not-plain': {},
  'allow-rule': {},
  mode: {},
  'leaves-sandbox': {
    hook: { since: 'sandbox-escape-survives-hook-allow' },
    toolRule: true,
    classifier: { until: 'auto-classifies-sandbox-escape' },
  },
};

const PRIORITIES = Object.keys(PRECEDENCE);
const OUTCOMES: readonly Verdict['outcome'][] = ['deny', 'unknown', 'ask', 'allow'];

export const priorityOf = (verdict: Pick<Verdict, 'step' | 'priority'> | undefined): Priority | undefined =>
  verdict?.priority ?? verdict?.step;

/** Whether a verdict is more than the lack of an approval, so that this approver does not replace it. */
export function standsAgainst(approver: Approver, verdict: Verdict, { behaviour }: Context): boolean {
  const { outcome, step, priority = step } = verdict;
  if (outcome === 'ask') return holds(PRECEDENCE[priority]?.[approver], behaviour);
  return outcome === 'deny' || (outcome === 'unknown' && priority !== 'no-rule');
}

function rank({ outcome, step, priority = step }: Verdict): number {
  const row = PRIORITIES.indexOf(priority);
  return OUTCOMES.indexOf(outcome) * (PRIORITIES.length + 1) + (row < 0 ? PRIORITIES.length : row);
}

/** The verdict that speaks for several. */
export function strictest(verdicts: readonly (Verdict | undefined)[]): Verdict | undefined {
  let chosen: Verdict | undefined;
  for (const verdict of verdicts) if (verdict && (!chosen || rank(verdict) < rank(chosen))) chosen = verdict;
  return chosen;
}
