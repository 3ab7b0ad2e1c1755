import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCall } from '../../src/calls/spelling.js';
import { labelOf } from '../../src/compare/evaluate.js';
import { stepAt, timelineOf } from '../../src/compare/timeline.js';
import { decide, SILENCE } from '../../src/engine/decide.js';
import { check, planFix, RELEASES, writePatches } from '../../src/index.js';
import { MODES, SURFACES } from '../../src/model/call.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { answer, hooksOn, makeProject } from '../support/project.js';

const RULES = [
  'Bash',
  'Bash(git push *)',
  'Bash(git:*)',
  'Bash(npm run build)',
  'Read(.env)',
  'Edit(src/**)',
  'Read(//etc/**)',
  'mcp__issue-tracker',
  'WebFetch(domain:*.example.com)',
];
const CALLS = [
  'Bash(git push origin main)',
  'Bash(env git  push origin main)',
  'Bash(cd src && npm run build > out.txt)',
  'Bash(cat .env | head)',
  'Bash(grep -r KEY .)',
  'Read(.env)',
  'Write(pkg/src/a.ts)',
  'Edit(.git/config)',
  'Grep(src)',
  'WebFetch(https://a.example.com/)',
  'mcp__issue-tracker__close',
];

const rules = fc.subarray(RULES, { maxLength: 3 });
const permissions = fc.record({ allow: rules, ask: rules, deny: rules });
const hooks = fc
  .tuple(
    fc.constantFrom('*', 'Bash', 'Bash,Write', 'mcp__issue-tracker'),
    fc.constantFrom(answer('allow'), answer('ask'), answer('deny'), 'exit 2', 'exit 1', 'true'),
    fc.constantFrom({}, {}, { if: 'Write(src/**)' }, { onFailure: 'block' }),
  )
  .map((parts) => hooksOn(...parts));
const settings = fc.record({ permissions, hooks }, { requiredKeys: ['permissions'] });
const release = fc.constantFrom(...RELEASES);
const session = fc.record({ mode: fc.constantFrom(...MODES), surface: fc.constantFrom(...SURFACES) });

const holds = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 2176, numRuns });
const run = (project, options) => check({ ...makeProject(project).options, calls: CALLS, all: true, ...options });
const outcomes = ({ calls }) => calls.map(({ timeline }) => timeline.map((step) => [step.since, labelOf(step)]));

test('a release against itself finds nothing', () =>
  holds(15, settings, release, session, async (project, version, where) => {
    const report = await run(project, {
      ...where,
      from: version,
      to: version,
      calls: undefined,
      all: false,
      hooks: 'assume',
    });
    expect(report).toMatchObject({ status: 'unchanged', findings: [], calls: [] });
  }));

test('a downgrade mirrors the upgrade', () =>
  holds(15, settings, release, release, session, async (project, a, b, where) => {
    const [up, down] = [
      await run(project, { ...where, from: a, to: b, strict: true }),
      await run(project, { ...where, from: b, to: a, strict: true }),
    ];
    const summary = ({ findings }) =>
      findings.map(({ cause, source, callCount }) => [cause, source?.text, callCount].join()).sort();
    expect(outcomes(down)).toEqual(outcomes(up));
    expect(summary(down)).toEqual(summary(up));
  }));

test('the order of rules without ! does not matter', () =>
  holds(25, permissions, session, async (lists, where) => {
    const reversed = Object.fromEntries(Object.entries(lists).map(([list, entries]) => [list, entries.toReversed()]));
    const options = { ...where, from: RELEASES[0] };
    expect(outcomes(await run({ permissions: reversed }, options))).toEqual(
      outcomes(await run({ permissions: lists }, options)),
    );
  }));

test('a timeline equals evaluating every release one by one', () =>
  holds(
    60,
    settings,
    fc.constantFrom(...CALLS),
    session,
    fc.constantFrom('', 'allow', 'ask'),
    async (project, text, where, said) => {
      const result = said ? { ...SILENCE, stdout: answer(said).slice(6, -1) } : SILENCE;
      const newSetup = () => scenarioSetup({ settings: { project }, ...where });
      const setup = newSetup();
      const call = { ...parseCall(text, setup.options), surface: where.surface };
      const ask = (behaviour, under = setup) => decide(under, call, behaviour, () => result);
      const timeline = timelineOf({ ask, label: labelOf }, 0, RELEASES.length - 1);
      // Newest first and on another setup, so that a cache that outlives its release would show.
      const fresh = newSetup();
      const oneByOne = RELEASES.toReversed().map((version) => labelOf(ask(behaviourOf(version), fresh)));
      expect(RELEASES.map((_, position) => labelOf(stepAt(timeline, position).value))).toEqual(oneByOne.reverse());
      expect(timeline.slice(1).filter(({ causes }) => causes.length === 0)).toEqual([]);
    },
  ));

test('assume includes what run finds', () =>
  holds(20, fc.record({ permissions, hooks }), release, release, session, async (project, from, to, where) => {
    for (const call of CALLS) {
      const options = { ...where, from, to, calls: [call] };
      const [ran, assumed] = [await run(project, options), await run(project, { ...options, hooks: 'assume' })];
      if (ran.status === 'changed') expect(assumed.status).not.toBe('unchanged');
      for (const end of [0, -1]) {
        const { outcome, possible = [outcome] } = assumed.calls[0].timeline.at(end);
        expect(possible).toContain(ran.calls[0].timeline.at(end).outcome);
      }
    }
  }));

test('an applied fix does what it said', async () => {
  let applied = 0;
  await holds(20, settings, fc.constantFrom('2.1.76', '2.1.190'), fc.boolean(), async (project, from, takesChoice) => {
    const options = { ...makeProject(project).options, from, to: '2.1.272', calls: CALLS, all: true };
    const before = await check(options);
    const choice = takesChoice ? (await planFix(options)).proposals.find((proposal) => proposal.choice) : undefined;
    const plan = await planFix({ ...options, take: choice && [choice.id] });
    writePatches(plan.patches);
    applied += plan.patches.length;
    const said = [...plan.restores, ...plan.alsoChanges];
    (await check(options)).calls.forEach(({ text, timeline }, i) => {
      for (const [version, end] of [
        [from, 0],
        [options.to, -1],
      ]) {
        const effect = said.find((other) => other.text === text && other.release === version);
        expect(timeline.at(end).outcome).toBe(effect?.after ?? before.calls[i].timeline.at(end).outcome);
      }
    });
  });
  expect(applied).toBeGreaterThan(1);
});
