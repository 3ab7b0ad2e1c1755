// The values over which a release gives up a settings file, where a plain type does not say enough.
import { MODES } from '../model/call.js';
import type { ChangeId } from '../versions/behaviour.js';
import type { Fault } from './faults.js';
import { isPlainName } from './mcp-servers.js';
import {
  anything,
  both,
  depending,
  faultsIn,
  listOf,
  numberThat,
  recordOf,
  type Schema,
  since,
  until,
  url,
  valueThat,
  widened,
} from './schema.js';
import { listedTypeFaults } from './setting-types.js';
import { isObject, membersOf, type Node, nodeAt, textAt } from './tree.js';

const strings = listOf('string');
const command: Schema = { 'type!': ['command'], 'command!': 'string' };

const PLUGIN_SOURCES = ['github', 'url', 'git-subdir', 'npm', 'pip', 'archive', 'command'];
const MARKETPLACE_FIELDS = new Map<string | undefined, Schema>([
  ['github', { 'repo!': 'string' }],
  ['git', { 'url!': 'string' }],
  ['url', { 'url!': url }],
  ['directory', { 'path!': 'string' }],
  ['file', { 'path!': 'string' }],
  ['settings', { 'plugins!': listOf({ source: { source: PLUGIN_SOURCES } }) }],
]);
const SOURCES = ['github', 'git', 'url', 'directory', 'file', 'npm', 'hostPattern', 'pathPattern'];
const sourceKind = widened('inline-marketplaces', SOURCES, [...SOURCES, 'settings', 'skills-dir']);
const source = both(
  { 'source!': anything },
  depending((node) => MARKETPLACE_FIELDS.get(textAt(node, 'source')) ?? anything),
);

/** An unknown kind of source is never forgiven; other slips are, in time. */
const marketplaces: Schema = (node) => [
  ...until('invalid-marketplace-skipped', recordOf({ 'source!': source }))(node),
  ...membersOf(node)
    .flatMap(([, entry]) => nodeAt(entry, 'source', 'source') ?? [])
    .flatMap(sourceKind),
];

const mcpServerEntry = both(
  { serverName: valueThat('letters, digits, "-" and "_"', isPlainName), serverCommand: strings, serverUrl: 'string' },
  valueThat(
    'an object with one of "serverName", "serverCommand" and "serverUrl"',
    (value) => ['serverName', 'serverCommand', 'serverUrl'].filter((key) => key in (value as object)).length === 1,
  ),
);
const mcpServerList = until('invalid-mcp-list-entry-skipped', listOf(mcpServerEntry));

/** A schema that from a change on lets one more kind of value pass. */
const alsoTakes = (change: ChangeId, isTaken: (value: unknown) => boolean, schema: Schema): Schema =>
  depending(({ value }) => (isTaken(value) ? until(change, schema) : schema));

const mcpApprovals = alsoTakes('mcp-approval-may-be-string', (value) => typeof value === 'string', strings);

/** The members of a value that should be an object. Whether it is one is among the listed types. */
const within = (members: Schema): Schema => depending(({ value }) => (isObject(value) ? members : anything));

const THEME = /^(?:auto|(?:dark|light)(?:-daltonized|-ansi)?|custom:.*)$/;

const IRREGULAR: Schema = {
  permissions: within({ defaultMode: widened('manual-names-default-mode', MODES, [...MODES, 'manual']) }),
  sandbox: within({ ignoreViolations: recordOf(strings), ripgrep: within({ 'command!': 'string' }) }),
  autoMode: within({ deny: until('auto-mode-soft-deny-checked', strings) }),
  autoUpdatesChannel: widened('rc-update-channel', ['latest', 'stable'], ['latest', 'stable', 'rc']),
  enabledPlugins: recordOf(
    valueThat('true, false or a list', (value) => typeof value === 'boolean' || Array.isArray(value)),
  ),
  fileSuggestion: command,
  modelOverrides: recordOf('string'),
  spinnerVerbs: { 'mode!': ['append', 'replace'], 'verbs!': strings },
  statusLine: command,
  $schema: widened('any-schema-url-accepted', ['https://json.schemastore.org/claude-code-settings.json'], 'string'),
  attribution: alsoTakes('attribution-may-be-false', (value) => typeof value === 'boolean', {}),
  cleanupPeriodDays: both(
    numberThat('a whole number of days', (days) => Number.isInteger(days) && days >= 0),
    since(
      'zero-cleanup-period-voids-file',
      numberThat('at least 1', (days) => days > 0),
    ),
  ),
  extraKnownMarketplaces: marketplaces,
  forceLoginMethod: until('any-login-method-accepted', ['claudeai', 'console']),
  forceLoginOrgUUID: alsoTakes('several-login-organizations', Array.isArray, 'string'),
  skillOverrides: since('skill-overrides-checked', recordOf(['on', 'name-only', 'user-invocable-only', 'off'])),
  allowedMcpServers: mcpServerList,
  deniedMcpServers: mcpServerList,
  enabledMcpjsonServers: mcpApprovals,
  disabledMcpjsonServers: mcpApprovals,
  theme: since(
    'unknown-preference-voids-file',
    valueThat('a known theme', (value) => typeof value === 'string' && THEME.test(value)),
  ),
};

/** Keys that are named neither here nor in the list are accepted. */
export const settingsFaults = (settings: Node): Fault[] => [
  ...listedTypeFaults(settings),
  ...faultsIn(settings, IRREGULAR),
];
