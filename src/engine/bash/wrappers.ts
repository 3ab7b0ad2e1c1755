import { type Behaviour, isListed } from '../../versions/behaviour.js';
import { plainWord, type ShellWord } from './syntax.js';

type Words = readonly ShellWord[];

interface Wrapper {
  /** The flags that take the next word as their value. */
  readonly valued?: RegExp;
  /** How many operands come before the command. */
  readonly operands?: number;
  /** Flags with which it starts nothing, or is not seen through. */
  readonly stops?: RegExp;
  /** Flags with which only deny and ask rules see through it, and no wildcard rule approves it. */
  readonly obscures?: RegExp;
}

const WRAPPERS = new Map<string, Wrapper>([
  ['timeout', { valued: /^(-[sk]|--signal|--kill-after)$/, operands: 1 }],
  ['time', { stops: /^-[^-p]/, obscures: /^-p$/ }],
  ['nice', { valued: /^-n$/ }],
  ['stdbuf', { valued: /^-[ioe]$/ }],
  ['command', { stops: /^-p?[vV]/ }],
  ['env', { valued: /^(-[uC]|--unset|--chdir)$/, obscures: /^-(?![i0vu]$)/ }],
  ['sudo', { valued: /^(-[ugpCDhRrTtU]|--user|--group|--chdir)$/ }],
  ['doas', { valued: /^-[uC]$/ }],
  ['pkexec', { valued: /^--user$/ }],
  ['watch', { valued: /^(-n|--interval)$/ }],
  ['ionice', { valued: /^-[cn]$/ }],
  ['flock', { valued: /^-[wE]$/, operands: 1 }],
  ['script', { operands: 1 }],
  ['chrt', { operands: 1 }],
  ['taskset', { operands: 1 }],
  ['strace', { valued: /^-[eops]$/ }],
  ['ltrace', { valued: /^-[eops]$/ }],
  ['nsenter', { valued: /^-t$/ }],
  ['exec', { valued: /^-a$/ }],
  ['xargs', { valued: /^-[nIPLdsEa]$/ }],
]);

const COMMAND_IN_ONE_WORD = new Set(['env', 'watch', 'flock', 'script']);

export const isAssignment = ({ raw }: { readonly raw: string }): boolean => /^[A-Za-z_]\w*=/.test(raw);
export const programName = (word: ShellWord): string => word.value.slice(word.value.lastIndexOf('/') + 1);

/** The position of the first word after a wrapper's own flags and variables. */
function endOfOptions(name: string, words: Words, behaviour: Behaviour): number {
  const { valued } = WRAPPERS.get(name) ?? {};
  const isOption = (word: ShellWord): boolean =>
    word.value.startsWith('-') || ((name === 'env' || name === 'sudo') && isAssignment(word));
  let next = 1;
  for (let word = words[next]; word && isOption(word); word = words[next]) {
    const isMerged = name === 'sudo' && /^-[A-Za-z]+[ug]$/.test(word.value);
    next += (isMerged && behaviour.has('rules-see-more-wrapper-forms')) || valued?.test(word.value) ? 2 : 1;
  }
  return next;
}

/** Whether the command is a wrapper with a flag of that kind. */
export function hasWrapperFlag(kind: 'stops' | 'obscures', words: Words, behaviour: Behaviour): boolean {
  const name = words[0] ? programName(words[0]) : '';
  const flag = WRAPPERS.get(name)?.[kind];
  return !!flag && words.slice(1, endOfOptions(name, words, behaviour)).some(({ value }) => flag.test(value));
}

/** The command that a wrapper starts, if any. */
export function innerCommand(words: Words, behaviour: Behaviour): Words | undefined {
  if (hasWrapperFlag('stops', words, behaviour)) return undefined;
  const name = words[0] ? programName(words[0]) : '';
  let next = endOfOptions(name, words, behaviour);
  const hasNoLogFile = name === 'script' && (words[next - 1]?.value === '-c' || next === words.length - 1);
  if (!hasNoLogFile) next += WRAPPERS.get(name)?.operands ?? 0;
  if (name === 'flock' && words[next]?.value === '-c') next++;
  const [first, ...rest] = words.slice(next);
  if (!first) return undefined;
  const line = COMMAND_IN_ONE_WORD.has(name) && first.value.includes(' ');
  return line ? [...first.value.trim().split(/\s+/).map(plainWord), ...rest] : [first, ...rest];
}

/** More than anyone writes; it keeps a long run of wrappers from costing quadratic time. */
export const MAX_WRAPPERS = 8;

/** Takes off the wrappers that only change how a command runs, such as `timeout 5`, and any named in `also`. */
export function unwrap(words: Words, behaviour: Behaviour, also?: string): Words {
  let current = words;
  for (let depth = 0; depth < MAX_WRAPPERS; depth++) {
    const name = current[0]?.value ?? '';
    if (name !== also && !isListed(behaviour, 'transparent-wrappers', name)) break;
    if (hasWrapperFlag('obscures', current, behaviour)) break;
    const isPlainNice = name !== 'nice' || current[1]?.value === '-n' || behaviour.has('nice-and-stdbuf-stripped');
    const inner = isPlainNice && innerCommand(current, behaviour);
    if (!inner) break;
    current = inner;
  }
  return current;
}
