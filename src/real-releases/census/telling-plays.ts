// Where a hook's words arrive: at the model, or on the screen.
import { CONTEXT_LIMIT } from '../../engine/hook-protocol/forms.js';
import type { Surface } from '../../model/call.js';
import type { SeenStep } from '../script.js';
import {
  ANSWER_FILE,
  among,
  answering,
  BLOCKING,
  type Form,
  markOf,
  prints,
  SCRIPTS,
  shown,
  specific,
  told,
} from './answering.js';
import type { Facts, Play, Staging, Value } from './play.js';
import * as scene from './scenes.js';
import { type Scene, stageScenes } from './staging.js';
import { startsIn } from './witness.js';

/** A text of that many characters, which ends in the mark. */
const padded = (mark: string, length: number): string => mark.padStart(length, 'some words ');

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
  surfaces: ['sdk', 'interactive', 'print'],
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

export const TELLING_PLAYS: readonly Play[] = [telling, showing];
