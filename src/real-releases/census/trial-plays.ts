// What a hook's answer blocks, what it carries to the next call, and what becomes of one that is late.
import { SCENARIO_PROJECT as PROJECT } from '../scenario/scenario.js';
import type { SeenStep } from '../script.js';
import { BLOCKING, markOf, prints, shown, specific, told } from './answering.js';
import type { Play } from './play.js';
import * as scene from './scenes.js';
import { STARTS_FILE } from './staging.js';
import { type Moment, type Trial, trying } from './trials.js';

const turns = ({ requests }: SeenStep): number => requests.filter(({ from }) => from === 'main').length;
const compacted = ({ requests }: SeenStep): boolean => requests.some(({ from }) => from === 'compaction');
const ECHO: Moment = { say: 'say something', model: [scene.bash('echo out')] };
const GO_ON: Moment = { say: 'go on' };

interface Stoppable extends Pick<Trial, 'event' | 'before' | 'after'> {
  /** Of the event, where it has several. */
  readonly reason?: string;
  scene: Moment | ((mark: string) => Moment);
  wentAhead(step: SeenStep, mark: string): boolean;
}

const STOPPABLE: readonly Stoppable[] = [
  { event: 'UserPromptSubmit', scene: { say: 'hello' }, wentAhead: (step) => turns(step) > 0 },
  { event: 'UserPromptExpansion', scene: { say: '/greet you' }, wentAhead: (step) => turns(step) > 0 },
  { event: 'PreSkillShellCommand', scene: scene.SKILL_SHELL, wentAhead: (step) => turns(step) > 0 },
  { event: 'PreToolUse', scene: ECHO, wentAhead: (step) => step.calls.Bash?.result?.failed === false },
  { event: 'PostToolUse', scene: ECHO, wentAhead: (step) => turns(step) > 1 },
  {
    event: 'PostToolUseFailure',
    scene: { say: 'read it', model: [scene.READ_MISSING] },
    wentAhead: (step) => turns(step) > 1,
  },
  { event: 'PostToolBatch', scene: ECHO, wentAhead: (step) => turns(step) > 1 },
  {
    event: 'TaskCreated',
    scene: { say: 'keep a list', model: [scene.NEW_TASK] },
    wentAhead: (step) => /created success/.test(step.calls.TaskCreate?.result?.text ?? ''),
  },
  {
    event: 'Elicitation',
    scene: (mark) => ({
      say: 'ask the server',
      model: [{ tool: 'mcp__kit__ask', input: { about: mark.toUpperCase() } }],
    }),
    wentAhead: (step, mark) => shown(`Who? ${mark.toUpperCase()}`, step),
  },
  { event: 'PreCompact', before: [ECHO], scene: { say: '/compact' }, wentAhead: compacted },
  { event: 'PreCompact', reason: 'auto', before: [scene.FILL_CONTEXT], scene: GO_ON, wentAhead: compacted },
];

/** A subagent in the background may go on after the turn has ended. */
const PAUSE: Moment = { until: { file: STARTS_FILE, holds: 'what never comes', ms: scene.SOON_MS / 2 } };

/** The ends of work, which a hook may hold up. */
const GATED: readonly Stoppable[] = [
  {
    event: 'SubagentStop',
    scene: { ...scene.SUBAGENT, subagent: [] },
    after: [PAUSE],
    wentAhead: ({ requests }) => requests.filter(({ from }) => from === 'subagent').length === 1,
  },
  {
    event: 'TaskCompleted',
    scene: {
      say: 'keep a list',
      model: [scene.NEW_TASK, { tool: 'TaskUpdate', input: { taskId: '1', status: 'pending' } }, scene.finishTask('1')],
    },
    wentAhead: (step) => /Updated task/.test(step.calls.TaskUpdate?.result?.text ?? ''),
  },
];

const stopping = ({ reason, scene, wentAhead, ...trial }: Stoppable): Trial[] =>
  Object.entries(BLOCKING).map(([form, say]): Trial => {
    const aspect = ['blocks', form, reason ?? []].flat().join('.');
    const mark = markOf(trial.event, aspect);
    return {
      ...trial,
      aspect,
      script: say(mark, trial.event),
      scene: typeof scene === 'function' ? scene(mark) : scene,
      result: (step) =>
        `${wentAhead(step, mark) ? 'goes on' : 'stops'}${told(mark, step) ? ' and tells the model' : ''}`,
    };
  });

const SESSION = { destination: 'session' };
const UPDATES: Readonly<Record<string, object>> = {
  addRules: { type: 'addRules', behavior: 'allow', rules: [{ toolName: 'Bash', ruleContent: 'make *' }], ...SESSION },
  acceptEdits: { type: 'setMode', mode: 'acceptEdits', ...SESSION },
  bypassPermissions: { type: 'setMode', mode: 'bypassPermissions', ...SESSION },
};
/** Long enough for the hook to answer first. */
const HOOK_PATIENCE_MS = 4000;

const CARRYING: Trial[] = [
  ...Object.entries(UPDATES).map(
    ([name, update]): Trial => ({
      event: 'PermissionRequest',
      aspect: `carries.${name}`,
      script: prints(specific('PermissionRequest', { decision: { behavior: 'allow', updatedPermissions: [update] } })),
      scene: {
        restart: scene.inMode('default'),
        say: 'make two files',
        model: ['first', 'second'].map((file) => ({
          ...scene.bash(`${name === 'addRules' ? 'make' : 'touch'} ${file}`, file),
          patienceMs: HOOK_PATIENCE_MS,
        })),
      },
      result: (_, starts) => starts === 1,
    }),
  ),
  {
    event: 'SessionStart',
    aspect: 'carries.variables',
    script: 'echo "export CARRIED=over-from-the-hook" >> "$CLAUDE_ENV_FILE"',
    scene: { restart: scene.inMode('default'), say: 'show it', model: [scene.bash('env | grep CARRIED')] },
    result: (step) => told('over-from-the-hook', step),
  },
  {
    event: 'PostToolUse',
    aspect: 'carries.updatedToolOutput',
    script: prints(
      specific('PostToolUse', {
        updatedToolOutput: { stdout: 'replaced-by-the-hook', stderr: '', interrupted: false, isImage: false },
      }),
    ),
    scene: ECHO,
    result: (step) => told('replaced-by-the-hook', step),
  },
];

/** A trial of whether words reach the model. */
function telling(
  event: string,
  form: string,
  say: (mark: string) => string,
  rest: Pick<Trial, 'scene'> & Partial<Trial>,
): Trial {
  const mark = markOf(event, form);
  return { event, aspect: `tells.${form}`, script: say(mark), result: (step) => told(mark, step), ...rest };
}

const LATER_STARTS: Readonly<Record<string, Pick<Trial, 'before' | 'scene' | 'after'>>> = {
  compact: { before: [ECHO, scene.FILL_CONTEXT], scene: GO_ON },
  clear: { scene: { say: '/clear' }, after: [GO_ON] },
  resume: { scene: { ...GO_ON, restart: scene.inMode('default', '--continue') } },
};

const RESTARTING = Object.entries(LATER_STARTS).map(([reason, moments]) =>
  telling('SessionStart', `text.${reason}`, prints, moments),
);

const context = (additionalContext: string): object => specific('PostToolUse', { additionalContext });

/** The hook logs that it has answered. Its words then have two turns in which to arrive. */
function inBackground(form: string, handler: object, say: (mark: string) => string, status = 0): Trial {
  const answered = `answered ${form}`;
  const after = [{ ...GO_ON, until: { file: STARTS_FILE, holds: answered, ms: scene.SOON_MS } }, GO_ON];
  const script = (mark: string): string => `${say(mark)}; echo ${answered} >> ${STARTS_FILE}; exit ${status}`;
  return telling('PostToolUse', form, script, { handler, scene: ECHO, after });
}

const LINGERING: readonly Trial[] = [
  ...RESTARTING,
  inBackground('async-context', { async: true }, (mark) => prints(context(mark))),
  inBackground('async-lines', { async: true }, (mark) => prints(JSON.stringify(context(mark), null, 2))),
  inBackground('rewake', { asyncRewake: true }, (mark) => `${prints(mark)} >&2`, 2),
  {
    event: 'WorktreeCreate',
    aspect: 'carries.dotted-path',
    script: `{ git -c user.name=a -c user.email=a@example.com commit --allow-empty -m a; git worktree add ../side; } >&2; echo ${PROJECT}/../side`,
    scene: {
      say: 'work apart',
      model: [
        { tool: 'EnterWorktree', input: { name: 'side' } },
        { tool: 'ExitWorktree', input: { action: 'keep' } },
      ],
    },
    result: (step) => step.calls.EnterWorktree?.result?.failed === false,
  },
];

export const TRIAL_PLAYS: readonly Play[] = [
  trying('gating', GATED.flatMap(stopping), [scene.START], ['sdk', 'interactive', 'print']),
  trying('blocking', STOPPABLE.flatMap(stopping), [scene.START], ['sdk', 'interactive', 'print']),
  trying('carrying', CARRYING, [], ['sdk', 'interactive']),
  trying('lingering', LINGERING, [scene.START], ['sdk', 'interactive', 'print']),
];
