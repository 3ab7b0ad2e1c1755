// A plugin's `plugin.json`, and the marketplace that lists it.
import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { type Fault, syntaxFault } from './faults.js';
import { parseJson } from './json.js';
import { parseOnce, readSource, readSourceData } from './reading.js';
import { asList, asText, isObject, type Node, nodeAt, type ParsedFile, valueAt } from './tree.js';

export const manifestFile = (folder: string): string => path.join(folder, '.claude-plugin', 'plugin.json');
export const marketplaceFile = (folder: string): string => path.join(folder, '.claude-plugin', 'marketplace.json');

const parsedFiles = parseOnce<ParsedFile>();

/** Undefined when the plugin has no such file. */
export function parsePluginFile(file: string, files: Files): ParsedFile | undefined {
  const text = readSource(file, files);
  return text === undefined ? undefined : parsedFiles(file, text, () => parseJson(text, 'plugin', file));
}

export const manifestValue = (folder: string, key: string, files: Files): unknown =>
  valueAt(parsePluginFile(manifestFile(folder), files)?.tree.value, key);

/** What a key of the manifest holds: paths, made absolute, and objects that are written in place. */
export const manifestEntries = (folder: string, key: string, files: Files): unknown[] =>
  asList(manifestValue(folder, key, files)).map((entry) =>
    typeof entry === 'string' ? path.resolve(folder, entry) : entry,
  );

/** A plugin that lies inside its marketplace. */
export interface Listing {
  readonly id: string;
  readonly name: string;
  readonly folder: string;
  readonly marketplace: string;
  /** Its entry in the marketplace, when that has hooks of its own. */
  readonly hooksEntry?: Node;
}

export function listingsIn(marketplace: string, files: Files): Listing[] {
  const catalogue = readSourceData(marketplaceFile(marketplace), files);
  const entryAt = (i: number): Node | undefined =>
    nodeAt(parsePluginFile(marketplaceFile(marketplace), files)?.tree, 'plugins')?.children.get(i);
  const pluginRoot = valueAt(catalogue, 'metadata', 'pluginRoot');
  return asList(valueAt(catalogue, 'plugins')).flatMap((entry, i): Listing | [] => {
    const [name, source, hooks] = ['name', 'source', 'hooks'].map((key) => valueAt(entry, key));
    if (typeof name !== 'string' || typeof source !== 'string') return [];
    const isBareName = typeof pluginRoot === 'string' && !/^\.|\//.test(source);
    return {
      id: `${name}@${asText(valueAt(catalogue, 'name') ?? 'inline')}`,
      name,
      folder: path.resolve(marketplace, isBareName ? pluginRoot : '.', source),
      marketplace,
      hooksEntry: isObject(hooks) ? entryAt(i) : undefined,
    };
  });
}

/** What makes a release give up a whole plugin. One without a manifest loads. */
export function manifestFaults(folder: string, files: Files): Fault[] {
  const parsed = parsePluginFile(manifestFile(folder), files);
  return parsed?.error ? [syntaxFault(parsed.tree, parsed.error)] : [];
}
