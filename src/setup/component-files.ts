// Where the files of skills and agents lie.

import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { ancestorsOf, userDir } from './locations.js';
import { manifestEntries } from './plugin-manifest.js';
import type { Plugin } from './plugins.js';
import { listSources } from './reading.js';
import type { Repository } from './repository.js';
import type { SetupOptions } from './types.js';

const MAX_FOLDER_DEPTH = 3;

/** A folder that may hold `skills`, `commands` and `agents`. */
interface Shelf {
  readonly folder: string;
  readonly inRepository: boolean;
  readonly plugin?: Plugin;
}

/** The project's, nearest first; then the user's; then those of plugins. */
function shelvesOf(plugins: readonly Plugin[], repository: Repository | undefined, options: SetupOptions): Shelf[] {
  const above = ancestorsOf(options.project);
  const inProject = above
    .slice(0, above.indexOf(repository?.top ?? options.project) + 1)
    .map((folder) => path.join(folder, '.claude'))
    .filter((folder) => folder !== userDir(options));
  return [
    ...inProject.map((folder) => ({ folder, inRepository: true })),
    { folder: userDir(options), inRepository: false },
    ...plugins.flatMap((plugin) => (plugin.folder ? { folder: plugin.folder, inRepository: false, plugin } : [])),
  ];
}

const markdownIn = (folder: string, files: Files, depth = 1): string[] =>
  listSources(folder, files).flatMap((name) => {
    const entry = path.join(folder, name);
    if (name.endsWith('.md')) return entry;
    return depth < MAX_FOLDER_DEPTH && !files.linkTarget(entry) ? markdownIn(entry, files, depth + 1) : [];
  });

/** A skill's or an agent's file. `name` is the one that its path gives it. */
export interface Entry extends Shelf {
  readonly kind: 'skill' | 'agent';
  readonly name: string;
  readonly file: string;
}

/** A plugin's manifest can name other places. Those add to `skills`, and replace the other two folders. */
function placesOf(key: 'skills' | 'commands' | 'agents', { folder, plugin }: Shelf, files: Files): string[] {
  const named = plugin ? manifestEntries(folder, key, files).filter((entry) => typeof entry === 'string') : [];
  return named.length > 0 && key !== 'skills' ? named : [...new Set([path.join(folder, key), ...named])];
}

function entriesOn(shelf: Shelf, files: Files): Entry[] {
  const entry = (kind: Entry['kind'], file: string, name: string): Entry => ({ ...shelf, kind, file, name });
  const skillsIn = (place: string): Entry[] =>
    listSources(place, files).map((name) => entry('skill', path.join(place, name, 'SKILL.md'), name));
  const pagesAt = (place: string): string[] => (place.endsWith('.md') ? [place] : markdownIn(place, files));
  const commandName = (file: string, place: string): string =>
    (path.relative(place, file) || path.basename(file)).slice(0, -'.md'.length).replaceAll('/', ':');
  return [
    ...placesOf('skills', shelf, files).flatMap(skillsIn),
    ...placesOf('commands', shelf, files).flatMap((place) =>
      pagesAt(place).map((file) => entry('skill', file, commandName(file, place))),
    ),
    ...placesOf('agents', shelf, files)
      .flatMap(pagesAt)
      .map((file) => entry('agent', file, '')),
  ];
}

/** The user's skill hides a project's of the same name, while a project's agent hides the user's. */
const yields = ({ kind, inRepository }: Entry): number => Number(inRepository === (kind === 'skill'));

/** Of two with one name, the first counts. */
export const findEntries = (
  plugins: readonly Plugin[],
  repository: Repository | undefined,
  options: SetupOptions,
  files: Files,
): Entry[] =>
  shelvesOf(plugins, repository, options)
    .flatMap((shelf) => entriesOn(shelf, files))
    .sort((a, b) => yields(a) - yields(b));
