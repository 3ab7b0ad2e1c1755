// Which of an event's hooks start: by their matcher, their `if` and their type.
import { type Behaviour, everListed } from '../../versions/behaviour.js';
import { HOOK_PROMPT, SERVER, type SeenStep } from '../script.js';
import type { Play, Value } from './play.js';
import * as scene from './scenes.js';
import { STARTS_FILE, stageScenes } from './staging.js';
import { eventsOf, startsIn, WITNESS_FILES, witnessGroup } from './witness.js';

const SCENES = [
  scene.INIT,
  scene.ONE_CALL,
  scene.TASKS,
  scene.SUBAGENT,
  scene.SKILL_COMMAND,
  scene.SKILL_SHELL,
  scene.INTERRUPTION,
  scene.API_ERROR,
  ...scene.SURROUNDINGS.filter(({ name }) => name !== 'permission_prompt'),
  // Last, since a later turn may quote its hooks' prompts, and would be taken for a hook's request.
  scene.COMPACT,
  scene.EXIT,
];
/** Their hooks' output is a result, which a second hook would replace. */
const ONE_HOOK_ONLY = ['WorktreeCreate'];
/** Their hooks start while the MCP server is connecting, or shutting down. */
const RACES_WITH_SERVER = ['InstructionsLoaded', 'SessionEnd'];
/** A hook that asks the model is slow, so on these events it is kept to one tool. */
const FEW_TOOLS: Readonly<Record<string, string>> = { PreToolUse: 'Bash', PostToolUse: 'Bash', FileChanged: '.envrc' };

const logging = (line: string): object => ({ type: 'command', command: `echo ${line} >> ${STARTS_FILE}`, timeout: 30 });

function groupsFor(event: string, known: Behaviour): object[] {
  if (ONE_HOOK_ONLY.includes(event)) return [witnessGroup(event)];
  const types = [
    { type: 'http', url: `${SERVER}/hook/${event}` },
    ...['prompt', 'agent'].map((type) => ({ type, prompt: `${HOOK_PROMPT} ${type} ${event}.` })),
    ...(known.has('mcp-tool-hooks')
      ? [{ type: 'mcp_tool', server: 'kit', tool: 'note', input: { text: `mcp_tool ${event}.` } }]
      : []),
  ];
  return [
    witnessGroup(event),
    { matcher: 'nothing_like_it', hooks: [logging(`matcher ${event}.`)] },
    { matcher: FEW_TOOLS[event], hooks: [{ ...logging(`if ${event}.`), if: 'Bash(nothing like it)' }, ...types] },
  ];
}

function factsOf(event: string, steps: readonly SeenStep[]): Record<string, Value> {
  const logged = (way: string): boolean => startsIn(steps).includes(`${way} ${event}.`);
  const asked = (type: string): boolean =>
    steps.some(({ requests }) =>
      requests.some(({ from, news }) => from === 'hook' && news.includes(`${HOOK_PROMPT} ${type} ${event}.`)),
    );
  return {
    // The agent that compacts has no type, and on some releases every matcher selects it.
    ...(event !== 'SubagentStop' && { 'ignores.matcher': logged('matcher') }),
    'ignores.if': logged('if'),
    'runs.http': steps.some(({ posts }) => posts.some(({ path }) => path === `/hook/${event}`)),
    'runs.prompt': asked('prompt'),
    'runs.agent': asked('agent'),
    ...(!RACES_WITH_SERVER.includes(event) && { 'runs.mcp_tool': logged('mcp_tool') }),
  };
}

export const SELECTION_PLAY: Play = {
  name: 'selection',
  events: everListed('hook-events'),
  surfaces: ['sdk', 'interactive', 'print'],
  stage: (surface, known) =>
    stageScenes(surface, {
      scenes: SCENES,
      hooks: Object.fromEntries(eventsOf(known).map((event) => [event, groupsFor(event, known)])),
      files: WITNESS_FILES,
    }),
  read(steps) {
    const witnessed = startsIn(steps).flatMap((line) => / (\w+)$/.exec(line)?.[1] ?? []);
    const events = [...new Set(witnessed)].filter((event) => !ONE_HOOK_ONLY.includes(event));
    return Object.fromEntries(events.sort().map((event) => [event, factsOf(event, steps)]));
  },
};
