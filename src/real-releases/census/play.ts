import type { FactValue } from '../../engine/hook-protocol/census-data.js';
import type { Surface } from '../../model/call.js';
import type { Behaviour } from '../../versions/behaviour.js';
import type { Scenario } from '../scenario/scenario.js';
import type { Script, SeenStep } from '../script.js';

export type Value = FactValue;

/** What a release was seen to do: by subject, such as `PostToolUse:Bash`, then by aspect, such as `input.cwd`. */
export type Facts = Readonly<Record<string, Readonly<Record<string, Value>>>>;

export interface Staging extends Script {
  readonly scenario: Omit<Scenario, 'name' | 'surface' | 'calls'>;
}

/** A part of the census: a scripted session, and how to read facts from it. */
export interface Play {
  readonly name: string;
  /** Differences are narrowed down on the first. On the others, only those that it does not share. */
  readonly surfaces: readonly Surface[];
  /** The hook events, or the status line, that it speaks of. */
  readonly events?: readonly string[];
  /** The subjects that it raises with no tool of their own, so that one which stays away is missed. */
  readonly expects?: readonly string[];
  /** `known` is the behaviour of the release, or of the newest known: an old one rejects settings that it lacks. */
  stage(surface: Surface, known: Behaviour): Staging;
  /** The same release must give the same facts, so ids, times and counts are left out. */
  read(steps: readonly SeenStep[], surface: Surface): Facts;
}
