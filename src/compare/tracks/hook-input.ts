// Whether a hook is still sent what it relies on: fields, variables and a terminal.
import {
  type Aspects,
  type Fact,
  factOn,
  factsOfSubject,
  factsOn,
  occasionsOf,
} from '../../engine/hook-protocol/census.js';
import { SEEN } from '../../engine/hook-protocol/census-data.js';
import { matchedFieldOf, SCRUBBED, SCRUBBING, TOOL_EVENTS } from '../../engine/hook-protocol/events.js';
import { variableIn } from '../../setup/model.js';
import { behaviourOf, ReleaseBehaviour } from '../../versions/behaviour.js';
import type { Comparison } from '../comparison.js';
import { codeOf } from './hook-code.js';
import { IS_NAME, lossesIn, lossesOf, nameOfLoss, relianceOn, type Sendings } from './hook-reliance.js';
import {
  assumptionOf,
  contextOnFrom,
  movesIn,
  occasionsFor,
  type PossibleLoss,
  type Program,
  waitsFor,
} from './hook-subjects.js';
import { stateTimeline, type Track } from './track.js';

const TOOL = 'input.tool_name';

const isSurrounding = (aspect: string): boolean => aspect === 'terminal' || aspect.startsWith('env.');

/** The variables and the terminal are kept for a few events, and one of those speaks for each of the others. */
export function surroundingsOf({ surface }: Comparison, event: string): Aspects<Fact> {
  const events = [event, TOOL_EVENTS.includes(event) ? 'PreToolUse' : 'UserPromptSubmit'];
  const kept = events.flatMap((each) => occasionsOf(each, surface)).find((occasion) => 'terminal' in occasion) ?? {};
  return Object.fromEntries(Object.entries(kept).filter(([aspect]) => isSurrounding(aspect)));
}

/** Of the user's variables, those that hooks are still given where credentials are kept from them. */
function scrubbedOf(comparison: Comparison): Aspects<Fact> {
  const { policy, surface } = contextOnFrom(comparison);
  const scope = variableIn(policy, SCRUBBING)?.origin.scope;
  // A project's settings cannot turn it on.
  return scope && scope !== 'project' ? factsOfSubject(SCRUBBED, surface) : {};
}

/** Such as `this PostToolUse hook, for Agent: tool_response.content`. */
export function subjectOfLoss({ hook, name, setup }: Program, sendings: Sendings): string {
  const occasion = sendings.before[`input.${matchedFieldOf(hook.event)}`];
  return `${name}${occasion ? `, for ${occasion}` : ''}: ${nameOfLoss(codeOf(hook, setup), sendings)}`;
}

/** Before and after a loss. One name that becomes another, such as an event's reason, is shown as it is. */
function labelsOf(lost: readonly string[], { before, after }: Sendings): [string, string] {
  const names = lost.flatMap((aspect) => [before[aspect], after[aspect]]);
  if (names.length === 2 && names.every((name) => typeof name === 'string' && IS_NAME.test(name)))
    return names as [string, string];
  return ['sent', lost.every((aspect) => aspect in after && after[aspect] !== false) ? 'changed' : 'gone'];
}

/** A hook copes without what its event has on some occasions only, and with what other calls of the tool send already. */
function isMetAnyway(comparison: Comparison, event: string, sendings: Sendings): boolean {
  const { surface, behaviour: from } = contextOnFrom(comparison);
  const tool = sendings.before[TOOL];
  const others = occasionsOf(event, surface).filter(
    (other) => factOn(other[SEEN], from) && factOn(other[TOOL], from) === tool,
  );
  return lossesIn(sendings).every((aspect) =>
    others.some((other) => factOn(other[aspect], from) === (tool ? sendings.after[aspect] : undefined)),
  );
}

function lossAt(comparison: Comparison, program: Program, facts: Aspects<Fact>, sendings: Sendings): PossibleLoss {
  const lost = lossesIn(sendings);
  const { before } = sendings;
  const { hook, source } = program;
  // Not worth a blind run: a loss that `to` has made good, and going back, which takes away all that was ever added.
  const comesBack = lost.every((aspect) => factOn(facts[aspect], behaviourOf(comparison.range.to)) === before[aspect]);
  const [sent, otherwise] = labelsOf(lost, sendings);
  const isOptional = isMetAnyway(comparison, hook.event, sendings);
  return {
    reliance: () => relianceOn(comparison, hook, sendings, comparison.range.downgrade || comesBack || isOptional),
    track: (reliance): Track => ({
      subject: subjectOfLoss(program, sendings),
      timeline: stateTimeline(comparison, (_, behaviour) => {
        const isLost = lossesOf(codeOf(hook, program.setup), sendings).every(
          (aspect) => factOn(facts[aspect], behaviour) !== before[aspect],
        );
        return { label: isLost ? otherwise : sent, by: source };
      }),
      weigh: ({ label }) => (label === sent ? { kind: 'stops-working', level: 'breaks' } : undefined),
      assuming: assumptionOf(hook, reliance),
    }),
  };
}

/** One for each release in the range that takes something from the hook, or changes it. */
export function inputLosses(comparison: Comparison, program: Program): PossibleLoss[] {
  const { event } = program.hook;
  const occasions = occasionsFor(comparison, program.hook).map((occasion) =>
    'terminal' in occasion
      ? Object.fromEntries(Object.entries(occasion).filter(([aspect]) => !isSurrounding(aspect)))
      : occasion,
  );
  const losses = new Map<string, PossibleLoss>();
  for (const facts of [...occasions, surroundingsOf(comparison, event), scrubbedOf(comparison)])
    for (const position of movesIn(comparison, Object.values(facts))) {
      // An occasion may stay away for some releases, and come back changed.
      const lasting = factOn(facts[SEEN], behaviourOf(comparison.range.to)) ? { ...facts, [SEEN]: true } : facts;
      const [older = {}, newer = {}] = [position - 1, position].map((at) => factsOn(lasting, new ReleaseBehaviour(at)));
      const sendings = comparison.range.downgrade
        ? { before: newer, after: older, goesBack: true }
        : { before: older, after: newer };
      const lost = lossesIn(sendings);
      const oldValues = lost.map((aspect) => aspect in sendings.after && sendings.before[aspect]);
      const key = `${position} ${lost} ${oldValues}`;
      // A hook that no longer starts is a track of its own.
      const starts = !(SEEN in facts) || waitsFor(program.hook, sendings.after, contextOnFrom(comparison));
      if (lost.length > 0 && starts && older[SEEN] === newer[SEEN] && !losses.has(key))
        losses.set(key, lossAt(comparison, program, facts, sendings));
    }
  return [...losses.values()];
}
