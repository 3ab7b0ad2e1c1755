// Which plugins a session has, and where each lies.
import { InputError } from '../support/errors.js';
import type { Files } from '../support/files.js';
import { realPathOf } from '../support/links.js';
import path from '../support/paths.js';
import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import { ancestorsOf, pluginsDir, resolveWritten, userDir } from './locations.js';
import { mergedSetting, nodesFor } from './merge.js';
import {
  type Listing,
  listingsIn,
  manifestFile,
  manifestValue,
  marketplaceFile,
  parsePluginFile,
} from './plugin-manifest.js';
import { listSources, readSourceData, requireAccess } from './reading.js';
import { repositoryOf } from './repository.js';
import { asList, keysOf, membersOf, type Node, valueAt } from './tree.js';
import type { SetupOptions } from './types.js';

export interface Plugin extends Pick<Listing, 'hooksEntry'> {
  /** `name@marketplace`. */
  readonly id: string;
  readonly name: string;
  /**
   * Why it is on: settings enable it, it lies in the user's or the project's skills folder, `--plugin-dir` names it,
   * or the project is where it is written.
   */
  readonly kind: 'enabled' | 'user-skills' | 'project-skills' | 'flag' | 'own';
  /** Absent when it is not installed on this machine. */
  readonly folder?: string;
  /** The marketplace's folder, for a plugin that is read in place. */
  readonly marketplace?: string;
  /** Set when `folder` is not an install for this project, and only older releases fall back on it. */
  readonly fallback?: 'other-project' | 'fetched-marketplace';
  /** Set when only the releases with this change look where it lies. */
  readonly foundSince?: ChangeId;
  readonly isOffByDefault?: boolean;
}

type Location = Pick<Plugin, 'fallback' | 'marketplace' | 'hooksEntry'> & { readonly folder: string };

/** Those for this project first, then the user's, then those for other projects. */
function installsOf(id: string, options: SetupOptions, files: Files): Location[] {
  const record = readSourceData(path.join(pluginsDir(options), 'installed_plugins.json'), files);
  const projects = [...ancestorsOf(options.project), repositoryOf(options.project, files)?.root, undefined];
  const rank = (install: unknown): number => {
    const project = valueAt(install, 'projectPath');
    const position = projects.indexOf(typeof project === 'string' ? path.resolve(project) : undefined);
    return position < 0 ? projects.length : position;
  };
  return asList(valueAt(record, 'plugins', id))
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((install): Location | [] => {
      const folder = valueAt(install, 'installPath');
      if (typeof folder !== 'string') return [];
      return { folder: path.resolve(folder), fallback: rank(install) < projects.length ? undefined : 'other-project' };
    });
}

/** Where a plugin lies inside its marketplace, if it does. */
function inMarketplace(id: string, settings: readonly Node[], options: SetupOptions, files: Files): Location[] {
  const [name, marketplace = ''] = id.split('@');
  const known = valueAt(readSourceData(path.join(pluginsDir(options), 'known_marketplaces.json'), files), marketplace);
  const declared = valueAt(mergedSetting(settings, 'extraKnownMarketplaces')?.value, marketplace);
  const location = valueAt(known, 'installLocation') ?? valueAt(declared, 'source', 'path');
  if (typeof location !== 'string') return [];
  const isFetched = ['github', 'git', 'url'].includes(valueAt(known, 'source', 'source') as string);
  return listingsIn(resolveWritten(location, options), files)
    .filter((listing) => listing.name === name)
    .map((listing) => ({ ...listing, fallback: isFetched ? 'fetched-marketplace' : undefined }));
}

function isFolder(folder: string, files: Files): boolean {
  requireAccess(folder, files);
  return files.kind(folder) === 'directory';
}

const nameIn = (id: string): string => id.split('@')[0] ?? id;

/** The plugins that any settings file turns on. */
function enabledPlugins(settings: readonly Node[], options: SetupOptions, files: Files): Plugin[] {
  const ids = nodesFor(settings, 'enabledPlugins')
    .flatMap(membersOf)
    .flatMap(([id, { value }]) => (value ? id : []));
  const isThere = ({ folder }: Location): boolean => isFolder(folder, files);
  return [...new Set(ids)].map((id) => {
    const installed = installsOf(id, options, files).find(isThere);
    const listed = inMarketplace(id, settings, options, files).find(isThere);
    const location =
      installed && (!installed.fallback || !listed) ? { ...listed, marketplace: undefined, ...installed } : listed;
    return { ...location, id, name: nameIn(id), kind: 'enabled' };
  });
}

const hasManifest = (folder: string, files: Files): boolean => files.kind(manifestFile(folder)) !== undefined;

const pluginsBelow = (parent: string, files: Files): string[] =>
  listSources(parent, files)
    .map((name) => path.join(parent, name))
    .filter((folder) => manifestValue(folder, 'name', files) !== undefined);

/** A plugin that comes from no marketplace. `source` stands for one in its id. */
function pluginIn(folder: string, kind: Plugin['kind'], source: string, files: Files): Plugin {
  const written = manifestValue(folder, 'name', files);
  const name = typeof written === 'string' ? written : path.basename(folder);
  const isOffByDefault = manifestValue(folder, 'defaultEnabled', files) === false;
  return { id: `${name}@${source}`, name, kind, folder, isOffByDefault };
}

function inSkillsFolders(options: SetupOptions, files: Files): Plugin[] {
  const inSkillsOf = (parent: string, kind: Plugin['kind']): Plugin[] =>
    pluginsBelow(path.join(parent, 'skills'), files).map((folder) => ({
      ...pluginIn(folder, kind, 'skills-dir', files),
      foundSince: 'plugins-in-skills-folder',
    }));
  const own = path.join(options.project, '.claude');
  return [
    ...inSkillsOf(userDir(options), 'user-skills'),
    ...(own === userDir(options) ? [] : inSkillsOf(own, 'project-skills')),
  ];
}

function flaggedPlugins(written: string, options: SetupOptions, files: Files): Plugin[] {
  const folder = resolveWritten(written, options);
  if (!isFolder(folder, files))
    throw new InputError(`--plugin-dir: there is no folder ${folder}${folder.endsWith('.zip') ? '. Unpack it.' : ''}`);
  const children = hasManifest(folder, files) ? [] : pluginsBelow(folder, files);
  if (children.length === 0) return [pluginIn(folder, 'flag', 'inline', files)];
  return children.map((child) => ({
    ...pluginIn(child, 'flag', 'inline', files),
    foundSince: 'plugin-dir-may-hold-several',
  }));
}

/** The plugins that the project itself publishes, as those who install them get them. */
function ownPlugins({ project }: SetupOptions, files: Files): Plugin[] {
  const { error } = parsePluginFile(marketplaceFile(project), files) ?? {};
  if (error) throw new InputError(`${marketplaceFile(project)}:${error.line}: ${error.reason}`);
  // The checkout may be a stranger's, and a plugin's folder is shown to its hooks.
  const isInProject = (folder: string): boolean =>
    ancestorsOf(realPathOf(folder, files)).includes(realPathOf(project, files));
  const listed = listingsIn(project, files)
    .filter(({ folder }) => isInProject(folder) && isFolder(folder, files))
    .map((listing): Plugin => ({ ...listing, kind: 'own' }));
  const isUnlisted = hasManifest(project, files) && !listed.some(({ folder }) => folder === project);
  return isUnlisted ? [pluginIn(project, 'own', 'inline', files), ...listed] : listed;
}

export function findPlugins(settings: readonly Node[], options: SetupOptions, files: Files): Plugin[] {
  const { pluginDirs = [] } = options;
  const managed = settings.filter(({ origin }) => origin.scope === 'managed');
  const decidedByPolicy = keysOf(mergedSetting(managed, 'enabledPlugins')?.value).map(nameIn);
  // A working copy takes the place of an install of the same name, unless managed settings name that.
  const local =
    pluginDirs.length === 0
      ? ownPlugins(options, files)
      : pluginDirs
          .flatMap((folder) => flaggedPlugins(folder, options, files))
          .filter(({ name }) => !decidedByPolicy.includes(name));
  const kept = inSkillsFolders(options, files);
  const enabled = enabledPlugins(settings, options, files).filter(({ id }) => !kept.some((other) => other.id === id));
  return [...[...enabled, ...kept].filter(({ name }) => !local.some((other) => other.name === name)), ...local];
}

/** Whether a release turns a plugin on. `switches` is the value of `enabledPlugins`. */
export function isEnabled({ id, kind, isOffByDefault }: Plugin, switches: unknown, behaviour: Behaviour): boolean {
  const isSwitchedOn = valueAt(switches, id);
  if (kind === 'own' || isSwitchedOn) return true;
  if (kind !== 'flag') return kind !== 'enabled' && isSwitchedOn === undefined;
  if (isSwitchedOn === false) return !behaviour.has('plugin-dir-obeys-settings');
  return !(isOffByDefault && behaviour.has('plugin-may-be-off-by-default'));
}
