import path from 'node:path';
import { filedAs } from '../../setup/locations.js';
import type { Setup } from '../../setup/types.js';
import type { Shape } from '../../versions/data-types.js';
import type { Call } from '../call.js';
import { type Folders, mainField, makeCall, shortPath } from '../spelling.js';
import { programOf } from './commands.js';
import type { Subject } from './seeds.js';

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
  program: { kind: 'command', fill: (command) => /^[\w-]+$/.exec(programOf(command))?.[0] },
  arguments: { kind: 'command', fill: (command) => command.slice(programOf(command).length + 1) || undefined },
  word: { kind: 'word', fill: (word) => word },
  path: { kind: 'path', fill: shortPath },
  folder: { kind: 'path', fill: (file, folders) => path.dirname(shortPath(file, folders)) },
  name: { kind: 'path', fill: (file) => path.basename(file) },
  pathInProject: { kind: 'path', fill: (file, { project }) => below(project, file) },
  pathInHome: { kind: 'path', fill: (file, { home }) => below(home, file) },
};
const PLACEHOLDER = new RegExp(String.raw`\{(${Object.keys(PLACEHOLDERS).join('|')})\}`);

/** Undefined when the subject does not suit one of the placeholders, which are every second piece. */
function fill(
  pieces: readonly string[],
  subject: Subject,
  quote: (value: string) => string,
  folders: Folders,
): string | undefined {
  const filled = pieces.map((piece, i) => {
    if (i % 2 === 0) return piece;
    const value = PLACEHOLDERS[piece]?.fill(subject.text, folders);
    return value && quote(value);
  });
  return filled.includes(undefined) ? undefined : filled.join('');
}

/** A shape's call, or one for each subject that fits its placeholders. */
export function shapeCalls(
  { call, mode, surface, during, inSubagent, rare }: Shape,
  subjects: readonly Subject[],
  { options: folders, agents }: Setup,
): Call[] {
  const [tool = '', argument = ''] = call.split(/\((.*)\)$/s);
  const isJson = argument.startsWith('{"');
  const make = (text: string, active = inSubagent && agents.keys().next().value): Call => {
    const { event, input } = makeCall(tool, isJson ? undefined : text, folders);
    return { tool, input: isJson ? JSON.parse(text) : input, event, mode, surface, during, active };
  };
  const inJson = (value: string): string => (isJson ? JSON.stringify(value).slice(1, -1) : value);
  const pieces = argument
    .replace('{project}', () => inJson(folders.project))
    .replace('{filedProject}', filedAs(folders.project))
    .split(PLACEHOLDER);
  const kind = PLACEHOLDERS[pieces[1] ?? '']?.kind;
  if (!kind) return [make(pieces.join(''))];

  const inShell = kind === 'path' && mainField(tool) === 'command';
  const quote = (value: string): string => inJson(inShell ? value.replace(/[\s"'$&();<>|`]/g, '\\$&') : value);
  const isPlain = (isJson ? /:"\{(command|path)\}"/ : /^\{(command|path)\}$/).test(argument);
  const calls: Call[] = [];
  for (const subject of subjects) {
    const isTried = subject.kind === kind && (isPlain || !subject.plainOnly) && !(rare && subject.commonOnly);
    const filled = isTried && fill(pieces, subject, quote, folders);
    if (filled) calls.push(make(filled, subject.active));
  }
  return calls;
}
