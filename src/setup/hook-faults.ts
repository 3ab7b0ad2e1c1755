import { changesListing, isListed } from '../versions/behaviour.js';
import { type Fault, faultSince, faultUntil } from './faults.js';
import { TOOL_EVENTS } from './hooks.js';
import {
  anyList,
  anyObject,
  boolean,
  both,
  each,
  listOf,
  numberThat,
  object,
  oneOf,
  recordOf,
  type Shape,
  since,
  string,
  url,
} from './shape.js';
import { descendantsOf, isObject, itemsOf, membersOf, type Node, nodeAt, textAt } from './tree.js';

const common = {
  timeout: numberThat('a number of seconds above zero', (seconds) => seconds > 0),
  statusMessage: string,
  once: boolean,
  if: since('hook-if-filters', string),
};
const onFailure = since('hook-on-failure-blocks', oneOf('continue', 'block'));
const askingModel = object({ ...common, prompt: string, model: string }, ['prompt']);

const HANDLERS = new Map<string, Shape>([
  [
    'command',
    object(
      {
        ...common,
        ...each('async asyncRewake', boolean),
        command: string,
        args: since('hook-args-run-without-shell', listOf(string)),
        shell: since('hook-shell-checked', oneOf('bash', 'powershell')),
        onFailure,
      },
      ['command'],
    ),
  ],
  ['http', object({ ...common, url, headers: recordOf(string), onFailure }, ['url'])],
  ['prompt', askingModel],
  ['agent', askingModel],
  [
    'mcp_tool',
    both(object({ ...common, server: string, tool: string }, ['server', 'tool']), (at) => [
      faultUntil('mcp-tool-hooks', { at, reason: 'this release has no hooks of type "mcp_tool"' }),
    ]),
  ],
]);

const handlerShape = both(object({ type: oneOf(...HANDLERS.keys()) }, ['type']), (handler) =>
  (HANDLERS.get(textAt(handler, 'type') ?? '') as Shape)(handler),
);
const groupShape = object({ matcher: string, hooks: anyList }, ['hooks']);

function eventFaults(event: string, groups: Node): Fault[] {
  // Releases will not load a file without the hooks that may guard its permissions.
  const isGuard = TOOL_EVENTS.includes(event);
  const listFaults = anyList(groups).flatMap((fault): Fault[] => [
    { ...fault, skipped: 'malformed-hook-list-skipped' },
    ...(isGuard && groups.value !== null ? [faultSince('misplaced-guard-hooks-void-file', fault)] : []),
  ]);
  const whole = (check: Shape, at: Node): Fault[] =>
    check(at).map((fault) => ({ ...fault, at, skipped: isGuard ? undefined : 'invalid-hook-skipped' }));
  const entryFaults = itemsOf(groups).flatMap((group) => [
    ...whole(groupShape, group),
    ...itemsOf(nodeAt(group, 'hooks')).flatMap((handler) => whole(handlerShape, handler)),
  ]);
  const [change] = changesListing('hook-events', event);
  return [
    {
      at: groups,
      reason: change ? `this release does not know the event ${event}` : `${event} is not a hook event`,
      applies: (behaviour) => !isListed(behaviour, 'hook-events', event),
      change,
      skipped: 'unknown-hook-event-skipped',
    },
    ...[...listFaults, ...entryFaults].map(
      (fault): Fault => ({
        ...fault,
        change: fault.change ?? change,
        applies: (behaviour) => isListed(behaviour, 'hook-events', event) && (fault.applies?.(behaviour) ?? true),
      }),
    ),
  ];
}

/** What is wrong with a `hooks` object, wherever it is written. */
export const hookFaults = (events: Node): Fault[] => [
  ...anyObject(events).map((fault): Fault => ({ ...fault, skipped: 'malformed-hook-list-skipped' })),
  ...membersOf(events).flatMap(([event, groups]) => eventFaults(event, groups)),
];

/** Hooks in a settings file that are written where no release looks for them. */
export function misplacedGuards(settings: Node): Fault[] {
  const events = nodeAt(settings, 'hooks');
  const misplaced = descendantsOf(settings).filter((node) => {
    if (node === events) return itemsOf(node).some((item) => isObject(item.value));
    const event = node.origin.path.at(-1);
    return TOOL_EVENTS.includes(event) && itemsOf(node).length > 0 && node !== nodeAt(events, String(event));
  });
  const reason = 'hooks must be written as "hooks": { "PreToolUse": […] }';
  return misplaced.flatMap((at) => [
    faultSince('misplaced-guard-hooks-void-file', { at, reason }),
    faultUntil('misplaced-guard-hooks-void-file', { at, reason, skipped: true }),
  ]);
}
