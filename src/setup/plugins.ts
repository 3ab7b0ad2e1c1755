import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { ancestorsOf, resolveWritten, userDir } from './locations.js';
import { mergedSetting, nodesFor } from './merge.js';
import { listSources, readSourceData, requireAccess } from './reading.js';
import { repositoryOf } from './repository.js';
import { membersOf, type Node, valueAt } from './tree.js';
import type { SetupOptions } from './types.js';

export interface Plugin {
  /** `name@marketplace`. */
  readonly id: string;
  readonly name: string;
  /** Absent when it is not installed on this machine. */
  readonly folder?: string;
  /** Set when `folder` is not an install for this project, and only older releases fall back on it. */
  readonly fallback?: 'other-project' | 'fetched-marketplace';
  /** The marketplace's folder, for a plugin that is read in place. */
  readonly marketplace?: string;
  /** Set for one that is on by lying in a skills folder: the project's, or the user's. */
  readonly keptBy?: 'project' | 'user';
}

const listed = (data: unknown): unknown[] => (Array.isArray(data) ? data : data === undefined ? [] : [data]);

export const manifestFile = (folder: string): string => path.join(folder, '.claude-plugin', 'plugin.json');

/** What a key of the manifest holds: paths, made absolute, and objects that are written in place. */
export const manifestEntries = (folder: string, key: string, files: Files): unknown[] =>
  listed(valueAt(readSourceData(manifestFile(folder), files), key)).map((entry) =>
    typeof entry === 'string' ? path.resolve(folder, entry) : entry,
  );

type Location = Pick<Plugin, 'fallback' | 'marketplace'> & { readonly folder: string };

/** Those for this project first, then the user's, then those for other projects. */
function installsOf(id: string, options: SetupOptions, files: Files): Location[] {
  const record = readSourceData(path.join(userDir(options), 'plugins', 'installed_plugins.json'), files);
  const projects: unknown[] = [...ancestorsOf(options.project), repositoryOf(options.project, files)?.root, undefined];
  const rank = (install: unknown): number => {
    const position = projects.indexOf(valueAt(install, 'projectPath'));
    return position < 0 ? projects.length : position;
  };
  return listed(valueAt(record, 'plugins', id))
    .toSorted((a, b) => rank(a) - rank(b))
    .flatMap((install): Location | [] => {
      const folder = valueAt(install, 'installPath');
      if (typeof folder !== 'string') return [];
      return rank(install) < projects.length ? { folder } : { folder, fallback: 'other-project' };
    });
}

/** Where a plugin lies inside its marketplace, if it does. */
function inMarketplace(id: string, settings: readonly Node[], options: SetupOptions, files: Files): Location[] {
  const [name, marketplace = ''] = id.split('@');
  const known = valueAt(
    readSourceData(path.join(userDir(options), 'plugins', 'known_marketplaces.json'), files),
    marketplace,
  );
  const declared = valueAt(mergedSetting(settings, 'extraKnownMarketplaces')?.value, marketplace);
  const location = valueAt(known, 'installLocation') ?? valueAt(declared, 'source', 'path');
  if (typeof location !== 'string') return [];
  const root = resolveWritten(location, options);
  const entries = listed(
    valueAt(readSourceData(path.join(root, '.claude-plugin', 'marketplace.json'), files), 'plugins'),
  );
  const source = valueAt(
    entries.find((entry) => valueAt(entry, 'name') === name),
    'source',
  );
  if (typeof source !== 'string') return [];
  const isFetched = ['github', 'git', 'url'].includes(valueAt(known, 'source', 'source') as string);
  return [
    { folder: path.resolve(root, source), marketplace: root, fallback: isFetched ? 'fetched-marketplace' : undefined },
  ];
}

/** The plugins that any settings file turns on. */
function enabledPlugins(settings: readonly Node[], options: SetupOptions, files: Files): Plugin[] {
  const ids = nodesFor(settings, 'enabledPlugins')
    .flatMap(membersOf)
    .flatMap(([id, { value }]) => (value ? id : []));
  function isThere({ folder }: Location): boolean {
    requireAccess(folder, files);
    return files.kind(folder) === 'directory';
  }
  return [...new Set(ids)].map((id) => {
    const installed = installsOf(id, options, files).find(isThere);
    const inPlace =
      installed && !installed.fallback ? undefined : inMarketplace(id, settings, options, files).find(isThere);
    return { id, name: id.split('@')[0] ?? id, ...(inPlace ?? installed) };
  });
}

function keptPlugins(keptBy: Plugin['keptBy'], shelf: string, files: Files): Plugin[] {
  const skills = path.join(shelf, 'skills');
  return listSources(skills, files).flatMap((entry) => {
    const folder = path.join(skills, entry);
    const name = valueAt(readSourceData(manifestFile(folder), files), 'name');
    return typeof name === 'string' ? { id: `${name}@skills-dir`, name, folder, keptBy } : [];
  });
}

export function findPlugins(settings: readonly Node[], options: SetupOptions, files: Files): Plugin[] {
  const own = path.join(options.project, '.claude');
  const kept = [
    ...keptPlugins('user', userDir(options), files),
    ...(own === userDir(options) ? [] : keptPlugins('project', own, files)),
  ];
  return [
    ...enabledPlugins(settings, options, files).filter(({ id }) => !kept.some((other) => other.id === id)),
    ...kept,
  ];
}
