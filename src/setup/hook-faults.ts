import { changesListing, isListed } from '../versions/behaviour.js';
import { type Fault, faultSince, faultUntil } from './faults.js';
import { TOOL_EVENTS } from './hooks.js';
import { anyList, both, depending, faultsIn, listOf, numberThat, recordOf, type Schema, since, url } from './schema.js';
import { descendantsOf, isObject, itemsOf, membersOf, type Node, nodeAt, textAt } from './tree.js';

const common = {
  timeout: numberThat('a number of seconds above zero', (seconds) => seconds > 0),
  statusMessage: 'string',
  once: 'boolean',
  if: since('hook-if-filters', 'string'),
} satisfies Schema;
const onFailure = since('hook-on-failure-blocks', ['continue', 'block']);
const askingModel: Schema = { 'prompt!': 'string', model: 'string', ...common };

const HANDLERS: Readonly<Record<string, Schema>> = {
  command: {
    'command!': 'string',
    async: 'boolean',
    asyncRewake: 'boolean',
    args: since('hook-args-run-without-shell', listOf('string')),
    shell: since('hook-shell-checked', ['bash', 'powershell']),
    onFailure,
    ...common,
  },
  http: { 'url!': url, headers: recordOf('string'), onFailure, ...common },
  prompt: askingModel,
  agent: askingModel,
  mcp_tool: both({ 'server!': 'string', 'tool!': 'string', ...common }, (at) => [
    faultUntil('mcp-tool-hooks', { at, reason: 'this release has no hooks of type "mcp_tool"' }),
  ]),
};

const HANDLER = both(
  { 'type!': Object.keys(HANDLERS) },
  depending((handler) => HANDLERS[textAt(handler, 'type') ?? ''] as Schema),
);
const GROUP: Schema = { 'hooks!': anyList, matcher: 'string' };

function eventFaults(event: string, groups: Node): Fault[] {
  // Releases will not load a file without the hooks that may guard its permissions.
  const isGuard = TOOL_EVENTS.includes(event) || event === 'PreSkillShellCommand';
  const listFaults = anyList(groups).flatMap((fault): Fault[] => [
    { ...fault, skipped: 'malformed-hook-list-skipped' },
    ...(isGuard && groups.value !== null ? [faultSince('misplaced-guard-hooks-void-file', fault)] : []),
  ]);
  const whole = (schema: Schema, at: Node): Fault[] =>
    faultsIn(at, schema).map((fault) => ({ ...fault, at, skipped: isGuard ? undefined : 'invalid-hook-skipped' }));
  const entryFaults = itemsOf(groups).flatMap((group) => [
    ...whole(GROUP, group),
    ...itemsOf(nodeAt(group, 'hooks')).flatMap((handler) => whole(HANDLER, handler)),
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
  ...faultsIn(events, {}).map((fault): Fault => ({ ...fault, skipped: 'malformed-hook-list-skipped' })),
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
