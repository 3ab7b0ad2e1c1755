// Picks the advice that fits the way a call moved under one setup.
import type { Call } from '../model/call.js';
import type { ChangeWording, Direction } from '../model/changelog-data.js';
import type { Kind } from '../model/report.js';
import type { RuleList } from '../model/source.js';
import type { Setup, Source } from '../setup/types.js';
import { RuleTrial } from './remedy-rules.js';

/** How a call, hook or setting moved for one setup, so that the remedy can fit it. */
export interface Movement {
  readonly kind: Kind;
  /** On `from` and on `to`. */
  readonly before: string;
  readonly after: string;
  /** What the move is laid to, and what decided on the other side of it. */
  readonly source?: Source;
  readonly related?: Source;
  readonly call?: Call;
  readonly setup: Setup;
  /** The release on which the remedy must work. By default, the first with the other behaviour. */
  readonly to?: string;
}

const DIRECTIONS: { readonly [kind in Kind]?: Direction } = {
  'guard-lost': 'looser',
  'newly-allowed': 'looser',
  'newly-blocked': 'stricter',
  'newly-prompts': 'stricter',
};

const ADVISES_NOTHING = /^Nothing\b/;

const trialOf = ({ call, setup, to }: Movement): RuleTrial | undefined =>
  call && to ? new RuleTrial(call, setup, to) : undefined;

const ruleIn = (list: RuleList): string => (list === 'deny' ? 'a deny rule' : `an ${list} rule`);

function forLooser(movement: Movement): string {
  const { kind, before, source } = movement;
  const list = before === 'ask' || before === 'classifier' ? 'ask' : 'deny';
  if (kind !== 'guard-lost') return `Nothing to do, unless the call should still be stopped: then add ${ruleIn(list)}.`;
  if (source?.kind === 'hook') return `Back the hook up with ${ruleIn(list)} for the calls that it must stop.`;
  if (trialOf(movement)?.exactRuleHelps(list))
    return `Add ${ruleIn(list)} for the exact call, or stop it in a PreToolUse hook, which sees every spelling.`;
  return 'Stop the call in a PreToolUse hook, which sees every spelling.';
}

function forStricter(movement: Movement): string {
  const { source } = movement;
  if (source?.kind === 'rule' && source.list !== 'allow')
    return `If such a call should run, narrow the ${source.list} rule.`;
  const trial = trialOf(movement);
  const rule = trial?.helpfulProgramRule();
  if (rule) return `If such a call should run unasked, add the allow rule ${rule}.`;
  if (trial?.exactRuleHelps('allow')) return 'If the call should run unasked, add an allow rule that spells it out.';
  if (source?.kind === 'hook') return 'Check what the hook answers for this call.';
  return 'Have Claude write the call another way, or approve it where it prompts.';
}

/** Advice that needs no knowledge of the change. None when no call moved one way or the other. */
export function remedyFromSource(movement: Movement): string | undefined {
  const direction = DIRECTIONS[movement.kind];
  if (!direction || !movement.call) return undefined;
  return direction === 'looser' ? forLooser(movement) : forStricter(movement);
}

export function remedyFor(wording: ChangeWording, movement: Movement | undefined): string {
  const direction = movement && DIRECTIONS[movement.kind];
  if (!direction) return wording.remedy;
  const suits = (wording.remedyFor ?? direction) === direction;
  const written = suits ? wording.remedy : wording.otherRemedy;
  if (written === undefined || (movement.kind === 'guard-lost' && ADVISES_NOTHING.test(written)))
    return direction === 'looser' ? forLooser(movement) : forStricter(movement);
  if (wording.exactRuleHelps && direction === 'stricter' && trialOf(movement)?.exactRuleHelps('allow'))
    return `${written} An allow rule for the exact command also lets it run.`;
  return written;
}
