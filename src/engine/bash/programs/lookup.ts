// Each program's entry in changelog-data/programs. Its yes-or-no keys are looked up as lists, with `isListed`.

import type { DatedPatterns, ProgramData } from '../../../model/changelog-data.js';
import type { Behaviour, ChangeId } from '../../../versions/behaviour.js';
import { PROGRAMS } from '../../../versions/data.generated.js';
import { holds } from '../../period.js';
import type { Word } from '../parse/syntax.js';

export type Program = ProgramData<ChangeId>;

const UNKNOWN: Program = {};

export const programNamed = (name: string): Program => PROGRAMS.get(name) ?? UNKNOWN;

export const nameOf = (words: readonly Word[]): string => words[0]?.value ?? '';

/** The entry of the program that the words start. */
export const programOf = (words: readonly Word[]): Program => programNamed(nameOf(words));

/** `rm` for `/bin/rm`. */
export const withoutFolder = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** With its subcommand, if it has those: `git diff`. */
export const fullNameOf = (words: readonly Word[]): string =>
  words[1] && programOf(words).hasSubcommands ? `${nameOf(words)} ${words[1].value}` : nameOf(words);

export const matchesDated = (
  patterns: DatedPatterns<ChangeId> | undefined,
  text: string,
  behaviour: Behaviour,
): boolean => patterns?.some((dated) => dated.pattern.test(text) && holds(dated, behaviour)) ?? false;
