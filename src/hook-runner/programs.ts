import path from 'node:path';
import type { Hook } from '../setup/types.js';
import { diskFiles } from '../support/files.js';
import { memoized } from '../support/memo.js';

export const foldersOf = (searchPath = ''): string[] => searchPath.split(path.delimiter).filter(Boolean);

function isRunnable(file: string): boolean {
  const kind = diskFiles.kind(file);
  return kind === 'executable' || (kind === 'file' && process.platform === 'win32');
}

/** Where a program is, as a shell would find it in these folders. */
export const findProgram = (name: string, folders: readonly string[]): string | undefined =>
  folders.map((folder) => path.join(folder, process.platform === 'win32' ? `${name}.exe` : name)).find(isRunnable);

/** The program that a script's first line names, which may be a bare name after `env`. */
export const interpreterOf = (text = ''): string | undefined =>
  /^#! *(?:\S*\/env +(?:-\S+ +|\w+=\S* +)*)?(\S+)/.exec(text)?.[1];

export const withoutComments = (text: string): string => text.replace(/^[ \t]*#.*/gm, '');

export const isShellScript = ({ path: file, text }: Hook['scripts'][number]): boolean =>
  /sh$/.test(interpreterOf(text) ?? file);

/** A hook's command line and its shell scripts. */
export const shellTextOf = ({ command, scripts }: Hook): string =>
  withoutComments([command, ...scripts.filter(isShellScript).map((script) => script.text)].join('\n'));

const RUNTIMES = 'python3?|node|bun|deno|uv|ruby|perl|php|jq|git';
/** Not after a quote or a bare bar, where a guard lists the programs that it looks out for. */
const RUNTIME_CALL = new RegExp(String.raw`(?:^|\s\||&&|\$\(|\b(?:exec|then|if) )[ \t]*(${RUNTIMES})(?=\s|$)`, 'gm');
const GIT_FROM_CODE = /(?:run|output|Popen|exec\w*|spawn\w*)\(\s*\[?\s*["'`]git\b/;

/** The interpreters and tools that a hook starts by name. */
export const programsOf = memoized((hook: Hook): readonly string[] => {
  const text = [shellTextOf(hook), ...hook.scripts.map((script) => interpreterOf(script.text))].join('\n');
  const names = [...text.matchAll(RUNTIME_CALL)].map(([, name = '']) => name);
  if (hook.scripts.some((script) => GIT_FROM_CODE.test(script.text ?? ''))) names.push('git');
  return [...new Set(names)];
});
