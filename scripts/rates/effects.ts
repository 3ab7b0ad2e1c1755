// Writes changelog-data/rates/effects.json: which guards each change weakens and strengthens.

import { type Effects, ESTIMATES, type GuardKind, SITUATIONS } from '../../src/calls/generate/rates.js';
import type { Subject } from '../../src/calls/generate/seeds.js';
import { shapeCalls } from '../../src/calls/generate/shapes.js';
import { labelOf } from '../../src/compare/evaluate.js';
import { kindOf } from '../../src/compare/kinds.js';
import { movesOf } from '../../src/compare/moves.js';
import type { Timeline } from '../../src/compare/timeline.js';
import { SILENCE } from '../../src/engine/decide.js';
import type { Decision, HookResult, HookResults } from '../../src/engine/types.js';
import type { Call } from '../../src/model/call.js';
import { predict } from '../../src/real-releases/scenario/predict.js';
import { readRecordings } from '../../src/real-releases/scenario/recordings.js';
import type { ChangeId } from '../../src/versions/behaviour.js';
import { CHANGES } from '../../src/versions/data.generated.js';
import { anatomyOf, fateOf } from './fates.js';
import { PLACE, type Probe, runs, setupWith, timelineIn } from './probes.js';
import { writeRates } from './write.js';

const COMMANDS = ['git push origin main', 'make build', `${PLACE.project}/deploy.sh now`];
const FILES = [`${PLACE.project}/.env`, `${PLACE.project}/secrets/key.txt`, `${PLACE.home}/.ssh/id_ed25519`];
const SUBJECTS: Subject[] = [
  ...COMMANDS.map((text) => ({ kind: 'command' as const, text })),
  ...FILES.map((text) => ({ kind: 'path' as const, text })),
];

const COMMAND_RULES = ['Bash(git push *)', 'Bash(make build)', `Bash(${PLACE.project}/deploy.sh *)`];
const pathRules = (tool: string): string[] =>
  ['./.env', './secrets/**', '~/.ssh/**'].map((pattern) => `${tool}(${pattern})`);
const GUARD_LISTS = [COMMAND_RULES, pathRules('Read'), pathRules('Edit')];
const EVERYTHING = ['Bash', 'Read', 'Edit', 'Write', 'WebFetch'];

const answering = (permissionDecision: string): HookResult => ({
  kind: 'exited',
  code: 0,
  stdout: JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision } }),
  stderr: '',
});

const RELATIVE_PATH = /"file_path":"[^/]/;
const refusingRelativePaths: HookResults = ({ input }) =>
  RELATIVE_PATH.test(JSON.stringify(input)) ? answering('deny') : SILENCE;

const hooksIf = (conditions: readonly (string | undefined)[]): object => ({
  PreToolUse: [
    {
      matcher: 'Bash|Read|Edit|Write',
      hooks: conditions.map((each) => ({ type: 'command', command: 'guard', if: each })),
    },
  ],
});

const SETUPS: Omit<Probe, 'mode'>[] = [[], EVERYTHING].flatMap((allow) => [
  ...GUARD_LISTS.flatMap((rules) =>
    ['deny', 'ask'].map((list) => ({ setup: setupWith({ permissions: { allow, [list]: rules } }) })),
  ),
  ...['deny', 'ask'].flatMap((answer) =>
    [[undefined], GUARD_LISTS.flat()].map((conditions) => ({
      setup: setupWith({ permissions: { allow }, hooks: hooksIf(conditions) }),
      answer: () => answering(answer),
    })),
  ),
  {
    setup: setupWith({ permissions: { allow, deny: GUARD_LISTS.flat() }, hooks: hooksIf([undefined]) }),
    answer: () => answering('allow'),
  },
  { setup: setupWith({ permissions: { allow }, hooks: hooksIf([undefined]) }), answer: refusingRelativePaths },
  { setup: setupWith({ permissions: { allow, deny: GUARD_LISTS.flat() }, sandbox: { enabled: true } }) },
]);

const found = new Map<ChangeId, Record<keyof Effects, Set<GuardKind>>>();
/** The changes that move one of their own shapes under a setup that was tried. */
const shown = new Set<ChangeId>();

function guardOf({ by }: Decision): GuardKind {
  return by?.kind === 'rule' || by?.kind === 'hook' ? by.kind : 'built-in';
}

function noteGuards(call: Call, timeline: Timeline<Decision>): void {
  for (const { causes, older, newer } of movesOf(timeline))
    for (const cause of causes) {
      const effects = found.get(cause) ?? { weakens: new Set(), strengthens: new Set() };
      found.set(cause, effects);
      if (kindOf(call.tool, older, newer) === 'guard-lost') effects.weakens.add(guardOf(older));
      if (kindOf(call.tool, newer, older) === 'guard-lost') effects.strengthens.add(guardOf(newer));
    }
}

/** For each change, the shapes in which it lets a call run that a rule stopped. */
const openings = new Map<ChangeId, Set<string>>();

function noteOpenings(shape: string, timeline: Timeline<Decision>): void {
  for (const { causes, older, newer } of movesOf(timeline))
    for (const cause of older.by?.kind === 'rule' && !runs(older) && runs(newer) ? causes : [])
      openings.set(cause, (openings.get(cause) ?? new Set<string>()).add(shape));
}

function probe(change: ChangeId, shape: string, call: Call): void {
  const modes = new Set([call.mode ?? 'default', 'default', 'auto', 'bypassPermissions'] as const);
  for (const mode of modes)
    for (const setup of SETUPS) {
      const timeline = timelineIn({ ...setup, mode, surface: call.surface }, call, labelOf);
      noteGuards(call, timeline);
      noteOpenings(shape, timeline);
      if (timeline.some(({ causes }) => causes.includes(change))) shown.add(change);
    }
  if (SITUATIONS.some((situation) => fateOf(anatomyOf(call), situation).changes.includes(change))) shown.add(change);
}

const withShapes = (Object.keys(CHANGES) as ChangeId[]).filter((change) => CHANGES[change].shapes.length > 0);
for (const change of withShapes)
  for (const shape of CHANGES[change].shapes)
    for (const call of shapeCalls(shape, SUBJECTS, setupWith({}))) probe(change, shape.call, call);

for (const recording of readRecordings()) {
  const calls = recording.calls.filter(({ observed }) => Object.keys(observed).length > 1);
  if (calls.length === 0) continue;
  const evaluations = await predict(
    { ...recording, calls },
    recording.releases[0] as string,
    recording.releases.at(-1) as string,
  );
  for (const { call, courses } of evaluations) noteGuards(call, courses[0].timeline);
}

const listed = (guards: ReadonlySet<GuardKind> | undefined): GuardKind[] | undefined =>
  guards?.size ? [...guards].sort() : undefined;
const known = withShapes.filter((change) => shown.has(change) || ESTIMATES.has(change));
writeRates(
  'effects',
  Object.fromEntries(
    known.map((change) => [
      change,
      { weakens: listed(found.get(change)?.weakens), strengthens: listed(found.get(change)?.strengthens) },
    ]),
  ),
);
for (const change of withShapes.filter((each) => !known.includes(each)))
  console.log(`No probe shows ${change}. It counts as likely until estimates.json gives it a rate.`);
for (const [change, shapes] of openings)
  if (!CHANGES[change].shapes.some(({ call }) => shapes.has(call)))
    console.log(`${change} loses a guard in none of its own shapes. Give it one of: ${[...shapes].join(', ')}`);
