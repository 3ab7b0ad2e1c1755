import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { ancestorsOf, stateFile } from './locations.js';
import { manifestEntries } from './plugin-manifest.js';
import type { Plugin } from './plugins.js';
import { readData } from './reading.js';
import { asText, emptyTree, isObject, keysOf, valueAt } from './tree.js';
import { projectRecord } from './trust.js';
import type { ManagedMcpFile, McpServer, SetupOptions } from './types.js';

/** A server's name as its tools carry it. */
export const inToolName = (server: string): string => server.replace(/[^\w-]/g, '_');

/** Whether the lists of servers take a name on every release. */
export const isPlainName = (name: unknown): boolean => typeof name === 'string' && /^[\w-]+$/.test(name);

export const hasVariable = (text: string): boolean => text.includes('${');

function serversIn(definitions: unknown, source: McpServer['source'], prefix = ''): McpServer[] {
  return keysOf(definitions).map((name) => {
    const [command, args, url, env] = ['command', 'args', 'url', 'env'].map((key) => valueAt(definitions, name, key));
    return {
      name: prefix + name,
      source,
      command: typeof command === 'string' ? [command, ...(Array.isArray(args) ? args.map(asText) : [])] : undefined,
      url: typeof url === 'string' ? url : undefined,
      hasVariablesInEnv: hasVariable(asText(env ?? '')),
    };
  });
}

function pluginServers({ name, folder }: Plugin, files: Files): McpServer[] {
  if (folder === undefined) return [];
  return [path.join(folder, '.mcp.json'), ...manifestEntries(folder, 'mcpServers', files)]
    .map((entry) => (typeof entry === 'string' ? readData(entry, files) : entry))
    .flatMap((data) => serversIn(valueAt(data, 'mcpServers') ?? data, 'plugin', `plugin:${name}:`));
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
  const heldBy = (data: unknown, source: McpServer['source']): McpServer[] =>
    serversIn(valueAt(data, 'mcpServers'), source);
  const state = readData(stateFile(options), files);
  const folders = ancestorsOf(options.project);
  const servers = new Map<string, McpServer>();
  for (const server of [
    ...heldBy(readData(managedFile(options), files), 'managed'),
    ...folders.flatMap((folder) => heldBy(projectRecord(state, folder), 'user')),
    ...folders.flatMap((folder) => heldBy(readData(path.join(folder, '.mcp.json'), files), 'project')),
    ...heldBy(state, 'user'),
    ...plugins.flatMap((plugin) => pluginServers(plugin, files)),
  ])
    if (!servers.has(inToolName(server.name))) servers.set(inToolName(server.name), server);
  return servers;
}
