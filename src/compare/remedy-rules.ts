// Rules written for one call, and whether a release would go by them.

import { type Folders, mainField, shortPath } from '../calls/spelling.js';
import { decide, SILENCE } from '../engine/decide.js';
import type { Decision, PlacedCall } from '../engine/types.js';
import type { Call } from '../model/call.js';
import type { RuleList } from '../model/source.js';
import { makeRule } from '../setup/rules.js';
import type { Policy, Setup } from '../setup/types.js';
import path, { asInRule } from '../support/paths.js';
import { publicText } from '../support/secrets/mask.js';
import { type Behaviour, behaviourOf, everListed } from '../versions/behaviour.js';

const MAX_RULE_LENGTH = 200;
const READERS = ['Read', 'Grep', 'Glob'];
const WILDCARD_OR_LINE_BREAK = /[*\n]/;

export const ruleText = (tool: string, content: string): string => `${tool}(${content.replace(/[\\()]/g, '\\$&')})`;

/** A rule for just this call. None for a call that is long, or that holds what a rule would take for a wildcard. */
export function exactRule({ tool, input }: Call, folders: Folders): string | undefined {
  const field = mainField(tool);
  const value = field && input[field];
  if (!field) return tool;
  if (typeof value !== 'string' || value.length > MAX_RULE_LENGTH || WILDCARD_OR_LINE_BREAK.test(value))
    return undefined;
  if (tool === 'WebFetch') return URL.canParse(value) ? `WebFetch(domain:${new URL(value).hostname})` : undefined;
  if (!field.endsWith('path')) return ruleText(tool, value);
  const short = shortPath(value, folders);
  return ruleText(READERS.includes(tool) ? 'Read' : 'Edit', path.isAbsolute(short) ? `/${asInRule(short)}` : short);
}

/** A program, with the subcommand of one that has them. */
const PROGRAM = /^(?:(?:git|gh|docker|kubectl|cargo|go|npm|pnpm|yarn|xargs) [a-z][\w-]*|[a-z][\w-]*)(?= |$)/;

/** An allow rule for the program on whose account a command prompts. None for a program that runs any code. */
export function programRule(call: Call, { step, detail = String(call.input.command) }: Decision): string | undefined {
  const program = call.tool === 'Bash' && step !== 'safety-check' ? PROGRAM.exec(detail)?.[0] : undefined;
  const isFit = program && !everListed('code-runners').includes(program) && publicText(program, call) === program;
  return isFit ? `Bash(${program} *)` : undefined;
}

/** One call on one release, with no hook speaking, on which further rules can be tried. */
export class RuleTrial {
  private readonly behaviour: Behaviour;
  private readonly policy: Policy;
  private readonly call: PlacedCall;
  private readonly asItIs: Decision;

  constructor(
    call: Call,
    private readonly setup: Setup,
    release: string,
  ) {
    this.call = { ...call, surface: call.surface ?? 'interactive' };
    this.behaviour = behaviourOf(release);
    this.policy = setup.policy(this.behaviour, this.call.surface);
    this.asItIs = this.decideUnder(this.policy);
  }

  exactRuleHelps(list: RuleList): boolean {
    const rule = exactRule(this.call, this.setup.options);
    return rule !== undefined && !this.call.event && this.settles(list, rule);
  }

  /** The allow rule for a program that would let the call run. */
  helpfulProgramRule(): string | undefined {
    const rule = programRule(this.call, this.asItIs);
    return rule && this.settles('allow', rule) ? rule : undefined;
  }

  private settles(list: RuleList, text: string): boolean {
    const { project } = this.setup.options;
    const { rules } = this.policy;
    const rule = makeRule(text, list, project, { scope: 'local', file: project, line: 1, path: [] });
    const { outcome } = this.decideUnder({ ...this.policy, rules: { ...rules, [list]: [rule, ...rules[list]] } });
    // Where nobody can be asked, an ask rule refuses.
    return outcome !== this.asItIs.outcome && (outcome === list || (list === 'ask' && outcome === 'deny'));
  }

  private decideUnder(policy: Policy): Decision {
    return decide({ ...this.setup, policy: () => policy }, this.call, this.behaviour, () => SILENCE);
  }
}
