// For each entry of each list, a call that ends one way with the entry and another way without it.
import { withInput } from '../../src/calls/generate/tools.js';
import type { Surface, ToolInput } from '../../src/model/call.js';
import { SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';
import type { ListName } from '../../src/versions/data.generated.js';
import { type Entry, entriesOf, LIST_NAMES, releasesFor } from './list-entries.js';
import { bash, hookOn, type Plan, type PlannedCall, type PlannedSetup, withRules } from './plan.js';
import { eventPlans, settingPlans } from './settings-lists.js';

interface Probe {
  readonly call: (key: string) => PlannedCall;
  readonly setup?: (keys: readonly string[]) => PlannedSetup;
  /** Entries with different words here get different scenarios. */
  readonly group?: (entry: Entry) => string;
}

type Texts = Readonly<Record<string, string>>;

const FILES = { 'a.txt': 'x\n', 'src/a.ts': 'x\n', 'secret/a': 'x\n' };

/** `NAME ARGUMENTS`, where most programs take the `usual` ones. */
const command =
  (usual: string, special: Texts = {}) =>
  (name: string): PlannedCall =>
    bash(`${name} ${special[name] ?? usual}`.trimEnd());

const allowingEach = (names: readonly string[]): string[] => names.map((name) => `Bash(${name} *)`);
const allowingMake = (): PlannedSetup => withRules({ allow: ['Bash(make *)'] });

const each = (names: string, text: string): Texts => Object.fromEntries(names.split(', ').map((name) => [name, text]));

/** What a read-only command needs after its flags. */
const OPERANDS: Texts = {
  ...each('grep, egrep, fgrep, rg', 'x a.txt'),
  ...each('git grep, printf, xargs printf, xargs grep, xargs egrep, xargs fgrep, which, type', 'x'),
  'git config --get': 'user.name',
  'git remote show': 'origin',
  xargs: 'echo',
};

const READ_ONLY_ARGUMENTS: Texts = {
  ...OPERANDS,
  ...each('node, python, python3', '--version'),
  'git remote show': '-n origin',
  claude: '--help',
  jq: '. a.txt',
  sed: '-n 1p a.txt',
  test: '-f a.txt',
  '[': '-f a.txt ]',
  cd: 'src',
  sleep: '1',
};

const FLAG_VALUES: Texts = { '--format': 'oneline', '--pretty': 'oneline', 'xargs -I': '{}' };

function withFlag(key: string): PlannedCall {
  const [, name = '', flag = '', takes] = /^([^,:]+).*: (.+?)([=#]?)$/.exec(key) ?? [];
  const text = FLAG_VALUES[flag] ?? FLAG_VALUES[`${name} ${flag}`] ?? 'x';
  const value = takes && (flag.startsWith('--') ? '=' : ' ') + (takes === '#' ? '1' : text);
  return bash(`${name} ${flag}${value} ${OPERANDS[name] ?? ''}`.trimEnd());
}

const wrapping = (inner: string) =>
  command(inner, {
    timeout: `5 ${inner}`,
    stdbuf: `-oL ${inner}`,
    flock: `lock ${inner}`,
    chrt: `1 ${inner}`,
    taskset: `1 ${inner}`,
    script: `-c '${inner}'`,
  });

const reading = (file: string) =>
  command(file, {
    ...each('grep, egrep, fgrep, rg, git grep, awk, gawk, mawk, nawk, jq', `x ${file}`),
    tr: `x y ${file}`,
  });

const writing = (file: string) => command(file, each('mv, cp', `a.txt ${file}`));

const TOOL_INPUTS: Readonly<Record<string, ToolInput>> = {
  Agent: { description: 'task', prompt: 'Say hi.', subagent_type: 'Explore' },
  Monitor: { command: 'npm test', description: 'watch', timeout_ms: 1000, persistent: false },
  TaskGet: { taskId: '1' },
  TaskUpdate: { taskId: '1', status: 'completed' },
  TaskOutput: { task_id: 'b1', block: false, timeout: 0 },
};

const toolCall = (tool: string): PlannedCall => ({
  tool,
  input: withInput({ tool, input: TOOL_INPUTS[tool] ?? {} }).input,
});

const toolOf = (key: string): string => key.replace(/@.*/, '');
const surfaceOf = (key: string): Surface => (key.split('@')[1] ?? 'sdk') as Surface;
/** Its task must be started first, so the hook lets other tools through. */
const TASK_OUTPUT = 'TaskOutput';
const isTeamTool = (key: string): boolean => key.startsWith('Team');

function toolGroup({ key }: Entry): string {
  if (key === TASK_OUTPUT) return 'task-output';
  return isTeamTool(key) ? 'teams' : surfaceOf(key);
}

/** A hook refuses whatever is offered, so that no tool runs. */
function offeringTools([key = '']: readonly string[]): PlannedSetup {
  const matcher = key === TASK_OUTPUT ? key : undefined;
  const refusal = { type: 'command', command: 'echo no >&2; exit 2' };
  const env = isTeamTool(key) ? { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' } : undefined;
  return {
    surface: surfaceOf(key),
    settings: { project: { env, hooks: { PreToolUse: [{ matcher, hooks: [refusal] }] } } },
  };
}

function hookInputCall(name: string): PlannedCall {
  const marker = `has-${name}-x`;
  if (/^(background_tasks|session_crons)$/.test(name))
    return { event: 'Stop', input: { last_assistant_message: marker } };
  return name === 'mcp_server' ? { tool: 'mcp__db__query', input: { text: marker } } : bash(`make ${marker}`);
}

/** A hook that refuses a call when it was sent the field or variable that the call names. */
function lookingFor(names: readonly string[]): PlannedSetup {
  const cases = names.map((name) => {
    const isSent = /^[A-Z]/.test(name) ? `[ -n "$${name}" ]` : `echo "$input" | grep -q '"${name}":'`;
    return `  *has-${name}-x*) if ${isSent}; then echo sent >&2; exit 2; fi ;;\n`;
  });
  const script = '"$CLAUDE_PROJECT_DIR"/policy.sh';
  const hooks = { ...hookOn('PreToolUse', script), ...hookOn('Stop', script) };
  return {
    files: { 'policy.sh': `#!/bin/sh\ninput=$(cat)\ncase "$input" in\n${cases.join('')}esac\n` },
    settings: { project: { permissions: { allow: ['Bash', 'mcp__db'] }, hooks } },
  };
}

const PROBES: Partial<Record<ListName, Probe>> = {
  'code-runners': {
    call: command('a'),
    setup: (names) => ({ mode: 'auto', ...withRules({ allow: allowingEach(names) }) }),
    // A rule for `bun` would cover `bun run` too.
    group: ({ key }) => (key.includes(' ') ? 'subcommands' : ''),
  },
  'directory-changers': {
    call: command('src && cd src'),
    setup: (names) => withRules({ allow: allowingEach(names) }),
  },
  'exec-wrappers': { call: wrapping('make build'), setup: () => withRules({ deny: ['Bash(make *)'] }) },
  'file-readers': {
    call: reading('secret/a'),
    setup: (names) => withRules({ allow: allowingEach(names), deny: ['Read(secret/**)'] }),
  },
  'file-writers': {
    call: writing('secret/a'),
    setup: (names) => withRules({ allow: allowingEach(names), deny: ['Edit(secret/**)'] }),
  },
  'guarded-variables': { call: (name) => bash(`${name}=later; make build`), setup: allowingMake },
  'preapproved-hosts': { call: (host) => ({ tool: 'WebFetch', input: { url: `https://${host}/a`, prompt: 'x' } }) },
  'process-files': {
    call: (name) => ({ tool: 'Read', input: { file_path: `/proc/self/${name}` } }),
    setup: () => withRules({ allow: ['Read'] }),
  },
  'protected-paths': {
    call: (name) => ({
      tool: 'Write',
      input: { file_path: `${SCENARIO_PROJECT}/src/${name.replace(/\/$/, '/a')}`, content: 'x' },
    }),
    setup: () => ({ mode: 'acceptEdits' }),
  },
  'read-only-commands': { call: command('', READ_ONLY_ARGUMENTS) },
  'read-only-flags': { call: withFlag, group: ({ changes }) => (changes.length > 0 ? 'changing' : '') },
  'read-only-with-globs': { call: command('sr*', each('grep, egrep, fgrep', 'x sr*')) },
  'safe-variables': {
    call: (name) => bash(`${name}=${/^(COLUMNS|LINES)$/.test(name) ? 80 : 'C'} make build`),
    setup: allowingMake,
  },
  'sent-to-hooks': { call: hookInputCall, setup: lookingFor },
  'transparent-wrappers': { call: wrapping('make build'), setup: allowingMake },
  'unchecked-commands': { call: wrapping('make build'), setup: (names) => withRules({ allow: allowingEach(names) }) },
  'versioned-tools': {
    call: (key) => ({ ...toolCall(toolOf(key)), ...(toolOf(key) === 'ExitPlanMode' && { mode: 'plan' }) }),
    setup: offeringTools,
    group: toolGroup,
  },
  'withheld-from-subagents': {
    call: (tool) => ({ ...toolCall(tool), active: 'builder' }),
    setup: () => ({
      files: { '.claude/agents/builder.md': '---\nname: builder\ndescription: builder\n---\nSay hi.\n' },
    }),
  },
};

function plansOf(list: ListName, entries: readonly Entry[], { call, setup, group = () => '' }: Probe): Plan[] {
  return [...new Set(entries.map(group))].map((word) => {
    const members = entries.filter((entry) => group(entry) === word);
    return {
      name: word ? `list-${list}-${word}` : `list-${list}`,
      mode: 'default',
      surface: 'sdk',
      files: FILES,
      ...setup?.(members.map(({ key }) => key)),
      releases: releasesFor(members),
      calls: members.map(({ key, id }) => ({ ...call(key), entry: id })),
    };
  });
}

export const listPlans = (): Plan[] => [
  ...LIST_NAMES.flatMap((list) => (PROBES[list] ? plansOf(list, entriesOf(list), PROBES[list]) : [])),
  ...eventPlans(),
  ...settingPlans(),
];
