import { describe, expect, it } from 'vitest';
import { replayOn, withNewSteps } from '../../scripts/catch-up/compare.js';
import { confirmationOf, withConfirmation } from '../../scripts/catch-up/confirmed.js';
import { draftChange } from '../../scripts/catch-up/draft.js';
import { changeSchema } from '../../scripts/data-schema.js';
import { AREAS, randomScenario } from '../../scripts/differential/scenarios.js';
import { Score } from '../../scripts/differential/score.js';

describe('catch-up', () => {
  const recording = {
    name: 'push',
    surface: 'sdk',
    releases: ['2.1.76', '2.1.90'],
    calls: [{ tool: 'Bash', input: { command: 'git push' }, observed: { '2.1.76': 'ask' } }],
  };
  const answering =
    (...labels) =>
    async () => [labels.shift()];

  it('leaves a recording as it is when nothing moved', async () => {
    const { recording: extended, moves } = await replayOn(recording, '2.1.90', '2.1.91', answering('ask'));
    expect(moves).toEqual([]);
    expect(withNewSteps(recording, extended)).toBe(recording);
  });

  it('confirms a recording through a release, until it is edited', () => {
    const confirmation = confirmationOf([recording], '2.1.91');
    const [kept, edited] = withConfirmation([recording, { ...recording, surface: 'print' }], confirmation);
    expect(kept.releases).toEqual(['2.1.76', '2.1.90', '2.1.91']);
    expect(edited.releases).toEqual(recording.releases);
  });

  it('asks the previous release too when the recording ends before it', async () => {
    const { recording: extended, moves } = await replayOn(recording, '2.1.100', '2.1.101', answering('deny', 'deny'));
    expect(moves).toEqual([]);
    expect(withNewSteps(recording, extended)).toMatchObject({
      releases: ['2.1.76', '2.1.90', '2.1.100'],
      calls: [{ observed: { '2.1.76': 'ask', '2.1.100': 'deny' } }],
    });
  });

  it('takes no move from a single run, and no unreadable result for "unchanged"', async () => {
    expect((await replayOn(recording, '2.1.90', '2.1.91', answering('deny', 'ask', 'ask'))).moves).toEqual([]);
    const stale = await replayOn(recording, '2.1.90', '2.1.91', async () => ['deny']);
    expect(stale.moves).toMatchObject([{ after: 'unknown' }]);
    const unreadable = await replayOn(recording, '2.1.100', '2.1.101', async () => ['unknown']);
    expect(unreadable.moves).toMatchObject([{ after: 'unknown' }]);
  });

  it('drafts a change that lacks only its texts', async () => {
    const replayed = await replayOn(recording, '2.1.90', '2.1.91', answering('allow', 'ask', 'allow'));
    expect(replayed.recording.releases).toEqual(['2.1.76', '2.1.90', '2.1.91']);
    const draft = draftChange('2.1.91', [replayed]);
    expect(draft).toMatchObject({ holds: [{ since: '2.1.91' }], shapes: [{ call: 'Bash(git push)' }], area: 'bash' });
    const missing = changeSchema.safeParse(draft).error.issues.map(({ path }) => path[0]);
    expect(missing).toEqual(['title', 'explanation', 'remedy']);
  });
});

describe('differential', () => {
  const recipe = { areas: AREAS, calls: 20 };

  it('gives one scenario for one seed', () => {
    expect(randomScenario('a', recipe)).toEqual(randomScenario('a', recipe));
    expect(randomScenario('a', recipe).calls).not.toEqual(randomScenario('b', recipe).calls);
  });

  it('takes commands and rules from lists', () => {
    const ruleLists = [{ allow: ['Bash(ls)'] }];
    const { settings, calls } = randomScenario('a', { areas: ['bash'], calls: 5, commands: ['ls'], ruleLists });
    expect(settings).toEqual({ project: { permissions: ruleLists[0] } });
    expect(calls).toEqual([{ tool: 'Bash', input: { command: 'ls' } }]);
  });

  it('scores misses, false alarms and unreadable results apart', () => {
    const score = new Score();
    const add = (really, said) =>
      score.add(really.map((observed, i) => ({ release: `${i}`, observed, predicted: said[i] })));
    add(['ask', 'deny'], ['ask', 'deny']);
    add(['ask', 'deny'], ['ask', 'unknown']);
    add(['ask', 'unknown'], ['ask', 'ask']);
    expect(add(['ask', 'ask'], ['ask', 'allow'])).toMatchObject({ release: '1' });
    expect({ ...score }).toEqual({
      calls: 3,
      agreed: 1,
      unknown: 1,
      unreadable: 1,
      changes: 2,
      missed: 1,
      falseAlarms: 1,
    });
  });
});
