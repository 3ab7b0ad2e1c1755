// The values over which a release gives up a settings file, where a plain type does not say enough.
import { MODES } from '../model/call.js';
import { isPlainName } from './mcp-servers.js';
import { listedTypes } from './setting-types.js';
import {
  anyObject,
  both,
  each,
  listOf,
  numberThat,
  object,
  oneOf,
  recordOf,
  type Shape,
  shape,
  since,
  string,
  until,
  url,
  widened,
} from './shape.js';
import { isObject, textAt } from './tree.js';

const strings = listOf(string);
const command = object({ type: oneOf('command'), command: string }, ['type', 'command']);

const MARKETPLACE_FIELDS = new Map([
  ['github', object({ repo: string }, ['repo'])],
  ['git', object({ url: string }, ['url'])],
  ['url', object({ url }, ['url'])],
  ['directory', object({ path: string }, ['path'])],
  ['file', object({ path: string }, ['path'])],
]);
const SOURCES = [...MARKETPLACE_FIELDS.keys(), 'npm', 'hostPattern', 'pathPattern'];
const sourceKind = widened('inline-marketplaces', oneOf(...SOURCES), oneOf(...SOURCES, 'settings', 'skills-dir'));
const pluginSource = object({ source: oneOf('github', 'url', 'git-subdir', 'npm', 'pip', 'archive', 'command') });
const inline = object({ plugins: listOf(object({ source: pluginSource })) }, ['plugins']);
const sourceFields: Shape = (node) => {
  const kind = textAt(node, 'source') ?? '';
  return (kind === 'settings' ? inline : MARKETPLACE_FIELDS.get(kind))?.(node) ?? [];
};

/** An unknown kind of source is never forgiven; other slips are, in time. */
const marketplaces: Shape = (node) => [
  ...until(
    'invalid-marketplace-skipped',
    recordOf(object({ source: both(object({}, ['source']), sourceFields) }, ['source'])),
  )(node),
  ...[...node.children.values()].flatMap((entry) => {
    const kind = entry.children.get('source')?.children.get('source');
    return kind ? sourceKind(kind) : [];
  }),
];

const mcpServerEntry = both(
  object({
    serverName: shape('letters, digits, "-" and "_"', isPlainName),
    serverCommand: strings,
    serverUrl: string,
  }),
  shape(
    'an object with one of "serverName", "serverCommand" and "serverUrl"',
    (value) => ['serverName', 'serverCommand', 'serverUrl'].filter((key) => key in (value as object)).length === 1,
  ),
);

const THEME = /^(?:auto|(?:dark|light)(?:-daltonized|-ansi)?|custom:.*)$/;

/** The members of a value that should be an object. Whether it is one is among the listed types. */
const within =
  (members: Readonly<Record<string, Shape>>): Shape =>
  (node) =>
    isObject(node.value) ? object(members)(node) : [];

const irregular = object({
  permissions: within({
    defaultMode: widened('manual-names-default-mode', oneOf(...MODES), oneOf(...MODES, 'manual')),
  }),
  sandbox: within({ ignoreViolations: recordOf(strings) }),
  autoUpdatesChannel: widened('rc-update-channel', oneOf('latest', 'stable'), oneOf('latest', 'stable', 'rc')),
  enabledPlugins: recordOf(
    shape('true, false or a list', (value) => typeof value === 'boolean' || Array.isArray(value)),
  ),
  fileSuggestion: command,
  modelOverrides: recordOf(string),
  spinnerVerbs: object({ mode: oneOf('append', 'replace'), verbs: strings }, ['mode', 'verbs']),
  statusLine: command,
  $schema: until('any-schema-url-accepted', oneOf('https://json.schemastore.org/claude-code-settings.json')),
  attribution: (node) =>
    (typeof node.value === 'boolean' ? until('attribution-may-be-false', anyObject) : anyObject)(node),
  cleanupPeriodDays: both(
    numberThat('a whole number of days', (days) => Number.isInteger(days) && days >= 0),
    since(
      'zero-cleanup-period-voids-file',
      numberThat('at least 1', (days) => days > 0),
    ),
  ),
  extraKnownMarketplaces: marketplaces,
  forceLoginMethod: until('any-login-method-accepted', oneOf('claudeai', 'console')),
  forceLoginOrgUUID: (node) =>
    (Array.isArray(node.value) ? until('several-login-organizations', string) : string)(node),
  skillOverrides: since('skill-overrides-checked', recordOf(oneOf('on', 'name-only', 'user-invocable-only', 'off'))),
  ...each('allowedMcpServers deniedMcpServers', until('invalid-mcp-list-entry-skipped', listOf(mcpServerEntry))),
  ...each('enabledMcpjsonServers disabledMcpjsonServers', (node) =>
    (typeof node.value === 'string' ? until('mcp-approval-may-be-string', strings) : strings)(node),
  ),
  theme: since(
    'unknown-preference-voids-file',
    shape('a known theme', (value) => typeof value === 'string' && THEME.test(value)),
  ),
});

/** Keys that are named neither here nor in the list are accepted. */
export const settingsShape: Shape = (settings) => [...listedTypes(settings), ...irregular(settings)];
