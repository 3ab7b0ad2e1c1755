// A settings file as a release may see it: the same rules, hooks and faults, and nothing that signs in anywhere.

import { parseJson } from '../../setup/json.js';
import { isObject } from '../../setup/tree.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { isSecretName } from '../../support/secrets/names.js';

/** Programs that fetch credentials, and settings that would keep a release from the scripted model or the MCP stubs. */
const LEFT_OUT =
  /^(?:\w+(?:Helper|AuthRefresh|CredentialExport)|forceLogin\w+|forceRemoteSettingsRefresh|availableModels|modelOverrides|allowedMcpServers|allowManagedMcpServersOnly|disableSideloadFlags)$/;
/** Programs that decide no call. */
const NOT_RUN = /^(?:statusLine|subagentStatusLine|fileSuggestion)$/;
const POLICY = /^(?:permissions|hooks|sandbox|enabledPlugins|disableAllHooks|disableAutoMode)$/;
const HOLDS_SECRETS = /^(?:env|headers|pluginConfigs|mcpServers)$/;

/** Variables that say where the model is and who pays for it, or that the driver depends on. */
const ROUTING =
  /^(?:ANTHROPIC|AWS|AZURE|GOOGLE|VERTEX|CLOUD_ML|OTEL|MCP)_|_PROXY$|^(?:HOME|SHELL|CI|CLAUDE_CONFIG_DIR|ENABLE_TOOL_SEARCH)$|^CLAUDE_CODE_(?:USE_(?!POWERSHELL|NATIVE)|SHELL|CLIENT_|OAUTH|API_|EXTRA_|AUTO_MODE_SERVER|ENABLE_TELEMETRY|ENABLE_PROMPT_SUGGESTION|SUBAGENT_MODEL)/i;
const SWITCH = /^(?:\d{0,7}|true|false)$/;
const WITHHELD = 'withheld';

export interface Treatment {
  /** The command lines and scripts of all hooks. */
  readonly hookText: string;
  readonly disableHooks: boolean;
  /** Set for a link out of the checkout, which a stranger could point at any file of the user's. */
  readonly policyOnly?: boolean;
}

/** A variable is passed on only when it is a switch or a hook asks for it, and then only if it is no secret. */
function isPassedOn(name: string, value: string, hookText: string): boolean {
  const assignment = `${name}=${value}`;
  const isWanted = SWITCH.test(value) || name === 'PATH' || hookText.includes(name);
  return isWanted && !ROUTING.test(name) && maskSecrets(assignment) === assignment;
}

function mapTexts(value: unknown, change: (text: string, keys: readonly string[]) => string, keys: string[]): unknown {
  if (typeof value === 'string') return change(value, keys);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, keys));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapTexts(item, change, [...keys, key])]));
}

/** Rules and hooks are what is under test, and stay as they are written. */
function privateText(text: string, keys: readonly string[]): string {
  const [top = ''] = keys;
  if (keys.some((key) => HOLDS_SECRETS.test(key) || isSecretName(key))) return WITHHELD;
  if (NOT_RUN.test(top) && keys.at(-1) === 'command') return 'true';
  return top === 'permissions' || top === 'hooks' ? text : maskSecrets(text);
}

function privateValue(
  settings: Readonly<Record<string, unknown>>,
  { hookText, disableHooks, policyOnly }: Treatment,
): object {
  const members = Object.entries(settings).flatMap(([key, value]): [string, unknown][] => {
    if (LEFT_OUT.test(key) || (policyOnly && !POLICY.test(key))) return [];
    if (key !== 'env' || !isObject(value)) return [[key, mapTexts(value, privateText, [key])]];
    const variables = Object.entries(value).filter(
      ([name, item]) => typeof item !== 'object' && isPassedOn(name, String(item), hookText),
    );
    return [[key, Object.fromEntries(variables)]];
  });
  return { ...Object.fromEntries(members), ...(disableHooks && { disableAllHooks: true }) };
}

/** The text is made anew, as a comment or a broken line can hold a key. A syntax error comes back as one of its kind. */
export function privateSettings(text: string, treatment: Treatment): string {
  if (text.trim() === '') return text;
  const { tree, error } = parseJson(text, 'user', 'settings');
  const bom = text.startsWith('\uFEFF') ? '\uFEFF' : '';
  const json = isObject(tree.value) ? JSON.stringify(privateValue(tree.value, treatment), null, 2) : '[]';
  if (!error) return bom + json;
  if (error.reason.includes('comment')) return `${bom}// A comment\n${json}`;
  return bom + json.replace(/\s*\}$|\]$/, error.reason.includes('trailing comma') ? ',$&' : '');
}
