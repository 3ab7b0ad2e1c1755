import type { Call } from '../../model/call.js';
import type { Hook } from '../../setup/types.js';
import type { Context, HookLaunch } from '../types.js';
import { hookEnv, hookInput } from './input.js';
import { withOptions } from './plugin-options.js';

const DEFAULT_TIMEOUT_SECONDS = 600;
const MODEL_TIMEOUT_SECONDS = new Map([
  ['prompt', 30],
  ['agent', 60],
]);

/** How a release starts a hook for a call. What it is sent is worked out, and asked about, only if it is run. */
export class Launch implements HookLaunch {
  readonly argv: readonly string[] | undefined;
  readonly cwd: string;
  readonly timeoutSeconds: number;

  constructor(
    readonly hook: Hook,
    private readonly call: Call,
    private readonly context: Context,
  ) {
    this.argv = argvOf(hook, context);
    this.cwd = context.cwd;
    this.timeoutSeconds = timeoutOf(hook);
  }

  get env(): HookLaunch['env'] {
    return hookEnv(this.hook, this.context);
  }

  get input(): HookLaunch['input'] {
    return hookInput(this.hook, this.call, this.context);
  }
}

export const timeoutOf = (hook: Hook): number =>
  hook.timeoutSeconds ?? MODEL_TIMEOUT_SECONDS.get(hook.type) ?? DEFAULT_TIMEOUT_SECONDS;

const PLACEHOLDER = /\$\{(CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA))\}/g;

function shellCommandOf(hook: Hook, context: Context): string {
  const command = withOptions(hook.command, hook, context);
  if (hook.shell !== 'powershell') return command;
  const filled = command.replace(PLACEHOLDER, (_, name) => `\${env:${name}}`);
  const fills = filled === command || hook.plugin || context.behaviour.has('powershell-hooks-get-placeholders');
  return fills ? filled : command;
}

export function argvOf(hook: Hook, context: Context): readonly string[] | undefined {
  if (hook.type !== 'command') return undefined;
  if (!hook.args || !context.behaviour.has('hook-args-run-without-shell'))
    return ['/bin/sh', '-c', shellCommandOf(hook, context)];
  const env = hookEnv(hook, context);
  const fill = (text: string): string =>
    withOptions(text, hook, context).replace(PLACEHOLDER, (whole, name) => env[name] ?? whole);
  return [hook.command, ...hook.args].map(fill);
}
