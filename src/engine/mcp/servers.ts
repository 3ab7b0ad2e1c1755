// Which MCP servers a release starts.
import { hasVariable, inToolName } from '../../setup/mcp-servers.js';
import { pluginsOnlyLock } from '../../setup/switches.js';
import type { McpServer, Setting } from '../../setup/types.js';
import type { Context } from '../types.js';
import { findDenial, findOmission } from './lists.js';

function findRejection({ name, source }: McpServer, { policy }: Context): Setting | undefined {
  const setting = source === 'project' ? policy.setting('disabledMcpjsonServers') : undefined;
  const names = [setting?.value ?? []].flat();
  return names.some((other) => inToolName(String(other)) === inToolName(name)) ? setting : undefined;
}

/** What shuts out a server for where it is configured. */
function findExclusion({ source }: McpServer, { setup, policy, behaviour }: Context): Setting | undefined {
  if (source === 'managed' || source === 'unknown') return undefined;
  const file = setup.managedMcpFile;
  if (file && (file.isValid || behaviour.has('broken-managed-mcp-file-excludes-others'))) return file.entry;
  if (source === 'plugin') return undefined;
  const lock = pluginsOnlyLock('mcp', policy.settingInEachScope('strictPluginOnlyCustomization'));
  return lock && behaviour.has('plugin-only-customization') ? lock : undefined;
}

/** What an administrator wrote out in full needs no second approval. */
function skipsAllowList({ source, command = [], url = '', hasVariablesInEnv }: McpServer, context: Context): boolean {
  if (source !== 'managed' || [...command, url].some(hasVariable)) return false;
  return context.behaviour.has(
    hasVariablesInEnv ? 'managed-stdio-servers-skip-allow-list' : 'managed-servers-skip-allow-list',
  );
}

function findUnapproved(server: McpServer, context: Context): Setting | undefined {
  const omission = findOmission(server, context);
  return omission && !skipsAllowList(server, context) ? omission : undefined;
}

/** The setting that keeps a server from starting. `name` is the one that its tools carry. */
export function findServerBlock(name: string, context: Context): Setting | undefined {
  const server = context.setup.mcpServers.get(name) ?? { name, source: 'unknown' };
  const block = findExclusion(server, context) ?? findRejection(server, context);
  if (block) return block;
  const listed = findDenial(server, context) ?? findUnapproved(server, context);
  const isExempt = listed && server.source === 'unknown' && !context.behaviour.has('mcp-config-obeys-managed-lists');
  return isExempt ? undefined : listed;
}
