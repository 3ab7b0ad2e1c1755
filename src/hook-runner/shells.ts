// Which shell a release gives a hook's command to: https://code.claude.com/docs/en/hooks#exec-form-and-shell-form
import path from 'node:path';
import type { HookLaunch } from '../engine/types.js';
import { diskFiles } from '../support/files.js';
import { quote } from '../support/shell-quote.js';
import { findProgram, foldersOf } from './programs.js';

/** What the choice depends on. */
export interface Machine {
  readonly platform: NodeJS.Platform;
  /** This process's variables, with those of the settings. */
  readonly variable: (name: string) => string | undefined;
  readonly exists: (file: string) => boolean;
  /** Looks on this process's PATH: releases do not look for a shell on that of the settings. */
  readonly find: (program: string, accept?: (folder: string) => boolean) => string | undefined;
}

const GIT_FOLDERS = ['C:\\Program Files\\Git', 'C:\\Program Files (x86)\\Git'];
const BASH_NAME = /^(?:ba)?sh(?:\.exe)?$/i;
const DEPENDENCY_FOLDER = /^(?:node_modules|\.?v?env)$/i;

const thisMachine = ({ env }: HookLaunch): Machine => ({
  platform: process.platform,
  variable: (name) => env[name] ?? process.env[name],
  exists: (file) => diskFiles.kind(file) !== undefined,
  find: (program, accept = () => true) => findProgram(program, foldersOf(process.env.PATH).filter(accept)),
});

/** Never a bare `bash`, which on Windows is usually WSL's. */
function gitBash({ variable, exists, find }: Machine, project: string): string | undefined {
  const { basename, join, relative } = path.win32;
  const chosen = variable('CLAUDE_CODE_GIT_BASH_PATH') ?? '';
  const isFromProject = (folder: string): boolean => {
    const parts = relative(project, folder).split('\\');
    const isBelow = parts[0] !== '..' && !parts[0]?.endsWith(':');
    return isBelow && (parts[0] === '' || parts.some((part) => DEPENDENCY_FOLDER.test(part)));
  };
  const git = find('git', (folder) => !isFromProject(folder));
  // git.exe lies in cmd, bin or mingw64\bin.
  const installations = [...GIT_FOLDERS, ...(git ? [join(git, '../..'), join(git, '../../..')] : [])];
  return [
    ...(BASH_NAME.test(basename(chosen)) ? [chosen] : []),
    ...installations.map((folder) => join(folder, 'bin/bash.exe')),
  ].find(exists);
}

/** Releases take the prefix as one path, spaces and all, up to its last flag. The command is the last argument. */
function withPrefix(command: string, prefix: string | undefined): string {
  if (!prefix) return command;
  const flagAt = prefix.lastIndexOf(' -');
  const wrapper = flagAt > 0 ? quote(prefix.slice(0, flagAt)) + prefix.slice(flagAt) : quote(prefix);
  return `${wrapper} ${quote(command)}`;
}

/** The launch's argv with this machine's shell in place of `/bin/sh`, or why there is none. */
export function withShell(
  launch: HookLaunch,
  argv: readonly string[],
  project: string,
  machine: Machine = thisMachine(launch),
): readonly string[] | { readonly missing: string } {
  const { hook } = launch;
  const [program, flag, command = ''] = argv;
  if (program !== '/bin/sh' || flag !== '-c' || (hook.args && hook.command === program)) return argv;
  const isWindows = machine.platform === 'win32';
  if (hook.shell !== 'powershell') {
    const shell = isWindows ? gitBash(machine, project) : program;
    if (shell) return [shell, '-c', withPrefix(command, machine.variable('CLAUDE_CODE_SHELL_PREFIX'))];
    if (hook.shell === 'bash') return { missing: 'Git Bash is not installed' };
  }
  const powershell = machine.find('pwsh') ?? (isWindows ? machine.find('powershell') : undefined);
  if (powershell)
    return [powershell, '-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-Command', command];
  return { missing: `${hook.shell === 'powershell' ? 'PowerShell' : 'Git Bash'} is not installed` };
}
