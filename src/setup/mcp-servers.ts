import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { ancestorsOf, stateFile } from './locations.js';
import { manifestEntries, manifestFile } from './plugin-manifest.js';
import type { Plugin } from './plugins.js';
import { readData, readIfAble } from './reading.js';
import { asText, emptyTree, isObject, keysOf, valueAt } from './tree.js';
import { projectRecord } from './trust.js';
import type { ManagedMcpFile, McpServer, SetupOptions } from './types.js';

/** A server's name as its tools carry it. */
export const inToolName = (server: string): string => server.replace(/[^\w-]/g, '_');

/** Whether the lists of servers take a name on every release. */
export const isPlainName = (name: unknown): boolean => typeof name === 'string' && /^[\w-]+$/.test(name);

export const hasVariable = (text: string): boolean => text.includes('${');

const PLACEHOLDER = /\$\{(\w+)(?::-[^}]*)?\}/g;
const PLACES = { command: 'args', args: 'args', env: 'env', url: 'url', headers: 'headers' } as const;

const placeholdersIn = (definition: unknown): NonNullable<McpServer['placeholders']> =>
  Object.entries(PLACES).flatMap(([key, place]) =>
    [...asText(valueAt(definition, key) ?? '').matchAll(PLACEHOLDER)].map(([, name = '']) => ({ place, name })),
  );

/** A file that defines servers. */
interface Holder {
  readonly source: Exclude<McpServer['source'], 'unknown'>;
  readonly file: string;
  readonly files: Files;
}

/** The first line that has the name as a key. The state file can be megabytes long, so no tree is built. */
function lineOf(name: string, { file, files }: Holder): number {
  const text = readIfAble(file, files) ?? '';
  return text.slice(0, Math.max(text.indexOf(`${JSON.stringify(name)}:`), 0)).split('\n').length;
}

function serversIn(definitions: unknown, holder: Holder, prefix = ''): McpServer[] {
  const { source, file } = holder;
  return keysOf(definitions).map((name) => {
    const [command, args, url, env] = ['command', 'args', 'url', 'env'].map((key) => valueAt(definitions, name, key));
    const placeholders = placeholdersIn(valueAt(definitions, name));
    const line = placeholders.length > 0 ? lineOf(name, holder) : 1;
    const origin = { scope: source, file, line, path: ['mcpServers', name] };
    return {
      name: prefix + name,
      source,
      command: typeof command === 'string' ? [command, ...(Array.isArray(args) ? args.map(asText) : [])] : undefined,
      url: typeof url === 'string' ? url : undefined,
      hasVariablesInEnv: hasVariable(asText(env ?? '')),
      entry: { kind: 'setting', key: `mcpServers.${name}`, value: {}, origin },
      placeholders,
    };
  });
}

function pluginServers({ name, folder }: Plugin, files: Files): McpServer[] {
  if (folder === undefined) return [];
  return [path.join(folder, '.mcp.json'), ...manifestEntries(folder, 'mcpServers', files)].flatMap((entry) => {
    const [file, data] = typeof entry === 'string' ? [entry, readData(entry, files)] : [manifestFile(folder), entry];
    return serversIn(valueAt(data, 'mcpServers') ?? data, { source: 'plugin', file, files }, `plugin:${name}:`);
  });
}

const managedFile = ({ managedDir }: SetupOptions): string => path.join(managedDir, 'managed-mcp.json');

export function findManagedMcpFile(options: SetupOptions, files: Files): ManagedMcpFile | undefined {
  const file = managedFile(options);
  if (!files.kind(file)) return undefined;
  const servers = valueAt(readData(file, files), 'mcpServers');
  const { origin } = emptyTree('managed', file);
  return { entry: { kind: 'setting', key: 'mcpServers', value: keysOf(servers), origin }, isValid: isObject(servers) };
}

/** The configured servers, by the name that their tools carry. Of two with one name, the one that a release starts. */
export function findMcpServers(
  plugins: readonly Plugin[],
  options: SetupOptions,
  files: Files,
): Map<string, McpServer> {
  const heldBy = (source: Holder['source'], file: string, data = readData(file, files)): McpServer[] =>
    serversIn(valueAt(data, 'mcpServers'), { source, file, files });
  const state = readData(stateFile(options), files) ?? {};
  const folders = ancestorsOf(options.project);
  const servers = new Map<string, McpServer>();
  for (const server of [
    ...heldBy('managed', managedFile(options)),
    ...folders.flatMap((folder) => heldBy('user', stateFile(options), projectRecord(state, folder) ?? {})),
    ...folders.flatMap((folder) => heldBy('project', path.join(folder, '.mcp.json'))),
    ...heldBy('user', stateFile(options), state),
    ...plugins.flatMap((plugin) => pluginServers(plugin, files)),
  ])
    if (!servers.has(inToolName(server.name))) servers.set(inToolName(server.name), server);
  return servers;
}
