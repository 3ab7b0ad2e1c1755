// `allowedMcpServers` and `deniedMcpServers`, whose entries go by a server's name, command or URL.

import type { Scope } from '../../model/source.js';
import { hasVariable, isPlainName } from '../../setup/mcp-servers.js';
import { asText, valueAt } from '../../setup/tree.js';
import type { McpServer, Setting } from '../../setup/types.js';
import type { Context } from '../types.js';
import { matchesUrl } from './url-pattern.js';

type List = 'allowedMcpServers' | 'deniedMcpServers';

const VARIABLE = /\$\{(\w+)(?::-([^}$]*))?\}/g;
/** Marks a variable whose value only the user's shell knows. */
const UNKNOWN = '\0';
const EVERY_SCOPE: readonly Scope[] = ['managed', 'cli', 'local', 'project', 'user'];
const OUTSIDE_REPOSITORY: readonly Scope[] = ['managed', 'cli', 'user'];

/** Fills in variables from the `env` of some scopes. One that only other scopes set counts as unset. */
function expand(text: string, scopes: readonly Scope[], { setup, policy }: Context): string {
  return text.replace(VARIABLE, (whole, name: string, fallback?: string) => {
    const settings = policy.settingInEachScope(`env.${name}`);
    const setting = settings.findLast(({ origin }) => scopes.includes(origin.scope));
    if (setting) return asText(setting.value);
    if (name === 'HOME') return setup.options.home;
    return fallback ?? (settings.length > 0 ? whole : UNKNOWN + name);
  });
}

function expandInEntry(text: string, list: List, context: Context): string {
  const { behaviour } = context;
  if (!hasVariable(text) || !behaviour.has('mcp-lists-expand-variables')) return text;
  if (!behaviour.has('mcp-list-variables-are-pinned')) return expand(text, EVERY_SCOPE, context);
  return expand(text, list === 'allowedMcpServers' ? ['managed'] : OUTSIDE_REPOSITORY, context);
}

function expandInServer(text: string, list: List, context: Context): string {
  const { surface, behaviour } = context;
  if (!hasVariable(text)) return text;
  if (!behaviour.has('mcp-lists-expand-variables')) return expand(text, [], context);
  const isPinned =
    list === 'allowedMcpServers' &&
    surface !== 'interactive' &&
    behaviour.has('allowed-mcp-servers-ignore-project-env');
  return expand(text, isPinned ? OUTSIDE_REPOSITORY : EVERY_SCOPE, context);
}

const valuesIn = (setting: Setting, key: string): unknown[] =>
  (Array.isArray(setting.value) ? setting.value : []).flatMap((entry) => [valueAt(entry, key)]).filter(Boolean);

/** Whether each entry of the kind that suits the server covers it. What is not known is taken to let it start. */
function matchesByTarget(setting: Setting, list: List, { command, url }: McpServer, context: Context): boolean[] {
  const { behaviour } = context;
  const denies = list === 'deniedMcpServers';
  const target = command ?? (url && [url]);
  if (!target) return ['serverCommand', 'serverUrl'].flatMap((key) => valuesIn(setting, key)).map(() => !denies);
  const found = target.map((text) => expandInServer(text, list, context));
  return valuesIn(setting, command ? 'serverCommand' : 'serverUrl').map((value) => {
    const wanted = [value].flat().map((text) => expandInEntry(asText(text), list, context));
    const fits = (text: string, i: number): boolean => {
      const other = found[i] as string;
      if (!denies && (text + other).includes(UNKNOWN)) return true;
      return command ? text === other : matchesUrl(text, other, denies, behaviour);
    };
    return wanted.length === found.length && wanted.every(fits);
  });
}

const isNamed = (setting: Setting, { name }: McpServer): boolean => valuesIn(setting, 'serverName').includes(name);

/** Only the deny list takes a name that is no plain word, such as that of a plugin's server. */
const isDeniedByName = (setting: Setting, server: McpServer, { behaviour }: Context): boolean =>
  isNamed(setting, server) && (isPlainName(server.name) || behaviour.has('denied-mcp-names-take-any-text'));

/** The `deniedMcpServers` that covers a server. */
export const findDenial = (server: McpServer, context: Context): Setting | undefined =>
  context.policy
    .settingInEachScope('deniedMcpServers')
    .findLast(
      (setting) =>
        isDeniedByName(setting, server, context) ||
        matchesByTarget(setting, 'deniedMcpServers', server, context).includes(true),
    );

/** The `allowedMcpServers` that leaves a server out. A name counts only where no entry goes by the server's kind. */
export function findOmission(server: McpServer, context: Context): Setting | undefined {
  const { policy } = context;
  const managedOnly = policy
    .settingInEachScope('allowManagedMcpServersOnly')
    .findLast(({ origin }) => origin.scope === 'managed')?.value;
  const settings = policy
    .settingInEachScope('allowedMcpServers')
    .filter(({ origin }) => managedOnly !== true || origin.scope === 'managed');
  const byTarget = settings.flatMap((setting) => matchesByTarget(setting, 'allowedMcpServers', server, context));
  const isAllowed =
    byTarget.length > 0
      ? byTarget.includes(true)
      : isPlainName(server.name) && settings.some((each) => isNamed(each, server));
  return isAllowed ? undefined : settings.at(-1);
}
