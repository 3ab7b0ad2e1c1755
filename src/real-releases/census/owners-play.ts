// On which events the hooks of a skill, an agent and a plugin start, and which variables are theirs alone.
import { among } from './answering.js';
import type { Play, Value } from './play.js';
import * as scene from './scenes.js';
import { FOLDER, STARTS_FILE, stageScenes } from './staging.js';
import { startsIn } from './witness.js';

const EVENTS = [
  ...['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PermissionRequest', 'PostToolUse', 'PostToolUseFailure'],
  ...['SubagentStart', 'SubagentStop', 'Stop', 'PreCompact', 'PostCompact', 'SessionEnd'],
];
const OWNERS = ['skill', 'agent', 'plugin'];
const PLUGIN = `${FOLDER}/plugin`;
const OWN_VARIABLES = 'CLAUDE_(PLUGIN|SKILL)_[A-Z_]*';

const logging = (line: string): object => ({ type: 'command', command: `echo ${line} >> ${STARTS_FILE}`, timeout: 30 });

function hooksOf(owner: string, events: readonly string[]): object {
  const variables = logging(`${owner} has $(env | grep -Eo '^${OWN_VARIABLES}')`);
  const once = { ...logging(`${owner} once`), once: true };
  const hooksFor = (event: string): object[] => [
    logging(`${owner} ${event}`),
    ...(event === 'PreToolUse' ? [variables, once] : []),
  ];
  return Object.fromEntries(events.map((event) => [event, [{ matcher: '*', hooks: hooksFor(event) }]]));
}

const withHooks = (name: string, hooks: object): string =>
  `---\nname: ${name}\ndescription: Has hooks\nhooks: ${JSON.stringify(hooks)}\n---\nGo on.\n`;

export const OWNERS_PLAY: Play = {
  name: 'owners',
  surfaces: ['sdk', 'interactive'],
  stage(surface, known) {
    const events = among(EVENTS, known);
    return stageScenes(surface, {
      scenes: [
        { ...scene.START, late: undefined },
        scene.SKILL_COMMAND,
        scene.ONE_CALL,
        {
          ...scene.SUBAGENT,
          subagent: scene.ONE_CALL.model,
          until: { file: STARTS_FILE, holds: 'plugin SubagentStop', ms: scene.SOON_MS },
        },
        scene.COMPACT,
        scene.EXIT,
      ],
      hooks: {},
      args: ['--plugin-dir', PLUGIN],
      files: {
        '.claude/skills/greet/SKILL.md': withHooks('greet', hooksOf('skill', events)),
        '.claude/agents/reviewer.md': withHooks('reviewer', hooksOf('agent', events)),
        [`${PLUGIN}/.claude-plugin/plugin.json`]: '{"name":"kit"}',
        [`${PLUGIN}/hooks/hooks.json`]: JSON.stringify({ hooks: hooksOf('plugin', events) }),
      },
    });
  },
  read(steps) {
    const lines = startsIn(steps);
    const starts = (event: string): [string, Value][] =>
      OWNERS.map((owner) => [`starts.${owner}`, lines.includes(`${owner} ${event}`)]);
    const own = OWNERS.flatMap((owner): [string, Value][] => [
      [`once.${owner}`, lines.filter((line) => line === `${owner} once`).length === 1],
      ...(lines.find((line) => line.startsWith(`${owner} has`)) ?? '')
        .split(' ')
        .slice(2)
        .map((name): [string, Value] => [`env.${name}.${owner}`, true]),
    ]);
    return Object.fromEntries(
      EVENTS.map((event) => [event, Object.fromEntries([...starts(event), ...(event === 'PreToolUse' ? own : [])])]),
    );
  },
};
