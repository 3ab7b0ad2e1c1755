import type { ArgumentTest } from '../../../model/changelog-data.js';
import type { Behaviour } from '../../../versions/behaviour.js';
import { holds } from '../../period.js';
import { seemsGlob } from '../parse/quoting.js';
import type { Word } from '../parse/syntax.js';
import type { ListedFlags } from './flags.js';
import { programNamed } from './lookup.js';

export interface Arguments extends Partial<ListedFlags> {
  readonly words: readonly Word[];
  /** As in `Command`. */
  readonly rebuilt?: boolean;
}

const joined = (texts: readonly string[]): string => texts.map((text) => text.replaceAll(' ', '\0')).join(' ');

function isOfKind(kind: ArgumentTest['is'], word: Word, { rebuilt }: Arguments): boolean {
  switch (kind) {
    case 'glob':
      return word.glob;
    case 'stripped-glob':
      return rebuilt === true && seemsGlob(word);
    case 'computed':
      return word.dynamic;
    case 'not-a-number':
      return Number.isNaN(Number(word.value));
    default:
      return true;
  }
}

function hasArgument({ argument, written, is, after, notAfter, beforeDashes }: ArgumentTest, args: Arguments): boolean {
  if (!argument && !written && !is) return true;
  const end = beforeDashes ? args.words.findIndex(({ value }) => value === '--') : -1;
  return args.words.some((word, i) => {
    if (argument?.test(word.value) === false || written?.test(word.raw) === false || (end >= 0 && i >= end))
      return false;
    const previous = args.words[i - 1]?.value;
    if (after && (previous === undefined || !after.test(previous))) return false;
    return !notAfter?.test(previous ?? '') && isOfKind(is, word, args);
  });
}

function passes(test: ArgumentTest, args: Arguments): boolean {
  const { words, flags = [], operands = [], leadingFlags } = args;
  const hasOne = (pattern: RegExp, texts: readonly string[]): boolean => texts.some((text) => pattern.test(text));
  return (
    (!test.arguments || test.arguments.test(joined(words.map(({ value }) => value)))) &&
    (!test.flag || hasOne(test.flag, flags)) &&
    (!test.leadingFlag || hasOne(test.leadingFlag, flags.slice(0, leadingFlags))) &&
    (!test.operand || hasOne(test.operand, operands)) &&
    (!test.operands || test.operands.test(joined(operands))) &&
    hasArgument(test, args) &&
    (!test.with || passes(test.with, args)) &&
    (!test.without || !passes(test.without, args))
  );
}

/** The reason of a program's first hazard that these arguments show, and that has this effect on the release. */
export function findHazardOf(
  program: string,
  effect: 'notReadOnly' | 'prompts' | 'critical',
  args: Arguments,
  behaviour: Behaviour,
): string | undefined {
  const { hazards } = programNamed(program);
  return hazards?.find((hazard) => hazard[effect] && passes(hazard, args) && holds(hazard[effect], behaviour))?.reason;
}
