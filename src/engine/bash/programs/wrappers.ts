// Programs that start another.

import { type Behaviour, isListed } from '../../../versions/behaviour.js';
import { type Command, plainWord, type Word } from '../parse/syntax.js';
import { matchesDated, nameOf, type Program, programNamed, withoutFolder } from './lookup.js';

type Words = readonly Word[];
type Wrapper = NonNullable<Program['wrapper']>;

const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** More than anyone writes; it keeps a long run of wrappers from costing quadratic time. */
export const MAX_WRAPPERS = 8;

const wrapperOf = (words: Words): Wrapper => programNamed(withoutFolder(nameOf(words))).wrapper ?? {};

/** The word that every spelling of a command starts with. Absent behind a variable, a wrapper, quotes or a folder. */
export const directProgram = ({ name }: Command): string | undefined =>
  name !== undefined && !programNamed(name).wrapper ? name : undefined;

/** The position of the first word after a wrapper's own flags and variables. */
function endOfOptions(words: Words, behaviour: Behaviour): number {
  const { valued, takesAssignments } = wrapperOf(words);
  const isOption = ({ value, raw }: Word): boolean =>
    value.startsWith('-') || (takesAssignments === true && ASSIGNMENT.test(raw));
  let next = 1;
  for (let word = words[next]; word && isOption(word); word = words[next])
    next += matchesDated(valued, word.value, behaviour) ? 2 : 1;
  return next;
}

/** Whether the command is a wrapper with a flag of that kind. */
export function hasWrapperFlag(kind: 'stops' | 'obscures', words: Words, behaviour: Behaviour): boolean {
  const flag = wrapperOf(words)[kind];
  return !!flag && words.slice(1, endOfOptions(words, behaviour)).some(({ value }) => flag.test(value));
}

/** The command that a wrapper starts, if any. */
export function innerCommand(words: Words, behaviour: Behaviour): Words | undefined {
  if (hasWrapperFlag('stops', words, behaviour)) return undefined;
  const name = withoutFolder(nameOf(words));
  const { operands = 0, takesLine } = wrapperOf(words);
  let next = endOfOptions(words, behaviour);
  const hasNoLogFile = name === 'script' && (words[next - 1]?.value === '-c' || next === words.length - 1);
  if (!hasNoLogFile) next += operands;
  if (name === 'flock' && words[next]?.value === '-c') next++;
  const [first, ...rest] = words.slice(next);
  if (!first) return undefined;
  const isLine = takesLine && first.value.includes(' ');
  return isLine ? [...first.value.trim().split(/\s+/).map(plainWord), ...rest] : [first, ...rest];
}

/** Takes off the wrappers that only change how a command runs, such as `timeout 5`, and any named in `also`. */
export function unwrap(words: Words, behaviour: Behaviour, also?: string): Words {
  let current = words;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const name = nameOf(current);
    if (name !== also && !isListed(behaviour, 'transparent-wrappers', name)) break;
    if (hasWrapperFlag('obscures', current, behaviour)) break;
    const isPlainNice = name !== 'nice' || current[1]?.value === '-n' || behaviour.has('nice-and-stdbuf-stripped');
    const inner = isPlainNice && innerCommand(current, behaviour);
    if (!inner) break;
    current = inner;
  }
  return current;
}
