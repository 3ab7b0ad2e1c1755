import { type Behaviour, everListed, isListed } from '../../../versions/behaviour.js';
import { programNamed } from './lookup.js';

export interface ListedFlags {
  /** Each as `name` or `name=value`. */
  readonly flags: readonly string[];
  readonly operands: readonly string[];
  /** How many flags come before the first operand. */
  readonly leadingFlags: number;
}

/** What a flag takes, by how it ends in its line. */
const ENDINGS = [
  ['', 'nothing'],
  ['=', 'text'],
  ['#', 'number'],
] as const;
type Takes = (typeof ENDINGS)[number][1];

const FLAG = /^-[\w-]/;
const FLAG_NAME = /^-[^\s#]+$/;
const WITH_NUMBER = /^-[a-z]\d+$/i;
const DESCENDING_KEY = /^-[a-z]/i;

function linesByCommand(): ReadonlyMap<string, readonly string[]> {
  const lines = new Map<string, string[]>();
  for (const line of everListed('read-only-flags'))
    for (const command of line.slice(0, line.indexOf(':')).split(', '))
      lines.set(command, [line, ...(lines.get(command) ?? [])]);
  return lines;
}

/** The lines of `read-only-flags` that name each command, last first. */
const LINES = linesByCommand();

/** Whether the command is read-only only with listed flags. The others may take any. */
export const hasFlagList = (command: string): boolean => LINES.has(command);

/** Undefined for a flag that is not listed. */
function takenBy(command: string, name: string, behaviour: Behaviour): Takes | undefined {
  if (!FLAG_NAME.test(name)) return undefined;
  for (const line of LINES.get(command) ?? [])
    for (const [ending, takes] of ENDINGS)
      if (line.includes(` ${name}${ending} `) || line.endsWith(` ${name}${ending}`))
        return isListed(behaviour, 'read-only-flags', line) ? takes : undefined;
  return undefined;
}

function fits(command: string, name: string, takes: Takes, value: string): boolean {
  if (takes === 'number') return /^\d+$/.test(value);
  return !value.startsWith('-') || (name === '--sort' && command.startsWith('git ') && DESCENDING_KEY.test(value));
}

/** Takes the arguments apart as a release does. Undefined when a flag is not listed, or is not written as expected. */
export function readListedFlags(
  command: string,
  args: readonly string[],
  behaviour: Behaviour,
): ListedFlags | undefined {
  const { wrapper, ignoresDashes, numberFlags, attachesNumbers } = programNamed(command);
  const flags: string[] = [];
  const operands: string[] = [];
  let leadingFlags = 0;
  for (let i = 0; i < args.length; i++) {
    const argument = args[i] as string;
    if (operands.length === 0) leadingFlags = flags.length;
    if (argument === '--') {
      if (ignoresDashes) continue;
      return { flags, leadingFlags, operands: operands.concat(args.slice(i + 1)) };
    }
    if (!FLAG.test(argument)) {
      if (argument.length > 1 && argument[0] === '-' && behaviour.has('dashed-text-counts-as-flag')) return undefined;
      // What follows belongs to the command that a wrapper starts.
      if (wrapper) return { flags, leadingFlags, operands: args.slice(i) };
      operands.push(argument);
      continue;
    }
    const equals = argument.indexOf('=');
    const name = equals < 0 ? argument : argument.slice(0, equals);
    const takes = takenBy(command, name, behaviour);
    if (takes === 'nothing') {
      if (equals >= 0) return undefined;
      flags.push(name);
    } else if (takes) {
      const value = equals < 0 ? args[++i] : argument.slice(equals + 1);
      if (value === undefined || (equals < 0 && FLAG.test(value)) || !fits(command, name, takes, value))
        return undefined;
      flags.push(`${name}=${value}`);
    } else if (numberFlags?.test(name)) {
      flags.push(name);
    } else if (attachesNumbers && WITH_NUMBER.test(name)) {
      if ((takenBy(command, name.slice(0, 2), behaviour) ?? 'nothing') === 'nothing') return undefined;
    } else {
      const bundle = [...name.slice(1)].map((letter) => `-${letter}`);
      if (!bundle.every((each) => takenBy(command, each, behaviour) === 'nothing')) return undefined;
      for (const each of bundle) flags.push(each);
    }
  }
  return { flags, leadingFlags, operands };
}
