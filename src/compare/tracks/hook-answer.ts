// What becomes of a hook's answer: whether it arrives, blocks, carries to the next call, or is cut off.
import { isDeepStrictEqual } from 'node:util';
import { type Fact, factOn, factsOfSubject, factsOn } from '../../engine/hook-protocol/census.js';
import type { FactValue } from '../../engine/hook-protocol/census-data.js';
import { STATUS_LINE, TOOL_EVENTS } from '../../engine/hook-protocol/events.js';
import { FORMS, type Form, gives } from '../../engine/hook-protocol/forms.js';
import { testMatcher } from '../../engine/hook-protocol/matcher.js';
import { sampleLaunch } from '../../engine/hook-protocol/sample.js';
import type { Surface } from '../../model/call.js';
import type { Hook } from '../../setup/types.js';
import type { Comparison } from '../comparison.js';
import { codeOf, nearTextOf } from './hook-code.js';
import {
  assumptionOf,
  contextOnFrom,
  movesIn,
  occasionsFor,
  type PossibleLoss,
  type Program,
  type Reliance,
  whyUnanswered,
} from './hook-subjects.js';
import { stateTimeline, type Track } from './track.js';

const BREAKS = { kind: 'stops-working', level: 'breaks' } as const;
const STARTS_TO_COUNT = { kind: 'newly-active', level: 'worth-knowing' } as const;

/** One of an event's facts, such as `tells.long-text`, as it bears on a hook. */
export interface Fate {
  readonly form: Form;
  /** Set when it holds for one reason for the event, as `blocks.exit-2.auto` does. */
  readonly reason?: string;
  label(value: FactValue | undefined): string;
  weigh: Track['weigh'];
}

/** Words that start to arrive are only added. */
const arriving = (yes: string, no: string): Omit<Fate, 'form'> => ({
  label: (value) => (value ? yes : no),
  weigh: (_, after) => (after.label === no ? BREAKS : undefined),
});

const FATES: Readonly<Record<string, (form: string) => Omit<Fate, 'form'>>> = {
  tells: (form) => arriving('reaches the model', form.startsWith('long-') ? 'cut short' : 'dropped'),
  shows: () => arriving('shown', 'not shown'),
  blocks: () => ({
    label: String,
    weigh(before, after) {
      const [stopped, stops] = [before, after].map(({ label }) => label.startsWith('stops'));
      if (stopped !== stops) return { kind: stops ? 'newly-blocked' : 'guard-lost', level: 'breaks' };
      return before.label.includes('tells') ? BREAKS : undefined;
    },
  }),
  finishes: () => arriving('finishes', 'cut off'),
  carries: () => ({
    label: (value) => (value ? 'takes effect' : 'ignored'),
    weigh: (_, after) => (after.label === 'ignored' ? BREAKS : STARTS_TO_COUNT),
  }),
};

export function fateOf(aspect: string): Fate | undefined {
  const [verb = '', name = '', reason] = aspect.split('.');
  const [form, fate] = [FORMS[name], FATES[verb]];
  return form && fate && { form, reason, ...fate(name) };
}

/** A hook's code without the scripts that several events share, which do not say what it answers to one of them. */
function ownTextOf({ setup }: Comparison, hook: Hook): string {
  const others = setup.hooks.filter(({ event }) => event !== hook.event);
  const shared = new Set(others.flatMap((other) => codeOf(other, setup).parts.map(({ path }) => path)));
  const own = codeOf(hook, setup).parts.filter(({ path }) => !path || !shared.has(path));
  return own.map(({ text }) => text).join('\n');
}

/** A block that is spelled out and that a run does not give is meant for some case, and its owner wants it to work. */
function blocksAlways(comparison: Comparison, hook: Hook, form: Form): Reliance | undefined {
  const reliance = answersIn(comparison, hook, form);
  if (reliance !== true) return reliance;
  const shown = answersIn(comparison, hook, { ...form, isPlainInText: undefined });
  return shown === undefined ? undefined : !!shown || 'slightly';
}

/** Whether a hook answers in a form. Undefined while it has yet to run. */
export function answersIn(comparison: Comparison, hook: Hook, form: Form): Reliance | undefined {
  // Of the other types, only an HTTP hook words its own answer.
  if (hook.type !== 'command' && hook.type !== 'http') return false;
  if (!hook.async !== !form.inBackground || form.fits?.(hook) === false) return false;
  const code = codeOf(hook, comparison.setup);
  const hasClue = form.clue.test(code.text);
  if (!hasClue && form.needsClue) return false;
  if (hasClue && form.isPlainInText && form.clue.test(ownTextOf(comparison, hook))) return true;
  const [occasion] = occasionsFor(comparison, hook);
  // Hooks on tools are many and often slow, such as a type check after each edit.
  if (!occasion || (!hasClue && hook.type === 'command' && TOOL_EVENTS.includes(hook.event))) return false;
  const context = contextOnFrom(comparison);
  const outcome = comparison.hooks.lookup(sampleLaunch(hook, factsOn(occasion, context.behaviour), context));
  if (!outcome) return undefined;
  const unknown = whyUnanswered(outcome);
  if (outcome.kind !== 'unknown' && !unknown) return gives(form, outcome);
  const isLikely = !form.isUnlikely && (form.likelyOn?.includes(hook.event) ?? true);
  const mayGive = hook.type === 'http' || (hasClue && form.clue.test(nearTextOf(code)));
  return isLikely && mayGive && { unknown: unknown as string };
}

/** The third part of an aspect. */
const REASON = /(?<=\..+)\.[^.]+$/;
const TERMINAL_SEQUENCE = 'shows.terminalSequence';
/** The answers that any event's hook may give, each with the event that speaks for those that were not tried. */
const TRIED_ON: Readonly<Record<string, string>> = {
  [TERMINAL_SEQUENCE]: 'Stop',
  'tells.async-lines': 'PostToolUse',
};

function answerFactsOf(event: string, surface: Surface): [string, Fact | undefined][] {
  if (event === STATUS_LINE) return [];
  const shared = Object.entries(TRIED_ON).map(([aspect, other]) => [aspect, factsOfSubject(other, surface)[aspect]]);
  const facts: Record<string, Fact | undefined> = { ...Object.fromEntries(shared), ...factsOfSubject(event, surface) };
  const repeatsEvent = (aspect: string): boolean =>
    REASON.test(aspect) && isDeepStrictEqual(facts[aspect], facts[aspect.replace(REASON, '')]);
  return Object.entries(facts).filter(
    ([aspect]) => (aspect !== TERMINAL_SEQUENCE || surface === 'interactive') && !repeatsEvent(aspect),
  );
}

/** One for each form of answer that some release in the range treats in a way that is worth a finding. */
export function answerLosses(comparison: Comparison, { hook, name }: Program): PossibleLoss[] {
  return answerFactsOf(hook.event, comparison.surface).flatMap(([aspect, fact]) => {
    const fate = movesIn(comparison, [fact]).length > 0 && fateOf(aspect);
    if (!fate) return [];
    const { form, reason, label, weigh } = fate;
    const { behaviour: from } = contextOnFrom(comparison);
    if (reason && testMatcher(hook.matcher, reason, from) === false) return [];
    const timeline = stateTimeline(comparison, (_, behaviour) => ({ label: label(factOn(fact, behaviour)), by: hook }));
    const onFrom = { label: label(factOn(fact, from)) };
    const weights = timeline.flatMap(({ value }) => (value.label !== onFrom.label && weigh(onFrom, value)) || []);
    if (weights.length === 0) return [];
    const startsToBlock = weights.every(({ kind }) => kind === 'newly-blocked');
    return {
      reliance: () => (startsToBlock ? blocksAlways : answersIn)(comparison, hook, form),
      track: (reliance) => ({
        subject: `${name}${reason ? `, for ${reason}` : ''}: its ${form.name}`,
        timeline,
        weigh,
        assuming: assumptionOf(hook, reliance),
      }),
    };
  });
}
