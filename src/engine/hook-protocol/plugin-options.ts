// The values that a user has given a plugin, as its hooks receive them.
import { asText, isObject, valueAt } from '../../setup/tree.js';
import type { Hook } from '../../setup/types.js';
import type { Context } from '../types.js';

const PLACEHOLDER = /\$\{user_config\.(\w+)\}/g;

function optionsOf({ plugin }: Hook, { policy, behaviour }: Context): Readonly<Record<string, unknown>> {
  const options = plugin && valueAt(policy.setting('pluginConfigs')?.value, plugin, 'options');
  return isObject(options) && behaviour.has('plugin-hooks-get-options') ? options : {};
}

export const optionVariables = (hook: Hook, context: Context): Record<string, string> =>
  Object.fromEntries(
    Object.entries(optionsOf(hook, context)).map(([key, value]) => [
      `CLAUDE_PLUGIN_OPTION_${key.toUpperCase()}`,
      asText(value),
    ]),
  );

export const withOptions = (text: string, hook: Hook, context: Context): string =>
  hook.plugin
    ? text.replace(PLACEHOLDER, (whole, key) => asText(valueAt(optionsOf(hook, context), key) ?? whole))
    : text;

/** A shell would run what a value holds, so such a hook is not started. */
export const putsOptionInShell = ({ plugin, type, args, command }: Hook, { behaviour }: Context): boolean =>
  plugin !== undefined &&
  type === 'command' &&
  !args &&
  command.search(PLACEHOLDER) >= 0 &&
  behaviour.has('plugin-options-stay-out-of-shell');
