// A plugin's `plugin.json`, and the marketplace that lists it.
import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { type Fault, faultUntil, syntaxFault } from './faults.js';
import { parseJson } from './json.js';
import { parseOnce, readSource, readSourceData } from './reading.js';
import { anything, depending, faultsIn, listOf, recordOf, type Schema, until, url, valueThat } from './schema.js';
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

const textLike = (expected: string, pattern: RegExp): Schema =>
  valueThat(expected, (value) => typeof value === 'string' && pattern.test(value));

const relativePath = textLike('a path that starts with "./"', /^\.\//);
const oneOrMore = (item: Schema): Schema => depending(({ value }) => (Array.isArray(value) ? listOf(item) : item));
const pathsOrObjects = oneOrMore(depending(({ value }) => (isObject(value) ? anything : relativePath)));
const forDisplay = (schema: Schema): Schema => until('plugin-display-fields-forgiven', schema);

const MANIFEST: Schema = {
  'name!': textLike('a name without spaces', /^[^ ]+$/),
  version: 'string',
  description: forDisplay('string'),
  author: forDisplay({ 'name!': 'string' }),
  homepage: forDisplay(url),
  repository: forDisplay('string'),
  license: forDisplay('string'),
  keywords: forDisplay(listOf('string')),
  hooks: pathsOrObjects,
  mcpServers: oneOrMore(
    depending(({ value }) => (isObject(value) || URL.canParse(asText(value)) ? anything : relativePath)),
  ),
  commands: pathsOrObjects,
  agents: oneOrMore(textLike('the path of a ".md" file that starts with "./"', /^\.\/.*\.md$/)),
  skills: oneOrMore(
    depending(({ value }) => (value === '.' ? until('plugin-skills-may-be-dot', relativePath) : relativePath)),
  ),
  userConfig: recordOf({
    'type!': 'string',
    'title!': 'string',
    'description!': 'string',
    options: (at) => [
      faultUntil('plugin-option-may-list-values', { at, reason: 'this release does not know "options"' }),
    ],
  }),
};

/** What makes a release give up a whole plugin. One without a manifest loads. */
export function manifestFaults(folder: string, files: Files): Fault[] {
  const file = manifestFile(folder);
  const parsed = parsePluginFile(file, files);
  if (!parsed) return [];
  const { tree, error } = parsed;
  if (error) return [syntaxFault(tree, error)];
  const mark = { at: tree, reason: 'it starts with a byte order mark' };
  const hasMark = files.read(file)?.startsWith('\uFEFF');
  return [...(hasMark ? [faultUntil('plugin-manifest-may-follow-bom', mark)] : []), ...faultsIn(tree, MANIFEST)];
}
