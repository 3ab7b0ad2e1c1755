import type { Files } from '../support/files.js';
import { scriptsOf } from './hook-scripts.js';
import { asText, isObject, itemsOf, membersOf, type Node, nodeAt, textAt } from './tree.js';
import type { Hook, SetupOptions } from './types.js';

/** What a file gives to each of its hooks. */
export type HookSource = Pick<Hook, 'root' | 'env' | 'owner' | 'plugin'>;

/** The events on which a hook can decide a tool call. */
export const TOOL_EVENTS: readonly unknown[] = ['PreToolUse', 'PermissionRequest'];

export const isToolHook = ({ event }: Hook): boolean => TOOL_EVENTS.includes(event);

function readHandler(handler: Node): Omit<Hook, 'event' | 'root' | 'scripts'> {
  const text = (key: string): string | undefined => textAt(handler, key);
  const { args, timeout, async, asyncRewake } = handler.value as Record<string, unknown>;
  const type = text('type') ?? 'command';
  const target: Record<string, string | undefined> = {
    http: text('url'),
    prompt: text('prompt'),
    agent: text('prompt'),
    mcp_tool: `mcp__${text('server') ?? '?'}__${text('tool') ?? '?'}`,
  };
  return {
    kind: 'hook',
    type,
    command: (Object.hasOwn(target, type) ? target[type] : text('command')) ?? '',
    args: Array.isArray(args) ? args.map(asText) : undefined,
    shell: text('shell'),
    if: text('if'),
    timeoutSeconds: typeof timeout === 'number' ? timeout : undefined,
    async: async === true || asyncRewake === true || undefined,
    onFailure: text('onFailure'),
    origin: handler.origin,
  };
}

/** Every handler under a `hooks` object, valid or not. */
export function readHooks(events: Node | undefined, source: HookSource, options: SetupOptions, files: Files): Hook[] {
  return membersOf(events).flatMap(([event, groups]) =>
    itemsOf(groups).flatMap((group) => {
      // A handler written without its group is a common slip, and the report has to be able to name it.
      const handlers = nodeAt(group, 'command') && !nodeAt(group, 'hooks') ? [group] : itemsOf(nodeAt(group, 'hooks'));
      return handlers
        .filter((handler) => isObject(handler.value))
        .map((handler) => {
          const hook = { ...readHandler(handler), ...source, event, matcher: textAt(group, 'matcher') };
          return { ...hook, scripts: hook.type === 'command' ? scriptsOf(hook, options, files) : [] };
        });
    }),
  );
}
