import type { Files } from '../support/files.js';
import { followLinks } from '../support/links.js';
import path from '../support/paths.js';
import type { ChangeId } from '../versions/behaviour.js';
import { type Document, extensionFaults, readSince } from './document.js';
import { faultSince } from './faults.js';
import { readHooks } from './hooks.js';
import { parseJson } from './json.js';
import { ancestorsOf, userDir } from './locations.js';
import { manifestEntries, manifestFile, type Plugin } from './plugins.js';
import { parseOnce, readSource } from './reading.js';
import { nodeAt, type ParsedFile } from './tree.js';
import type { SetupOptions } from './types.js';

const parsedHooks = parseOnce<ParsedFile>();

const usualFile = (folder: string): string => path.join(folder, 'hooks', 'hooks.json');

/** The changes from which a file of a plugin is not loaded, each with its reason. */
function* lapsesOf(file: string, folder: string, plugin: Plugin, files: Files): Generator<[ChangeId, string]> {
  const { fallback, marketplace = folder } = plugin;
  const real = (written: string): string => followLinks(written, path, files.linkTarget).at(-1) ?? written;
  const leaves = (written: string): boolean => !ancestorsOf(real(written)).includes(real(marketplace));
  if (fallback === 'other-project')
    yield ['plugin-installs-stay-in-their-project', 'it is installed for another project'];
  if (fallback === 'fetched-marketplace') yield ['plugins-need-install', 'the plugin is enabled but not installed'];
  if (leaves(folder)) yield ['plugin-folder-stays-in-marketplace', "a link leads out of the plugin's marketplace"];
  else if (!plugin.keptBy && leaves(file))
    yield [
      file === usualFile(folder) ? 'plugin-hooks-file-stays-inside' : 'plugin-links-stay-inside',
      'a link leads out of the plugin',
    ];
}

/** A plugin's files that hold hooks: `hooks/hooks.json`, and its manifest or the files that this names. */
export function pluginDocuments(plugin: Plugin, options: SetupOptions, files: Files): Document[] {
  const { id, folder, keptBy } = plugin;
  if (folder === undefined) return [];
  const named = manifestEntries(folder, 'hooks', files).map((entry) =>
    typeof entry === 'string' ? entry : manifestFile(folder),
  );
  const env = {
    CLAUDE_PLUGIN_ROOT: folder,
    CLAUDE_PLUGIN_DATA: path.join(userDir(options), 'plugins', 'data', id.replace(/[^\w-]/g, '-')),
  };
  return [...new Set([usualFile(folder), ...named])].flatMap((file): Document[] => {
    const text = readSource(file, files);
    if (text === undefined) return [];
    const parsed = parsedHooks(file, text, () => parseJson(text, 'plugin', file));
    const { tree } = parsed;
    const lapses = [...lapsesOf(file, folder, plugin, files)];
    const document: Document = {
      scope: 'plugin',
      file,
      tree,
      rules: [],
      hooks: readHooks(nodeAt(tree, 'hooks'), { root: options.project, env, plugin: id }, options, files),
      faults: [
        ...lapses.map(([change, reason]) => faultSince(change, { at: tree, reason })),
        ...extensionFaults(parsed, 'invalid-plugin-hook-skipped'),
      ],
      plugin: id,
      inRepository: keptBy === 'project',
    };
    return [keptBy ? readSince('plugins-in-skills-folder')(document) : document];
  });
}
