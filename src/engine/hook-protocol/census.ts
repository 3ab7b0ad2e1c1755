// What releases were seen to send hooks, and to make of their answers.
import type { Surface } from '../../model/call.js';
import { memoized } from '../../support/memo.js';
import type { Behaviour, ChangeId } from '../../versions/behaviour.js';
import { CENSUS } from '../../versions/census.generated.js';
import { type CompiledFact, type FactValue, withoutSurface } from './census-data.js';

export type Fact = CompiledFact<ChangeId>;
/** By aspect, such as `input.cwd`. */
export type Aspects<T = FactValue> = Readonly<Record<string, T>>;
/** By occasion, such as a tool or a way of starting. The facts of the event as a whole have none. */
type Occasions = Readonly<Record<string, Aspects<Fact>>>;

const parsed = new Map<string, Occasions>();

function recordOf(event: string): Occasions {
  const record = parsed.get(event) ?? JSON.parse(Object.hasOwn(CENSUS, event) ? (CENSUS[event] as string) : '{}');
  parsed.set(event, record);
  return record;
}

export const isInCensus = (event: string): boolean => Object.hasOwn(CENSUS, event);

const bySurface = memoized((): Map<Surface, Aspects<Fact>> => new Map());

function onSurface(aspects: Aspects<Fact>, surface: Surface): Aspects<Fact> {
  const known = bySurface(aspects);
  if (!known.has(surface)) {
    const shared = Object.keys(aspects).map(withoutSurface);
    const own = (aspect: string): string => (`${aspect}@${surface}` in aspects ? `${aspect}@${surface}` : aspect);
    known.set(surface, Object.fromEntries(shared.map((aspect) => [aspect, aspects[own(aspect)] as Fact])));
  }
  return known.get(surface) as Aspects<Fact>;
}

/** The facts of each occasion on which an event was raised. */
export const occasionsOf = (event: string, surface: Surface): Aspects<Fact>[] =>
  Object.entries(recordOf(event)).flatMap(([occasion, aspects]) => (occasion ? [onSurface(aspects, surface)] : []));

/** Of an occasion, such as `PostToolUse:Bash`. Of an event alone: which of its hooks start, and what becomes of their answers. */
export function factsOfSubject(subject: string, surface: Surface): Aspects<Fact> {
  const [event = '', occasion = ''] = subject.split(':');
  return onSurface(recordOf(event)[occasion] ?? {}, surface);
}

/** The positions in RELEASES at which a fact moves. */
export function movesOfFact(fact: Fact | undefined): number[] {
  if (typeof fact !== 'object' || fact === null) return [];
  const [, ...steps] = fact;
  return steps.map(([position]) => position);
}

export function factOn(fact: Fact | undefined, behaviour: Behaviour): FactValue | undefined {
  if (typeof fact !== 'object' || fact === null) return fact ?? undefined;
  const [first, ...steps] = fact;
  let value = first;
  for (const [position, change, next] of steps) {
    if (!behaviour.reaches(position, change)) break;
    value = next;
  }
  return value ?? undefined;
}

export function factsOn(facts: Aspects<Fact>, behaviour: Behaviour): Aspects {
  const values = Object.entries(facts).map(([aspect, fact]) => [aspect, factOn(fact, behaviour)]);
  return Object.fromEntries(values.filter(([, value]) => value !== undefined));
}

/** Whether a release runs hooks of a type on an event. Undefined where that was not observed. */
export function runsType(event: string, type: string, surface: Surface, behaviour: Behaviour): boolean | undefined {
  return (
    type === 'command' || (factOn(factsOfSubject(event, surface)[`runs.${type}`], behaviour) as boolean | undefined)
  );
}
