// Which hooks start, and what they get: input, variables, folder and terminal.
import { STATUS_LINE } from '../../engine/hook-protocol/events.js';
import type { Surface } from '../../model/call.js';
import type { SeenStep } from '../script.js';
import { OUTCOMES, WAITING, WORKTREES } from './outcome-scenes.js';
import type { Facts, Play, Value } from './play.js';
import { FAILURES, REASONS } from './reason-scenes.js';
import * as scene from './scenes.js';
import { type Cast, type Scene, STARTS_FILE, stageScenes } from './staging.js';
import { eventsOf, TESTIMONY, type Testimony, testimonyIn, WITNESS_FILES, witness, witnessGroup } from './witness.js';

/** What differs from one session to the next, and what stands for it. */
const VOLATILE: readonly (readonly [RegExp, string])[] = [
  [/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '00000000-0000-4000-8000-000000000000'],
  [/\ba[\da-f]{16}\b/g, 'a0000000000000000'],
  [/(?<=worktrees\/agent-a)[\da-f]+/g, '0'],
  [/(?<=^|\/(?:tasks|tool-results)\/)b[\da-z]{8}(?=$|\.)/, 'b00000000'],
  [/(?<=^|-)[\da-f]{16}$/, '0000000000000000'],
  [/toolu_[\w-]+/g, 'toolu_000000000000000000000000'],
  [/^claude-opus-[\d-]+$/, 'claude-opus'],
  [/^claude-code.*harness$/, 'claude-code'],
  [/(?<![\d.])[2-9]([.-])\d+\1\d{2,}(?![\d.])/g, 'version'],
  [/127\.0\.0\.1:\d+/g, '127.0.0.1'],
  [/(?<=\/plans\/)[\w-]+/g, 'plan'],
  [/(?<=session-)[\da-f]{8}/g, '00000000'],
];
const SCRIPTED_ID = /^toolu_\d+_(.*)/;
const MAX_TEXT = 200;
/** Set by the driver, the sandbox or the shell. One of the telemetry's stands for the rest. */
const NOT_THE_RELEASES = /^(_|PWD|OLDPWD|SHLVL|OTEL_(?!LOGS_EXPORTER).*)$/;
const TELEMETRY = /^OTEL_.*/;
/** Offered only while an MCP server is there, or is still connecting. */
const COMES_WITH_SERVERS = /mcp/i;
const PER_SESSION = /_(PID|TOKEN|SOCKET|PORT)$/;

const steady = (text: string): string =>
  VOLATILE.reduce((result, [pattern, standIn]) => result.replace(pattern, standIn), text).slice(0, MAX_TEXT);

/** Each leaf of a value by its dotted path. Numbers are times and counts, so only their type is kept. `null`, `[]` and `{}` are kept as text. */
function leavesOf(value: unknown, path: string): [string, Value][] {
  if (typeof value === 'string') return [[path, steady(value)]];
  if (typeof value === 'number') return [[path, 1]];
  if (typeof value === 'boolean') return [[path, value]];
  const inner = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return inner.length > 0
    ? inner.flatMap(([key, each]) => leavesOf(each, `${path}.${key}`))
    : [[path, JSON.stringify(value)]];
}

/** A call's id in the script, what a notification is about, or else the scene. */
export function occasionOf({ scene, input: { tool_use_id, tool_name, notification_type } }: Testimony): string {
  const scripted = SCRIPTED_ID.exec(String(tool_use_id))?.[1];
  const isWaiting = notification_type !== 'idle_prompt' && WAITING.some(({ name }) => name === scene);
  return scripted ?? (isWaiting ? scene : String(tool_name ?? notification_type ?? scene));
}

export function factsOf({ folder, terminal, input, env }: Testimony, inFull: boolean): Facts[string] {
  // Instructions are loaded while the first prompt is taken, and have its id or not by chance.
  const isChance = (path: string): boolean =>
    input.hook_event_name === 'InstructionsLoaded' && path === 'input.prompt_id';
  // An error's wording is for people, and changes often. Its kind is in `error`.
  const reworded = input.hook_event_name === 'StopFailure' && { last_assistant_message: 'API Error' };
  const fields = leavesOf({ ...input, ...reworded }, 'input').filter(([path]) => !isChance(path));
  const variables = Object.entries(env)
    .filter(([name]) => !NOT_THE_RELEASES.test(name))
    .map(([name, value]) => [`env.${name.replace(TELEMETRY, 'OTEL_*')}`, PER_SESSION.test(name) ? '1' : steady(value)]);
  return {
    folder: steady(folder),
    ...Object.fromEntries(fields),
    ...(inFull && { terminal, ...Object.fromEntries(variables.sort()) }),
  };
}

function readWitnesses(steps: readonly SeenStep[], scenes: readonly Scene[], inFull: readonly string[]): Facts {
  const facts: Record<string, Facts[string]> = {};
  for (const testimony of testimonyIn(steps)) {
    if (!scenes.some(({ name, raises }) => name === testimony.scene && raises.includes(testimony.event))) continue;
    if (testimony.input.tool_name === 'mcp__kit__serve') continue;
    const subject = `${testimony.event}:${occasionOf(testimony)}`;
    facts[subject] ??= factsOf(testimony, inFull.includes(subject));
  }
  return facts;
}

interface Watching extends Omit<Cast, 'hooks'> {
  readonly surfaces?: readonly Surface[];
  /** The subjects whose variables and terminal are kept too. */
  readonly inFull?: readonly string[];
  readonly more?: (steps: readonly SeenStep[]) => Facts;
}

function watching(
  name: string,
  { surfaces = ['sdk', 'interactive', 'print'], inFull = [], more, ...cast }: Watching,
): Play {
  const raised = cast.scenes.flatMap(({ raises }) => raises);
  return {
    name,
    surfaces,
    expects: cast.scenes.flatMap(({ name, raises }) => raises.map((event) => `${event}:${name}`)),
    events: [...raised, ...Object.keys(cast.settings ?? {})],
    stage(surface, known) {
      const events = eventsOf(known).filter((event) => raised.includes(event));
      const hooks = Object.fromEntries(events.map((event) => [event, [witnessGroup(event)]]));
      return stageScenes(surface, { ...cast, hooks, files: WITNESS_FILES, collect: [TESTIMONY] });
    },
    read: (steps) => ({ ...readWitnesses(steps, cast.scenes, inFull), ...more?.(steps) }),
  };
}

function toolsOnOffer([first]: readonly SeenStep[]): Facts {
  const offered = first?.requests.find(({ from }) => from === 'main')?.tools ?? [];
  return {
    tools: Object.fromEntries(offered.filter((tool) => !COMES_WITH_SERVERS.test(tool)).map((tool) => [tool, true])),
  };
}

/** The mock charges one token for each request, so a count above one is a sum over the session. */
function statusLine(steps: readonly SeenStep[]): Facts {
  const last = testimonyIn(steps).findLast(({ event }) => event === STATUS_LINE);
  if (!last) return {};
  const { total_input_tokens: tokens = 0 } = (last.input.context_window ?? {}) as Record<string, number>;
  return {
    [`${STATUS_LINE}:turn`]: {
      ...factsOf(last, true),
      'input.context_window.total_input_tokens': tokens > 1 ? 2 : tokens,
    },
  };
}

const OPENING: Scene = { ...scene.START, raises: [] };

export const INPUT_PLAYS: readonly Play[] = [
  watching('turn', {
    scenes: [
      scene.START,
      { ...scene.ONE_CALL, raises: ['PostToolBatch', 'PreToolUse'], model: [scene.bash('echo out', 'Bash-first')] },
      scene.SKILL_COMMAND,
      scene.API_ERROR,
    ],
    inFull: ['SessionStart:startup', 'UserPromptSubmit:startup', 'PreToolUse:Bash-first', 'Stop:startup'],
    more: toolsOnOffer,
  }),
  watching('tools', { scenes: [OPENING, scene.EVERY_TOOL, scene.TASKS, scene.SUBAGENT, scene.QUESTIONS] }),
  watching('sessions', {
    scenes: [
      OPENING,
      { ...scene.ONE_CALL, raises: [], model: [scene.READ_MISSING] },
      scene.COMPACT,
      ...scene.OTHER_STARTS,
    ],
    inFull: ['SessionEnd:exit'],
  }),
  watching('reasons', { scenes: REASONS, env: scene.COMPACTS_EARLY, surfaces: ['sdk', 'interactive'] }),
  watching('remote', {
    scenes: [OPENING, scene.WEB, ...FAILURES],
    env: { CLAUDE_CODE_MAX_RETRIES: '0', NODE_TLS_REJECT_UNAUTHORIZED: '0' },
  }),
  watching('outcomes', { scenes: [OPENING, ...OUTCOMES], surfaces: ['sdk'] }),
  watching('worktrees', {
    scenes: [OPENING, ...WORKTREES],
    surfaces: ['sdk'],
    inFull: ['isolated', 'entered', 'started-apart'].map((name) => `PreToolUse:Bash-${name}`),
  }),
  watching('waiting', { scenes: [OPENING, ...WAITING], surfaces: ['interactive'] }),
  watching('surroundings', { scenes: [OPENING, ...scene.SURROUNDINGS], surfaces: ['sdk', 'interactive'] }),
  watching('auto-and-teams', {
    scenes: [scene.AUTO_REFUSAL, { ...scene.TEAMMATE, restart: scene.inMode('default') }],
    env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
    surfaces: ['interactive'],
  }),
  watching('status-line', {
    scenes: [
      OPENING,
      {
        name: 'turn',
        say: 'go on',
        raises: [],
        until: { file: STARTS_FILE, holds: `turn ${STATUS_LINE}`, ms: 8000 },
      },
    ],
    settings: { statusLine: witness(STATUS_LINE) },
    surfaces: ['interactive'],
    more: statusLine,
  }),
];
