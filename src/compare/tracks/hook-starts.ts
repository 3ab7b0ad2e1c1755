// Whether a release starts a hook for what it was written for. That needs no run, and no look at its script.
import { patternSeeds } from '../../calls/generate/from-rules.js';
import { builtInTools, mcpTool, mcpTools } from '../../calls/generate/tools.js';
import { spellCall } from '../../calls/spelling.js';
import {
  type Aspects,
  type Fact,
  factOn,
  factsOfSubject,
  occasionsOf as occasionsInCensus,
  runsType,
} from '../../engine/hook-protocol/census.js';
import { SEEN } from '../../engine/hook-protocol/census-data.js';
import {
  AGENT_EVENTS,
  GUARDED_EVENTS,
  matchedFieldOf,
  reasonFieldOf,
  TOOL_EVENTS,
} from '../../engine/hook-protocol/events.js';
import { testMatcher } from '../../engine/hook-protocol/matcher.js';
import { putsOptionInShell } from '../../engine/hook-protocol/plugin-options.js';
import { modelLacks, toolRemoval } from '../../engine/tools/availability.js';
import { matchesCondition } from '../../engine/tools/judge.js';
import type { Context } from '../../engine/types.js';
import type { Call } from '../../model/call.js';
import { parseRule } from '../../setup/rule-syntax.js';
import type { Hook, Setup } from '../../setup/types.js';
import { type Behaviour, behaviourOf } from '../../versions/behaviour.js';
import { NEWEST } from '../../versions/releases.js';
import type { Comparison } from '../comparison.js';
import { contextOf, movesIn, waitsFor } from './hook-subjects.js';
import { stateTimeline, type Track } from './track.js';

const BUILT_IN_AGENTS = ['general-purpose', 'Explore', 'Plan'];

/** The tools that do the work of one that is withdrawn. A hook that also waits for one of them misses nothing. */
export const SUCCESSORS: ReadonlyMap<string, readonly string[]> = new Map([
  ['Grep', ['Bash']],
  ['Glob', ['Bash']],
  ['TodoWrite', ['TaskCreate', 'TaskUpdate']],
]);

/** The events that only a tool raises. */
const RAISED_BY: ReadonlyMap<string, string> = new Map([
  ['TaskCreated', 'TaskCreate'],
  ['TaskCompleted', 'TaskUpdate'],
]);

/** Something that a hook waits for. With no field, it is the event itself. */
interface Occasion {
  /** What the matcher is held against: a tool or an agent. */
  readonly name?: string;
  /** What the `if` is held against. */
  readonly call?: Call;
  /** What the census holds of a reason for the event, which releases may name differently or not raise at all. */
  readonly raised?: Aspects<Fact>;
}

export const selectsAll = ({ matcher = '' }: Hook): boolean => ['', '*', '.*'].includes(matcher);

const namesIn = ({ matcher = '' }: Hook): string[] => matcher.match(/[\w-]+/g) ?? [];

/** The tools that a matcher could be about: the built-in ones that it names, and MCP tools that are known or implied. */
function toolsFor(hook: Hook, setup: Setup, toolsUsed: readonly string[]): string[] {
  const names = namesIn(hook);
  const implied = names.flatMap((name) => {
    if (name.startsWith('mcp__')) return mcpTool([name], setup);
    return name.includes('-') ? mcpTool([`mcp__${name}`], setup) : [];
  });
  const used = toolsUsed.filter((tool) => tool.startsWith('mcp__'));
  return [
    ...new Set([
      ...builtInTools(setup).filter((tool) => names.includes(tool)),
      ...used,
      ...implied,
      ...mcpTools(setup),
    ]),
  ];
}

function occasionsOf(hook: Hook, setup: Setup, toolsUsed: readonly string[]): Occasion[] {
  const condition = hook.if && TOOL_EVENTS.includes(hook.event) ? parseRule(hook.if) : undefined;
  const { witnesses = [], variants = [] } = condition ? patternSeeds(condition, hook.root, setup) : {};
  if (witnesses.length > 0) return [...witnesses, ...variants].map((call) => ({ name: call.tool, call }));
  if (selectsAll(hook)) return [];
  if (TOOL_EVENTS.includes(hook.event)) return toolsFor(hook, setup, toolsUsed).map((name) => ({ name }));
  return AGENT_EVENTS.includes(hook.event)
    ? [...BUILT_IN_AGENTS, ...setup.agents.keys()].map((name) => ({ name }))
    : [];
}

/**
 * The reasons for a hook's event that move in the range, each under its newest name. So too the ends of a call, such as
 * its failure, for a hook that is written for the tool.
 */
function reasonsOf(comparison: Comparison, hook: Hook): Occasion[] {
  const { event } = hook;
  const field = selectsAll(hook) ? reasonFieldOf(event) : matchedFieldOf(event);
  return (field ? occasionsInCensus(event, comparison.surface) : []).flatMap((raised) => {
    const reason = raised[`input.${field}`];
    const moves = movesIn(comparison, [raised[SEEN], reason]).length > 0;
    return moves ? { name: String(factOn(reason, behaviourOf(NEWEST))), raised } : [];
  });
}

/** Whether it matters to a hook that a tool is withdrawn. */
export function wouldMiss(hook: Hook, tool: string, behaviour: Behaviour): boolean {
  return (
    !selectsAll(hook) && !SUCCESSORS.get(tool)?.some((successor) => testMatcher(hook.matcher, successor, behaviour))
  );
}

function isToolGone(hook: Hook, tool: string, context: Context): boolean {
  // The tools that succeed one another go together.
  if (!selectsAll(hook) && modelLacks(tool, context)) return true;
  if (!wouldMiss(hook, tool, context.behaviour)) return false;
  const removal = toolRemoval(tool, context);
  return removal !== undefined && !removal.by;
}

/** An `if` that is no rule, or is on an event without a tool, never holds once releases read it. */
function conditionHolds(hook: Hook, { call }: Occasion, context: Context): boolean {
  if (!hook.if) return true;
  const pattern = TOOL_EVENTS.includes(hook.event) ? parseRule(hook.if) : undefined;
  const holds = pattern && (!call || matchesCondition(pattern, hook.root, call, context));
  return holds || !context.behaviour.has('hook-if-filters');
}

/** False for a skill's hook on an event that passes the hooks of skills over. */
export const startsInSkill = ({ event, origin }: Hook, { surface, behaviour }: Context): boolean =>
  origin.scope !== 'skill' || factOn(factsOfSubject(event, surface)['starts.skill'], behaviour) !== false;

function startsOn(hook: Hook, occasion: Occasion, context: Context): boolean {
  const { name, raised } = occasion;
  if (runsType(hook.event, hook.type, context.surface, context.behaviour) === false) return false;
  if (!startsInSkill(hook, context) || putsOptionInShell(hook, context)) return false;
  if (modelLacks(RAISED_BY.get(hook.event) ?? '', context)) return false;
  if (raised) return waitsFor(hook, raised, context) && conditionHolds(hook, occasion, context);
  if (name !== undefined && testMatcher(hook.matcher, name, context.behaviour) === false) return false;
  if (name !== undefined && TOOL_EVENTS.includes(hook.event) && isToolGone(hook, name, context)) return false;
  return conditionHolds(hook, occasion, context);
}

/** False for a hook that nothing starts, such as one of a type that its event does not run. */
export const mayStart = (hook: Hook, context: Context): boolean => startsOn(hook, {}, context);

/** The same handler may be written in several files, or again under another matcher. */
const isSameHandler = (a: Hook, b: Hook): boolean =>
  a.event === b.event &&
  a.command === b.command &&
  a.owner === b.owner &&
  a.plugin === b.plugin &&
  `${a.args}` === `${b.args}`;

function startTrack(comparison: Comparison, hook: Hook, occasion: Occasion): Track {
  const { setup: own } = comparison;
  const { name, call } = occasion;
  const about = call ? spellCall(call, own.options) : name;
  return {
    subject: about ? `this hook, for ${about}` : `this ${hook.event} hook`,
    timeline: stateTimeline(comparison, (setup, behaviour) => {
      const context = contextOf(comparison, setup, behaviour);
      const loaded = context.policy.hooks.filter((other) => isSameHandler(other, hook));
      if (loaded.length === 0) return { label: 'ignored', by: hook };
      return {
        label: loaded.some((other) => startsOn(other, occasion, context)) ? 'started' : 'not started',
        by: hook,
      };
    }),
    weigh(before, after) {
      if (before.label === 'started')
        return { kind: GUARDED_EVENTS.includes(hook.event) ? 'guard-lost' : 'stops-working', level: 'breaks' };
      return after.label === 'started' ? { kind: 'newly-active', level: 'worth-knowing' } : undefined;
    },
  };
}

const courseOf = ({ timeline }: Track): string => timeline.map(({ position, value }) => position + value.label).join();

/** `toolsUsed` are those of the user's real calls, which know MCP tools that no file names. */
export function hookStartTracks(comparison: Comparison, toolsUsed: readonly string[]): Track[] {
  const { setup, range } = comparison;
  const releases = [range.from, range.to, NEWEST].map(behaviourOf);
  return setup.hooks.flatMap((hook) => {
    const isSelected = ({ name = '' }: Occasion): boolean => releases.some((on) => testMatcher(hook.matcher, name, on));
    const occasions = occasionsOf(hook, setup, toolsUsed).filter(isSelected);
    const whole = startTrack(comparison, hook, {});
    const parts = [...occasions, ...reasonsOf(comparison, hook)].map((occasion) =>
      startTrack(comparison, hook, occasion),
    );
    return [whole, ...parts.filter((part) => courseOf(part) !== courseOf(whole))];
  });
}
