import os from 'node:os';
import type { Scope } from '../model/source.js';
import type { Files } from '../support/files.js';
import { expandHome } from '../support/home.js';
import path from '../support/paths.js';
import type { ManagedSource } from './managed-sources.js';
import { asText } from './tree.js';
import type { SetupOptions } from './types.js';

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

const PROVIDER_SWITCH = /^CLAUDE_CODE_USE_(?:BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)$/;
const SWITCHED_ON = /^(?:1|true|yes|on)$/i;
const OWN_API = /^(?:https:\/\/api\.anthropic\.com(?:\/|$)|$)/;

/** Whether an environment sends sessions to another API than Anthropic's, which then get no server-managed settings. */
export const usesOtherProvider = (env: Readonly<Record<string, unknown>>): boolean =>
  !OWN_API.test(asText(env.ANTHROPIC_BASE_URL ?? '')) ||
  Object.keys(env).some((name) => PROVIDER_SWITCH.test(name) && SWITCHED_ON.test(asText(env[name] ?? '')));

/** A given `managedDir` stands for all of the device's policy, and a given `home` for all of the user's. */
function managedSourcesOf(given: Partial<SetupOptions>, env: NodeJS.ProcessEnv): ManagedSource[] {
  const isThisDevice = !given.managedDir && (given.platform ?? process.platform) === process.platform;
  const sources: ManagedSource[] = usesOtherProvider(env) ? [] : ['server'];
  if (isThisDevice) sources.push('device');
  if (isThisDevice && given.home === undefined) sources.push('user-registry');
  return sources;
}

/** Fills in this machine's locations. A given `home` is another person's, so this environment does not apply to it. */
export function defaultOptions(given: Partial<SetupOptions>, ownEnv: NodeJS.ProcessEnv = process.env): SetupOptions {
  const { settings, allowedTools, disallowedTools, addDirs, mode, platform = process.platform } = given;
  const env = given.home === undefined ? ownEnv : {};
  const home = path.resolve(given.home ?? ((platform === 'win32' ? env.USERPROFILE : env.HOME) || os.homedir()));
  const absolute = (folder?: string): string | undefined => (folder ? path.resolve(folder) : undefined);
  return {
    ...{ settings, allowedTools, disallowedTools, addDirs, mode, platform, home },
    project: path.resolve(given.project ?? '.'),
    managedDir: absolute(given.managedDir) ?? MANAGED_DIRS[platform] ?? '/etc/claude-code',
    managedSources: given.managedSources ?? managedSourcesOf(given, env),
    configDir: absolute(given.configDir ?? env.CLAUDE_CONFIG_DIR),
    pluginCacheDir: absolute(given.pluginCacheDir ?? expandHome(env.CLAUDE_CODE_PLUGIN_CACHE_DIR ?? '', home)),
    pluginDirs: given.pluginDirs?.map((folder) => path.resolve(folder)),
  };
}

/** The folder of the user's settings, skills, plugins and transcripts. */
export const userDir = ({ configDir, home }: SetupOptions): string => configDir ?? path.join(home, '.claude');

/** The folder of installed plugins, their data and their marketplaces. */
export const pluginsDir = (options: SetupOptions): string =>
  options.pluginCacheDir ?? path.join(userDir(options), 'plugins');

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
