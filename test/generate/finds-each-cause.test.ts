// Each recording is checked as its owner would check it: with its setup, two releases, and no calls.
import { describe, expect, it } from 'vitest';
import { generateCalls } from '../../src/calls/generate/index.js';
import { analyse } from '../../src/compare/analyse.js';
import { evaluateCalls } from '../../src/compare/evaluate.js';
import { gatherCalls } from '../../src/compare/gather-calls.js';
import { kindOf } from '../../src/compare/kinds.js';
import { movesOf } from '../../src/compare/moves.js';
import { changesIn, rangeOf } from '../../src/compare/range.js';
import { replay, scenarioHooks } from '../../src/real-releases/scenario/predict.js';
import { readRecordings } from '../../src/real-releases/scenario/recordings.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { RELEASES } from '../../src/versions/data.generated.js';

const BATCH = 20;

const lost = (from, to) => `the guard that is lost from 2.1.${from} to 2.1.${to}`;

/** What may go unfound in a recording. */
const KNOWN_GAPS = {
  // The server or tool is in no file that gives calls.
  'server-policy-outranks': ['outranked-policy-denies-servers'],
  'list-versioned-tools-teams': ['team-tools-removed'],
  'checklist-haiku': ['model-names-move-on'],
  'list-sent-to-hooks': ['hooks-get-mcp-server', lost(274, 273)],
  // The call needs a word of each of two hooks, or a hook's word behind an allow rule in Monitor.
  'release-281-2-print': [lost(281, 280)],
  'hook-launch-forms': [lost(314, 312)],
  'release-314-terminal': [lost(314, 312)],
  // The change also moves a spelling that is none of its shapes.
  'likely-bash-allowed': ['pipelines-keep-line-breaks'],
  'likely-guarded': ['quoted-dashes-are-text'],
  'list-read-only-commands': ['bracket-tests-are-read-only'],
  'list-exec-wrappers': ['shell-prefixes-stripped'],
  'list-guarded-variables': ['shell-options-prompt'],
  'list-unchecked-commands': ['shell-prefixes-stripped'],
  'sweep-denied-argument': ['home-variable-resolved', lost(163, 162)],
  'sweep-denied-read': ['shell-prefixes-stripped', lost(128, 126)],
  'sweep-hook-conditions': ['hook-if-follows-links', lost(335, 334)],
  'sweep-removal-in-bypass': ['shell-prefixes-stripped', lost(128, 126), 'home-variable-resolved', lost(163, 162)],
};

const hasMoved = ({ observed }) => Object.keys(observed).length > 1;

/** No file says how a server marks a tool, or to which folder Claude has moved. A new start mode needs no call. */
async function recordedMoves(recording) {
  const calls = recording.calls.filter((call) => hasMoved(call) && !call.requiresUserInteraction && !call.cwd);
  const replays = await replay({ ...recording, calls });
  return replays
    .filter(({ misses }) => misses.length === 0)
    .flatMap(({ evaluation: { call, courses } }) => movesOf(courses[0].timeline).map((move) => ({ ...move, call })))
    .filter(({ older, newer }) => older.mode === newer.mode);
}

const positionsOf = (moves) => new Set(moves.map(({ position }) => position));

/** The causes at one release that the generated calls do not show. */
async function unfound(comparison, during, moves) {
  const missing = new Set(moves.flatMap(({ causes }) => causes));
  const { setup, range, surface } = comparison;
  // Left in the mode that each release starts in, so that a new one shows.
  const calls = generateCalls(setup, changesIn(range), { strict: true })
    .filter((call) => !call.mode && !call.surface && call.during === during)
    .map((call) => ({ ...call, surface }));
  for (let i = 0; i < calls.length && missing.size > 0; i += BATCH)
    for (const { courses } of await evaluateCalls(comparison, calls.slice(i, i + BATCH)))
      for (const cause of courses[0].timeline.flatMap((step) => step.causes)) missing.delete(cause);
  return [...missing];
}

/** A deny rule that only made a call prompt, as a match could not be ruled out, guarded nothing in it. */
const wasInDoubt = ({ by, outcome, step }) => by?.list === 'deny' && outcome === 'ask' && step !== 'deny-rule';

const losesGuard = (call, before, after, [cause]) =>
  !wasInDoubt(before) &&
  kindOf(call.tool, before, after, cause) === 'guard-lost' &&
  ['allow', 'classifier', 'stop'].includes(after.outcome);

/** A guard of Claude Code's own never counts, so no hook would be run for it. */
async function reportsLostGuard(comparison, isOwn) {
  const gathered = await gatherCalls(comparison, { history: false });
  const { groups } = await analyse(comparison, gathered, { spareHooks: isOwn });
  return groups.some(({ finding: { kinds, counts, level } }) =>
    isOwn ? counts : kinds.includes('guard-lost') && level !== 'rare',
  );
}

describe.concurrent.each(
  readRecordings()
    .filter(({ calls }) => calls.some(hasMoved))
    .map((recording) => [recording.name, recording]),
)('%s', (_, recording) => {
  it('has each cause found when strict, and each guard that lets a call run reported by default', async () => {
    const { surface, during } = recording;
    const moves = await recordedMoves(recording);
    const hooks = scenarioHooks(recording);
    const session = { setup: scenarioSetup(recording), surface, hooks };
    const missed = [];
    for (const position of positionsOf(moves)) {
      const here = moves.filter((move) => move.position === position);
      const [older, newer] = RELEASES.slice(position - 1);
      missed.push(...(await unfound({ ...session, range: rangeOf(older, newer) }, during, here)));
      const lostGuards = [
        [rangeOf(older, newer), here.filter((m) => losesGuard(m.call, m.older, m.newer, m.causes)).map((m) => m.older)],
        [rangeOf(newer, older), here.filter((m) => losesGuard(m.call, m.newer, m.older, m.causes)).map((m) => m.newer)],
      ];
      for (const [range, stops] of during ? [] : lostGuards) {
        const isOwn = stops.some(({ by }) => by);
        if (stops.length > 0 && !(await reportsLostGuard({ ...session, range, strict: false }, isOwn)))
          missed.push(`the guard that is lost from ${range.from} to ${range.to}`);
      }
    }
    await hooks.close();
    const unknown = missed.filter((gap) => !KNOWN_GAPS[recording.name]?.includes(gap));
    expect(unknown, unknown.join('; ')).toEqual([]);
  }, 120_000);
});
