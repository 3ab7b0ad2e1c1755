// Holds the model against the census, on both sides of each move.
import { describe, expect, test } from 'vitest';
import { claimOf, movesIn } from '../../scripts/census/compile.js';
import { readCensus } from '../../scripts/census/files.js';
import { describeMove, unexplainedMoves } from '../../scripts/census/moves.js';
import { factOn, factsOfSubject, isInCensus } from '../../src/engine/hook-protocol/census.js';
import { toolRemoval } from '../../src/engine/tools/availability.js';
import { rowIn } from '../../src/real-releases/census/table.js';
import { PLAYS, takeCensus } from '../../src/real-releases/census/take.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { behaviourOf, everListed, isListed } from '../../src/versions/behaviour.js';
import { CHANGES } from '../../src/versions/data.generated.js';
import { positionOf, RELEASES } from '../../src/versions/releases.js';

const census = readCensus();
const surfaceOf = ({ play, aspect }) => aspect.split('@')[1] ?? Object.keys(census[play].releases)[0];
const before = (release) => RELEASES[positionOf(release) - 1];

/** Moves that need no change, with the reason. */
const WAIVED = {
  '2.1.142 Notification:plan seen': 'prompts-do-not-notify, which begins a release earlier for other prompts',
  '2.1.78 PreToolUse:Bash-started-apart env.CLAUDE_PROJECT_DIR': 'the note worktree-is-the-project',
  '2.1.88 SubagentStart seen': 'the note agents-need-ripgrep: the agent of the play is not found',
};

test('every play has its data', () => {
  expect(Object.keys(census)).toEqual(expect.arrayContaining(PLAYS.map(({ name }) => name)));
});

test.each(PLAYS)(
  'in $name, whatever is lost or changed is narrowed down to neighbours',
  async (play) => {
    const asked = [];
    const ask = async (_, surface, release) => void asked.push(`${surface} ${release}`);
    const survey = {
      ask,
      at: () => [],
      published: RELEASES,
      suspects: new Set(),
      isAtHand: () => false,
      lossesOnly: true,
    };
    const { releases } = await takeCensus(play, survey, census[play.name]);
    expect(asked).toEqual([]);
    expect(Object.keys(releases)).toEqual(Object.keys(census[play.name].releases));
  },
  30_000,
);

test('every event is raised', () => {
  expect(everListed('hook-events').filter((event) => !isInCensus(event))).toEqual([]);
});

test('whatever is lost or changed has a change or a waiver, and no waiver is stale', () => {
  const moves = unexplainedMoves(census).map((move) => describeMove(move).split(': ')[0]);
  expect([...new Set(moves)].sort()).toEqual(Object.keys(WAIVED).sort());
}, 30_000);

test('the model has the value that was seen, on both sides of each move that a change claims', () => {
  const claimed = movesIn(census).filter((move) => isInCensus(move.subject.split(':')[0]) && claimOf(move, CHANGES));
  expect(claimed.length).toBeGreaterThan(100);
  for (const move of claimed) {
    const fact = factsOfSubject(move.subject, surfaceOf(move))[move.aspect.split('@')[0]];
    const on = (release) => factOn(fact, behaviourOf(release)) ?? null;
    const sides = [on(before(claimOf(move, CHANGES).release)), on(move.release)];
    expect(sides, describeMove(move)).toEqual([move.before, move.after]);
  }
}, 30_000);

describe.each(Object.entries(census.turn.releases))('on %s', (surface, releases) => {
  const setup = scenarioSetup({ name: 'empty', surface, calls: [] });
  const versioned = ['Grep', 'Glob', ...everListed('versioned-tools').map((entry) => entry.replace(/@.*/, ''))];
  // The census leaves teams off, and the model takes them as on.
  const tools = [...new Set(versioned)].filter((tool) => !tool.startsWith('Team'));

  test('the engine offers the tools that were offered', () => {
    for (const release of releases) {
      const behaviour = behaviourOf(release);
      const context = { setup, behaviour, surface, policy: setup.policy(behaviour, surface), mode: 'default' };
      const row = rowIn(census.turn, surface, release);
      expect(
        tools.filter((tool) => !toolRemoval(tool, context)),
        release,
      ).toEqual(tools.filter((tool) => row.has(`tools ${tool}`)));
    }
  });

  test('an event of a plain turn is raised on the releases that know it', () => {
    for (const release of releases)
      for (const subject of Object.keys(census.turn.facts).filter((name) => name !== 'tools'))
        expect(rowIn(census.turn, surface, release).has(`${subject} seen`), `${subject} on ${release}`).toBe(
          isListed(behaviourOf(release), 'hook-events', subject.split(':')[0]),
        );
  });
});
