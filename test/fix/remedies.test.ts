// Each remedy that names an edit is tested by making that edit to the recordings of its change.
import { describe, expect, test } from 'vitest';
import { describeCause } from '../../src/compare/causes.js';
import { kindOf, tightening } from '../../src/compare/kinds.js';
import { movesOf } from '../../src/compare/moves.js';
import { predict } from '../../src/real-releases/scenario/predict.js';
import { readRecordings } from '../../src/real-releases/scenario/recordings.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { CHANGES } from '../../src/versions/data.generated.js';
import { positionOf, RELEASES } from '../../src/versions/releases.js';

const recordings = new Map(readRecordings().map((recording) => [recording.name, recording]));

/** The recorded calls that a change moved, when it began or when it ended. */
async function movesBy(id, begins) {
  const moves = [];
  for (const recording of CHANGES[id].evidence.recordings.map((name) => recordings.get(name))) {
    const evaluations = await predict(recording, recording.releases[0], recording.releases.at(-1));
    for (const [i, { call, courses }] of evaluations.entries())
      for (const move of movesOf(courses[0].timeline))
        if (move.causes.includes(id) && behaviourOf(RELEASES[move.position]).has(id) === begins)
          moves.push({ ...move, call, scenario: { ...recording, calls: [recording.calls[i]] } });
  }
  return moves;
}

const RULE = /\b(?:Bash|Edit|Read|WebFetch)\((?!domain:…)[^)]*\)|(?<=deny `|and `)[A-Z]\w+(?=`)/g;
const ADDS_RULE = /\b(?:add|allow|deny)\b/i;
const LIST = /\b(allow|ask|deny)\b/i;
const SETTING = /\bset [`"]?([a-z][\w.]+)[`"]?(?::| to) (true|false|"\w+"|\{[^}]*\})/i;

const nested = (key, value) => key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value);

/** The settings that a remedy says to add. */
function editsIn(remedy) {
  const edits = [];
  for (const clause of remedy.split(/(?<=[a-z`)])\. |, or /)) {
    const rules = ADDS_RULE.test(clause) && clause.match(RULE);
    if (rules) edits.push({ permissions: { [LIST.exec(clause)?.[1].toLowerCase() ?? 'allow']: rules } });
    const setting = SETTING.exec(clause);
    if (setting) edits.push(nested(setting[1], JSON.parse(setting[2])));
  }
  return edits;
}

const wordings = Object.entries(CHANGES).flatMap(([id, change]) => [
  { id, begins: true, ...change },
  ...(change.ended ? [{ id, begins: false, ...change.ended }] : []),
]);

async function remedyOn(id, { scenario, call, position, older, newer }, downgrade = false) {
  const [before, after] = downgrade ? [newer, older] : [older, newer];
  const kind = kindOf(call.tool, before, after, id);
  const movement = { kind, before: before.outcome, after: after.outcome, call, setup: scenarioSetup(scenario) };
  return describeCause(id, position, downgrade, { ...movement, source: after.by ?? before.by });
}

describe('an edit that a remedy names restores a recorded call', () => {
  const named = wordings.flatMap((wording) => editsIn(wording.remedy).map((edit) => ({ ...wording, edit })));

  test('remedies that name one are found', () => expect(named.length).toBeGreaterThan(50));

  test.each(named)('$id: $edit', async ({ id, begins, remedy, edit }) => {
    const worksFrom = /(?:works|edits) from (\d+\.\d+\.\d+)/.exec(remedy)?.[1];
    let restored = 0;
    for (const { scenario, position, older, newer } of await movesBy(id, begins)) {
      const release = worksFrom ?? RELEASES[position];
      const edited = { ...scenario, args: ['--settings', JSON.stringify(edit), ...(scenario.args ?? [])] };
      const [{ courses }] = await predict(edited, release, release);
      const { value } = courses[0].timeline[0];
      // Back where it was, or further still from where the release put it.
      if (value.outcome !== newer.outcome && tightening(older, value) * tightening(older, newer) <= 0) restored++;
    }
    expect(restored).toBeGreaterThan(0);
  });
});

describe('an allow rule for the exact command', () => {
  test.each(wordings.filter(({ exactRuleHelps }) => exactRuleHelps))('helps with $id', async ({ id, begins }) => {
    const remedies = await Promise.all((await movesBy(id, begins)).map((move) => remedyOn(id, move)));
    expect(remedies.map(({ remedy }) => remedy).join()).toMatch(/exact command/);
  });

  test('is not advised where it is present, or where a deny rule outranks it', () => {
    const call = { tool: 'Bash', input: { command: 'find . -delete' }, surface: 'sdk' };
    const remedyUnder = (permissions) =>
      describeCause('find-actions-prompt', positionOf('2.1.113'), false, {
        kind: 'newly-prompts',
        before: 'allow',
        after: 'ask',
        to: '2.1.200',
        call,
        setup: scenarioSetup({ name: 'find', surface: 'sdk', calls: [], settings: { project: { permissions } } }),
      }).remedy;
    expect(remedyUnder({ allow: ['Bash(find *)'] })).toMatch(/exact command/);
    expect(remedyUnder({ allow: ['Bash(find . -delete)'] })).not.toMatch(/exact/);
    expect(remedyUnder({ deny: ['Bash(find *)'] })).not.toMatch(/exact/);
  });

  test('is left to the engine by every remedy', () =>
    expect(wordings.filter(({ remedy }) => /exact command|whole command\b(?! line)/.test(remedy))).toEqual([]));
});

describe('wording', () => {
  const lostGuard = { kind: 'guard-lost', before: 'deny', after: 'allow' };

  test('a lost guard never ends in nothing to do', () => {
    for (const [id, { holds }] of Object.entries(CHANGES))
      for (const release of holds.flatMap(({ since, until }) => [since, until ?? []].flat()))
        for (const downgrade of [false, true])
          expect(describeCause(id, positionOf(release), downgrade, lostGuard).remedy, id).not.toMatch(
            /^Nothing(?! makes)/,
          );
  });

  test('a change that ends has words for that', () =>
    expect(
      Object.keys(CHANGES).filter((id) => CHANGES[id].holds.some(({ until }) => until) !== 'ended' in CHANGES[id]),
    ).toEqual([]));

  test('a call that prompts on the older release is told the rule that lets it run there', async () => {
    const moves = await movesBy('read-only-takes-globs', true);
    const move = moves.find(({ call }) => call.input.command.startsWith('ls '));
    expect((await remedyOn('read-only-takes-globs', move, true)).remedy).toContain('add the allow rule Bash(ls *).');
  });

  test('a downgrade says what is lost and what to do there', async () => {
    const [move] = await movesBy('rules-unquote-program', true);
    const { title, remedy } = await remedyOn('rules-unquote-program', move, true);
    expect(title).toBe('Going back undoes “Rules match a command whose name is quoted or escaped”');
    expect(remedy).toMatch(/\. Or go back no further than 2\.1\.136\.$/);
  });
});
