import os from 'node:os';
import type { Scope } from '../model/source.js';
import type { Files } from '../support/files.js';
import { expandHome } from '../support/home.js';
import path from '../support/paths.js';
import type { SetupOptions } from './types.js';

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

/** Fills in this machine's locations. A given `home` is another person's, so `CLAUDE_CONFIG_DIR` does not apply to it. */
export function defaultOptions(given: Partial<SetupOptions>, env: NodeJS.ProcessEnv = process.env): SetupOptions {
  const platform = given.platform ?? process.platform;
  const configDir = given.configDir ?? (given.home === undefined ? env.CLAUDE_CONFIG_DIR : undefined);
  const { settings, allowedTools, disallowedTools, addDirs, mode } = given;
  return {
    ...{ settings, allowedTools, disallowedTools, addDirs, mode, platform },
    project: path.resolve(given.project ?? '.'),
    home: path.resolve(given.home ?? ((platform === 'win32' ? env.USERPROFILE : env.HOME) || os.homedir())),
    managedDir: given.managedDir ? path.resolve(given.managedDir) : (MANAGED_DIRS[platform] ?? '/etc/claude-code'),
    configDir: configDir ? path.resolve(configDir) : undefined,
    pluginDirs: given.pluginDirs?.map((folder) => path.resolve(folder)),
  };
}

/** The folder of the user's settings, skills, plugins and transcripts. */
export const userDir = ({ configDir, home }: SetupOptions): string => configDir ?? path.join(home, '.claude');

/** The file in which Claude Code keeps folder trust and the user's MCP servers. */
export const stateFile = ({ configDir, home }: SetupOptions): string => path.join(configDir ?? home, '.claude.json');

/** The name under which a folder's transcripts and memory are kept. */
export const filedAs = (folder: string): string => folder.replace(/[^a-zA-Z0-9]/g, '-');

/** A folder and those above it, nearest first. */
export function ancestorsOf(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

export const gitRootOf = (folder: string, files: Files): string | undefined =>
  ancestorsOf(folder).find((candidate) => files.kind(path.join(candidate, '.git')));

/** Whether settings of this scope lie in the project, and so may come with a checkout. */
export const isProjectScope = (scope: Scope): boolean => scope === 'project' || scope === 'local';

/** Resolves a path as settings write it: from `~`, or from the start folder. */
export const resolveWritten = (written: string, { project, home }: SetupOptions): string =>
  path.resolve(project, expandHome(written, home));
