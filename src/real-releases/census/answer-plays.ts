// What becomes of a hook's answer: where its words arrive, what it blocks, and what it carries to the next call.
import { CONTEXT_LIMIT } from '../../engine/hook-protocol/forms.js';
import type { Surface } from '../../model/call.js';
import type { Behaviour } from '../../versions/behaviour.js';
import type { SeenStep } from '../script.js';
import type { Facts, Play, Staging, Value } from './play.js';
import * as scene from './scenes.js';
import { FOLDER, SCENE_FILE, type Scene, STARTS_FILE, stageScenes } from './scenes.js';
import { eventsOf, startsIn } from './witness.js';

const ANSWER = `${FOLDER}/answer`;
const SCRIPTS = `${FOLDER}/answers`;

/** Runs the script of that name once, if it is there. Its words are not in the command, which a release may quote. */
const ANSWER_FILE = {
  [ANSWER]: `#!/bin/sh
cat > /dev/null
read -r scene < ${SCENE_FILE}
echo "$scene $1" >> ${STARTS_FILE}
[ -f "${SCRIPTS}/$1$2" ] && mv "${SCRIPTS}/$1$2" ${FOLDER}/$$ && . ${FOLDER}/$$
exit 0
`,
};

const answering = (event: string, form = ''): object => ({
  type: 'command',
  command: `${ANSWER} ${event} ${form}`.trim(),
  timeout: 30,
});
const prints = (value: unknown): string => `echo '${typeof value === 'string' ? value : JSON.stringify(value)}'`;
const specific = (hookEventName: string, fields: object): object => ({
  hookSpecificOutput: { hookEventName, ...fields },
});
const markOf = (event: string, form: string): string => `<${event}/${form}>`.replace(/\W/g, '_');
/** A text of that many characters, which ends in the mark. */
const padded = (mark: string, length: number): string => mark.padStart(length, 'some words ');

type Form = (mark: string, event: string) => string;

/** The ways of saying something that stop nothing. */
const TELLING: Readonly<Record<string, Form>> = {
  text: (mark) => prints(mark),
  'long-text': (mark) => prints(padded(mark, CONTEXT_LIMIT + 1)),
  'broken-json': (mark) => prints(`{${mark}}`),
  context: (mark, event) => prints(specific(event, { additionalContext: padded(mark, CONTEXT_LIMIT) })),
  'long-context': (mark, event) => prints(specific(event, { additionalContext: padded(mark, CONTEXT_LIMIT + 1) })),
  'misplaced-context': (additionalContext) => prints({ additionalContext }),
  'unnamed-context': (additionalContext) => prints({ hookSpecificOutput: { additionalContext } }),
  message: (systemMessage) => prints({ systemMessage }),
  error: (mark) => `${prints(mark)} >&2; exit 1`,
};

const BLOCKING: Readonly<Record<string, Form>> = {
  'exit-2': (mark) => `${prints(mark)} >&2; exit 2`,
  block: (reason) => prints({ decision: 'block', reason }),
  halt: (stopReason) => prints({ continue: false, stopReason }),
};

const MATCHERS: Readonly<Record<string, string>> = { PreToolUse: 'Bash', PostToolUse: 'Bash' };
const ONLY_TOLD = ['SessionStart', 'Setup', 'SubagentStart', 'PostCompact'];
const TOLD = [
  ...ONLY_TOLD,
  ...['UserPromptSubmit', 'UserPromptExpansion', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch'],
  ...['Stop', 'SubagentStop', 'PreCompact'],
];

function formsFor(event: string): [string, Form][] {
  const forms = { ...TELLING, ...(ONLY_TOLD.includes(event) && BLOCKING) };
  return Object.entries(forms).filter(([form]) => form !== 'halt');
}

/** All that a compaction hook prints may be echoed as the output of /compact. Only plain text is meant to be read. */
function formsReadFor(event: string): string[] {
  const forms = formsFor(event).map(([form]) => form);
  if (event === 'PreCompact') return forms.filter((form) => form.endsWith('-text') || form === 'text');
  return event === 'PostCompact' ? [] : forms;
}

const told = (mark: string, { requests }: SeenStep): boolean => requests.some(({ news }) => news.includes(mark));
const shown = (mark: string, { screen }: SeenStep): boolean => screen.some((line) => line.includes(mark));

const among = (events: readonly string[], known: Behaviour): string[] =>
  eventsOf(known).filter((event) => events.includes(event));

const GO_ON = { name: 'go-on', say: 'go on', raises: [] };
const TWO_CALLS = { ...scene.ONE_CALL, model: [scene.bash('echo out'), scene.READ_MISSING] };

/** Scenes in which each event has one hook for each of its forms. */
function stageForms(
  surface: Surface,
  events: readonly string[],
  formsOf: typeof formsFor,
  scenes: readonly Scene[],
): Staging {
  const groups = events.map((event) => [
    event,
    [{ matcher: MATCHERS[event], hooks: formsOf(event).map(([form]) => answering(event, form)) }],
  ]);
  const scripts = events.flatMap((event) =>
    formsOf(event).map(([form, say]) => [`${SCRIPTS}/${event}${form}`, say(markOf(event, form), event)]),
  );
  return stageScenes(surface, {
    scenes,
    hooks: Object.fromEntries(groups),
    files: { ...ANSWER_FILE, ...Object.fromEntries(scripts) },
  });
}

function readForms(steps: readonly SeenStep[], factsOf: (event: string) => [string, Value][]): Facts {
  const started = TOLD.filter((event) => startsIn(steps).some((line) => line.endsWith(` ${event}`)));
  return Object.fromEntries(started.map((event) => [event, Object.fromEntries(factsOf(event))]));
}

const telling: Play = {
  name: 'telling',
  events: TOLD,
  surfaces: ['sdk', 'interactive'],
  stage: (surface, known) =>
    stageForms(surface, among(TOLD, known), formsFor, [
      scene.INIT,
      TWO_CALLS,
      scene.SKILL_COMMAND,
      scene.SUBAGENT,
      GO_ON,
      scene.COMPACT,
      GO_ON,
    ]),
  read: (steps) =>
    readForms(steps, (event) =>
      formsReadFor(event).map((form) => [`tells.${form}`, steps.some((step) => told(markOf(event, form), step))]),
    ),
};

const SHOWN = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'Stop'];

const SHOWING: [string, Form][] = [
  ['message', TELLING.message as Form],
  // Not with `echo`, which may read the backslashes.
  [
    'terminalSequence',
    (mark) => `printf %s '${JSON.stringify({ terminalSequence: `\x1b]777;notify;hook;${mark}\x07` })}'`,
  ],
];

/** Apart from `telling`, whose long texts push others off the screen. */
const showing: Play = {
  name: 'showing',
  events: SHOWN,
  surfaces: ['interactive'],
  stage: (surface) =>
    stageForms(
      surface,
      SHOWN,
      () => SHOWING,
      [scene.START, TWO_CALLS].map((each) => ({ ...each, late: undefined })),
    ),
  read: (steps) =>
    readForms(steps, (event) =>
      SHOWING.map(([form]) => [`shows.${form}`, steps.some((step) => shown(markOf(event, form), step))]),
    ),
};

interface AnswerProbe {
  readonly event: string;
  /** The aspect under which the result is kept. */
  readonly aspect: string;
  readonly script: string;
  readonly scene: Omit<Scene, 'name' | 'raises'>;
  /** `starts` is how often the event's hook was started. */
  result(step: SeenStep, starts: number): Value;
}

const turns = ({ requests }: SeenStep): number => requests.filter(({ from }) => from === 'main').length;
const ECHO = { say: 'say something', model: [scene.bash('echo out')] };

/** What each event comes before, and how to see that it went ahead. */
const STOPPABLE: Readonly<Record<string, readonly [AnswerProbe['scene'], (step: SeenStep) => boolean]>> = {
  UserPromptSubmit: [{ say: 'hello' }, (step) => turns(step) > 0],
  UserPromptExpansion: [{ say: '/greet you' }, (step) => turns(step) > 0],
  PreToolUse: [ECHO, (step) => step.calls.Bash?.result?.failed === false],
  PostToolUse: [ECHO, (step) => turns(step) > 1],
  PostToolUseFailure: [{ say: 'read it', model: [scene.READ_MISSING] }, (step) => turns(step) > 1],
  PostToolBatch: [ECHO, (step) => turns(step) > 1],
  TaskCreated: [
    { say: 'keep a list', model: [scene.NEW_TASK] },
    (step) => /created success/.test(step.calls.TaskCreate?.result?.text ?? ''),
  ],
  PreCompact: [{ say: '/compact' }, (step) => step.screen.some((line) => line.includes('"compact_boundary"'))],
};

const blockingTrials = Object.entries(STOPPABLE).flatMap(([event, [scene, wentAhead]]) =>
  Object.entries(BLOCKING).map(([form, say]): AnswerProbe => {
    const mark = markOf(event, form);
    const result = (step: SeenStep): string =>
      `${wentAhead(step) ? 'goes on' : 'stops'}${told(mark, step) ? ' and tells the model' : ''}`;
    return { event, aspect: `blocks.${form}`, script: say(mark, event), scene, result };
  }),
);

const SESSION = { destination: 'session' };
const UPDATES: Readonly<Record<string, object>> = {
  addRules: { type: 'addRules', behavior: 'allow', rules: [{ toolName: 'Bash', ruleContent: 'make *' }], ...SESSION },
  acceptEdits: { type: 'setMode', mode: 'acceptEdits', ...SESSION },
  bypassPermissions: { type: 'setMode', mode: 'bypassPermissions', ...SESSION },
};
/** Long enough for the hook to answer first. */
const HOOK_PATIENCE_MS = 4000;

const carryingTrials: AnswerProbe[] = [
  ...Object.entries(UPDATES).map(
    ([name, update]): AnswerProbe => ({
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

/** One scene for each trial, in which the event's hook runs the trial's script. */
function trying(
  name: string,
  trials: readonly AnswerProbe[],
  opening: readonly Scene[],
  surfaces: Play['surfaces'],
): Play {
  const sceneName = ({ event, aspect }: AnswerProbe): string => `${event}.${aspect}`;
  const scenesOf = (trial: AnswerProbe): Scene[] => [
    // There must be something to compact.
    ...(trial.event === 'PreCompact' ? [{ ...ECHO, name: 'filler', raises: [] }] : []),
    {
      ...trial.scene,
      name: sceneName(trial),
      raises: [trial.event],
      write: { [`${SCRIPTS}/${trial.event}`]: trial.script },
    },
  ];
  return {
    name,
    surfaces,
    events: trials.map(({ event }) => event),
    stage(surface, known) {
      const events = among(
        trials.map(({ event }) => event),
        known,
      );
      return stageScenes(surface, {
        scenes: [...opening, ...trials.filter(({ event }) => events.includes(event)).flatMap(scenesOf)],
        hooks: Object.fromEntries(events.map((event) => [event, [{ hooks: [answering(event)] }]])),
        files: ANSWER_FILE,
      });
    },
    read(steps) {
      const facts: Record<string, Record<string, Value>> = {};
      for (const trial of trials) {
        const step = steps.find(({ name }) => name === sceneName(trial));
        const starts = startsIn(steps).filter((line) => line === `${sceneName(trial)} ${trial.event}`).length;
        if (step && starts > 0)
          facts[trial.event] = { ...facts[trial.event], [trial.aspect]: trial.result(step, starts) };
      }
      return facts;
    },
  };
}

export const ANSWER_PLAYS: readonly Play[] = [
  telling,
  showing,
  trying('blocking', blockingTrials, [scene.START], ['sdk']),
  trying('carrying', carryingTrials, [], ['sdk', 'interactive']),
];
