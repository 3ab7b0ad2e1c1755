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
}

const WRAPPERS = new Map<string, Wrapper>([
  ['timeout', { valued: /^(-[sk]|--signal|--kill-after)$/, operands: 1 }],
  ['time', { stops: /^-[^-p]/ }],
  ['nice', { valued: /^-n$/ }],
  ['stdbuf', { valued: /^-[ioe]$/ }],
  ['command', { stops: /^-p?[vV]/ }],
  ['env', { valued: /^(-[uC]|--unset|--chdir)$/ }],
  ['sudo', { valued: /^(-[ugpCDhRrTtU]|--user|--group|--chdir)$/ }],
  ['doas', { valued: /^-[uC]$/ }],
  ['pkexec', { valued: /^--user$/ }],
  ['watch', { valued: /^(-n|--interval)$/ }],
  ['ionice', { valued: /^-[cn]$/ }],
  ['flock', { valued: /^-[wE]$/, operands: 1 }],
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

/** The command that a wrapper starts, if any. */
export function innerCommand(words: Words, behaviour: Behaviour): Words | undefined {
  const name = words[0] ? programName(words[0]) : '';
  const { valued, operands = 0, stops } = WRAPPERS.get(name) ?? {};
  let next = 1;
  for (let flag = words[next]?.value; flag?.startsWith('-'); flag = words[next]?.value) {
    if (stops?.test(flag)) return undefined;
    const merged = name === 'sudo' && /^-[A-Za-z]+[ug]$/.test(flag) && behaviour.has('rules-see-more-wrapper-forms');
    next += merged || valued?.test(flag) ? 2 : 1;
  }
  next += operands;
  if (name === 'flock' && words[next]?.value === '-c') next++;
  if (name === 'env' || name === 'sudo') while (words[next] && isAssignment(words[next] as ShellWord)) next++;
  const [first, ...rest] = words.slice(next);
  if (!first) return undefined;
  const line = COMMAND_IN_ONE_WORD.has(name) && first.value.includes(' ');
  if (line && name === 'script' && rest.length > 0) return undefined;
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
    if (name === 'time' && current[1]?.value === '-p') break;
    const isPlainNice = name !== 'nice' || current[1]?.value === '-n' || behaviour.has('nice-and-stdbuf-stripped');
    const inner = isPlainNice && innerCommand(current, behaviour);
    if (!inner) break;
    current = inner;
  }
  return current;
}
