// A plugin's hooks, and what keeps a release from loading them.
import type { Files } from '../support/files.js';
import { realPathOf } from '../support/links.js';
import path from '../support/paths.js';
import type { ChangeId } from '../versions/behaviour.js';
import { type Document, extensionFaults, readSince, withFaults } from './document.js';
import { type Fault, faultSince } from './faults.js';
import { readHooks } from './hooks.js';
import { ancestorsOf, pluginsDir } from './locations.js';
import { manifestEntries, manifestFaults, manifestFile, parsePluginFile } from './plugin-manifest.js';
import type { Plugin } from './plugins.js';
import { itemsOf, type Node, nodeAt, type ParsedFile, textAt } from './tree.js';
import type { SetupOptions } from './types.js';

const usualFile = (folder: string): string => path.join(folder, 'hooks', 'hooks.json');

/** The changes from which a file of a plugin is not loaded, each with its reason. */
function* lapsesOf(file: string, folder: string, plugin: Plugin, files: Files): Generator<[ChangeId, string]> {
  const { kind, fallback, marketplace = folder } = plugin;
  const leaves = (written: string): boolean =>
    !ancestorsOf(realPathOf(written, files)).includes(realPathOf(marketplace, files));
  if (fallback === 'other-project')
    yield ['plugin-installs-stay-in-their-project', 'it is installed for another project'];
  if (fallback === 'fetched-marketplace') yield ['plugins-need-install', 'the plugin is enabled but not installed'];
  if (leaves(folder)) yield ['plugin-folder-stays-in-marketplace', "a link leads out of the plugin's marketplace"];
  else if (kind === 'enabled' && file !== plugin.hooksEntry?.origin.file && leaves(file))
    yield [
      file === usualFile(folder) ? 'plugin-hooks-file-stays-inside' : 'plugin-links-stay-inside',
      'a link leads out of the plugin',
    ];
}

/** The objects whose `hooks` count: `hooks/hooks.json`, what the manifest names, and the marketplace's entry. */
function hookHolders({ hooksEntry }: Plugin, folder: string, files: Files): ParsedFile[] {
  const named = manifestEntries(folder, 'hooks', files).map((entry) =>
    typeof entry === 'string' ? entry : manifestFile(folder),
  );
  const own = [...new Set([usualFile(folder), ...named])].flatMap((file) => parsePluginFile(file, files) ?? []);
  return hooksEntry ? [...own, { tree: hooksEntry }] : own;
}

export function pluginDocuments(plugin: Plugin, options: SetupOptions, files: Files): Document[] {
  const { id, folder, kind, hooksEntry } = plugin;
  if (folder === undefined) return [];
  const env = {
    CLAUDE_PLUGIN_ROOT: folder,
    CLAUDE_PLUGIN_DATA: path.join(pluginsDir(options), 'data', id.replace(/[^\w-]/g, '-')),
  };
  return hookHolders(plugin, folder, files).map((parsed): Document => {
    const { tree } = parsed;
    const { file } = tree.origin;
    const lapses = [...lapsesOf(file, folder, plugin, files)];
    const hooks = readHooks(nodeAt(tree, 'hooks'), { root: options.project, env, plugin: id }, options, files);
    return {
      scope: 'plugin',
      file,
      tree,
      rules: [],
      // The marketplace's entry replaces the plugin's hooks on each event that it names.
      hooks: hooks.filter(({ event }) => tree === hooksEntry || !nodeAt(hooksEntry, 'hooks', event)),
      faults: [
        ...lapses.map(([change, reason]) => faultSince(change, { at: tree, reason })),
        ...extensionFaults(parsed, 'invalid-plugin-hook-skipped'),
      ],
      plugin,
      inRepository: kind === 'project-skills',
    };
  });
}

/** An install brings what a plugin depends on, so only a plugin that is loaded from its folder can lack it. */
function missingDependencies(manifest: Node | undefined, all: readonly Plugin[]): Fault[] {
  return itemsOf(nodeAt(manifest, 'dependencies')).flatMap((at) => {
    const [name] = (textAt(at) ?? textAt(at, 'name') ?? '').split('@');
    if (all.some((other) => other.name === name)) return [];
    return faultSince('plugin-needs-its-dependencies', { at, reason: `it needs the plugin ${name}, which is not on` });
  });
}

/** A file of a plugin, with the faults over which a release gives up that whole plugin. */
export function withPluginFaults(document: Document, all: readonly Plugin[], files: Files): Document {
  const { folder, kind, foundSince } = document.plugin ?? {};
  if (folder === undefined) return document;
  const manifest = parsePluginFile(manifestFile(folder), files)?.tree;
  const faulted = withFaults(document, [
    ...manifestFaults(folder, files),
    ...(kind === 'flag' ? missingDependencies(manifest, all) : []),
  ]);
  return foundSince ? readSince(foundSince)(faulted) : faulted;
}
