import type { Call, GeneratedCall } from '../../model/call.js';
import type { Shape } from '../../model/changelog-data.js';
import { filedAs } from '../../setup/locations.js';
import type { Setup } from '../../setup/types.js';
import { cached } from '../../support/memo.js';
import path from '../../support/paths.js';
import { type Folders, mainField, makeCall, shortPath, splitCall } from '../spelling.js';
import { programOf } from './commands.js';
import { placeKey, type Subject } from './seeds.js';
import { withInput } from './tools.js';

/** For a shape that has no place for one. */
const NO_SUBJECT: Subject = { kind: 'word', text: '' };

interface Placeholder {
  readonly kind: Subject['kind'];
  /** Undefined when the subject does not suit it. */
  fill(text: string, folders: Folders): string | undefined;
}

const below = (folder: string, file: string): string | undefined =>
  file.startsWith(folder + path.sep) ? file.slice(folder.length + 1) : undefined;

const PLACEHOLDERS: Readonly<Record<string, Placeholder>> = {
  command: { kind: 'command', fill: (command) => command },
  commandByPath: {
    kind: 'command',
    fill: (command) => (/^[a-z][\w-]*( |$)/.test(command) ? `/usr/bin/${command}` : undefined),
  },
  commandWithQuotes: { kind: 'command', fill: (command) => command.replace(/^(\S+) ([\w./-]+)(?= |$)/, '$1 "$2"') },
  commandWithPwd: {
    kind: 'command',
    fill: (command, { project }) => (command.includes(project) ? command.replaceAll(project, '$PWD') : undefined),
  },
  program: { kind: 'command', fill: (command) => /^[\w-]+$/.exec(programOf(command))?.[0] },
  arguments: { kind: 'command', fill: (command) => command.slice(programOf(command).length + 1) || undefined },
  word: { kind: 'word', fill: (word) => word },
  path: { kind: 'path', fill: shortPath },
  folder: { kind: 'path', fill: (file, folders) => path.dirname(shortPath(file, folders)) },
  name: { kind: 'path', fill: (file) => path.basename(file) },
  pathInProject: { kind: 'path', fill: (file, { project }) => below(project, file) },
  pathInHome: { kind: 'path', fill: (file, { home }) => below(home, file) },
};
/** These stand for one thing, whatever the subject. */
const OF_PROJECT: Readonly<Record<string, (project: string) => string>> = {
  project: (project) => project,
  filedProject: filedAs,
};
const PLACEHOLDER = new RegExp(String.raw`\{(${Object.keys({ ...PLACEHOLDERS, ...OF_PROJECT }).join('|')})\}`);

const readShape = cached((call) => {
  const { tool = '', argument = '' } = splitCall(call);
  const isJson = argument.startsWith('{"');
  // Every second piece names a placeholder.
  const pieces = argument.split(PLACEHOLDER);
  const kind = PLACEHOLDERS[pieces.find((piece, i) => i % 2 === 1 && piece in PLACEHOLDERS) ?? '']?.kind;
  const isPlain = (isJson ? /:"\{(command|path)\}"/ : /^\{(command|path)\}$/).test(argument);
  return { tool, isJson, pieces, kind, isPlain, inShell: kind === 'path' && mainField(tool) === 'command' };
});

/** Undefined when the subject does not suit one of the placeholders. */
function fill(
  { pieces, isJson, inShell }: ReturnType<typeof readShape>,
  subject: string,
  folders: Folders,
): string | undefined {
  let filled = pieces[0] as string;
  for (let i = 1; i < pieces.length; i += 2) {
    const name = pieces[i] as string;
    const own = PLACEHOLDERS[name]?.fill(subject, folders);
    const value = (inShell ? own?.replace(/[\s"'$&();<>|`]/g, '\\$&') : own) ?? OF_PROJECT[name]?.(folders.project);
    if (value === undefined) return undefined;
    filled += (isJson ? JSON.stringify(value).slice(1, -1) : value) + pieces[i + 1];
  }
  return filled;
}

/** The call that a shape makes of a command, a file or a word. Undefined when that does not suit it. */
export function filledCall(call: string, subject: string, folders: Folders): Call | undefined {
  const shape = readShape(call);
  const text = fill(shape, subject, folders);
  if (text === undefined) return undefined;
  const made = makeCall(shape.tool, shape.isJson ? undefined : text, folders);
  return withInput(shape.isJson ? { ...made, input: JSON.parse(text) } : made);
}

/** A shape's call, or one for each subject that suits it. With `groupOf`, for the first of each group that does. */
export function shapeCalls(
  { call, mode, surface, during, inSubagent, rare }: Shape,
  subjects: readonly Subject[],
  { options: folders, agents }: Setup,
  groupOf?: (subject: Subject) => string,
): GeneratedCall[] {
  const { kind, isPlain } = readShape(call);
  const subagent = inSubagent && agents.keys().next().value;
  const calls: GeneratedCall[] = [];
  const shown = new Set<string | undefined>();
  for (const subject of kind ? subjects : [NO_SUBJECT]) {
    const { text, source, plainOnly, commonOnly, active = subagent } = subject;
    if ((kind && subject.kind !== kind) || (plainOnly && !isPlain) || (commonOnly && rare)) continue;
    const filled = !(groupOf && shown.has(groupOf(subject))) && filledCall(call, text, folders);
    if (!filled) continue;
    shown.add(groupOf?.(subject));
    calls.push({ ...filled, mode, surface, during, active, madeFor: source && [placeKey(source)] });
  }
  return calls;
}
