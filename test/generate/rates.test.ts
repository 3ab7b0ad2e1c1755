import { describe, expect, it } from 'vitest';
import { generateCalls } from '../../src/calls/generate/index.js';
import { mergeCalls } from '../../src/calls/generate/merge.js';
import { ESTIMATES, effectsOf, estimateOf, TYPICAL_CALLS } from '../../src/calls/generate/rates.js';
import { changesIn, rangeOf } from '../../src/compare/range.js';
import { LIKELY_RATE } from '../../src/compare/verdict.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { CHANGES } from '../../src/versions/data.generated.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';

function generated(project, from, to, { files, ...options } = {}) {
  const setup = scenarioSetup({ name: 'rates', surface: 'interactive', settings: { project }, files, calls: [] });
  const range = rangeOf(from, to);
  const session = { release: from, surface: 'interactive' };
  return generateCalls(setup, changesIn(range), { downgrade: range.downgrade, session, ...options });
}

const commands = (calls) => calls.map(({ input }) => input.command);
const rateOf = (calls, pattern) =>
  calls.filter(({ input }) => pattern.test(input.command)).reduce((sum, { rate = 0 }) => sum + rate, 0);

describe('the data', () => {
  it('takes a change that it does not know as likely, and as able to lose any guard', () => {
    expect(estimateOf('added-tomorrow')).toBeGreaterThanOrEqual(LIKELY_RATE);
    expect(effectsOf('added-tomorrow').weakens).toEqual(['rule', 'hook', 'built-in']);
  });

  it('names only changes that exist, and gives each estimate a reason', () => {
    const named = Object.values(TYPICAL_CALLS).flatMap((calls) => calls.flatMap(({ changes }) => changes));
    expect([...named, ...ESTIMATES.keys()].filter((change) => !CHANGES[change])).toEqual([]);
    expect([...ESTIMATES.values()].filter(({ reason }) => reason.length < 20)).toEqual([]);
  });
});

describe('a typical call', () => {
  const inBackground = (permissions) => generated({ permissions }, '2.1.191', '2.1.193');
  const BACKGROUND = / &$/;

  it('weighs as much as the real calls whose programs the setup allows', () => {
    const [none, some, all] = [[], ['Bash(bun *)'], ['Bash']].map((allow) =>
      rateOf(inBackground({ allow }), BACKGROUND),
    );
    expect(none).toBe(0);
    expect(some).toBeGreaterThan(0);
    expect(all).toBeGreaterThan(Math.max(some, LIKELY_RATE));
  });

  it('shows a program that the setup allows', () => {
    expect(commands(inBackground({ allow: ['Bash(bun *)'] }))).toContain('bun run build &');
  });

  it('is left out when no change in the range moves it', () => {
    expect(rateOf(generated({ permissions: { allow: ['Bash'] } }, '2.1.193', '2.1.195'), BACKGROUND)).toBe(0);
  });
});

describe('without strict', () => {
  const permissions = { deny: ['Bash(curl *)', 'Bash(wget *)'] };
  const behindEnv = (...range) => commands(generated({ permissions }, ...range)).filter((text) => /^env /.test(text));

  it('one rule shows that guards catch more, and every rule that they catch less', () => {
    expect(behindEnv('2.1.112', '2.1.113')).toEqual(['env curl https://example.com']);
    expect(behindEnv('2.1.113', '2.1.112')).toEqual(['env curl https://example.com', 'env wget https://example.com']);
  });

  it('rare spellings of allowed commands are left out', () => {
    const tries = (strict) =>
      commands(generated({ permissions: { allow: ['Bash(make *)'] } }, OLDEST, NEWEST, { strict })).includes(
        'make build {log}>/dev/null',
      );
    expect([tries(false), tries(true)]).toEqual([false, true]);
  });

  it('fifty hooks share the calls, and each keeps some', () => {
    const names = Array.from({ length: 50 }, (_, i) => `guard${i}`);
    const script = (name) => Array.from({ length: 40 }, (_, i) => `grep -q "git ${name} step${i}"`).join('\n');
    const files = Object.fromEntries(names.map((name) => [`.claude/hooks/${name}.sh`, script(name)]));
    const hooks = names.map((name) => ({ type: 'command', command: `.claude/hooks/${name}.sh` }));
    const calls = generated({ hooks: { PreToolUse: [{ matcher: 'Bash', hooks }] } }, OLDEST, NEWEST, { files });
    expect(calls.length).toBeLessThan(1000);
    expect(new Set(calls.flatMap(({ plain, madeFor = [] }) => (plain ? madeFor : []))).size).toBe(50);
  });
});

it('a call that comes twice adds its measured rates, drops an estimate, and keeps who it was made for', () => {
  const call = { tool: 'Bash', input: { command: 'ls' } };
  const twins = [
    { rate: 0.5, estimated: true },
    { rate: 0.25, madeFor: ['a'] },
    { rate: 0.125 },
    { plain: true, madeFor: ['b'] },
  ];
  expect(mergeCalls(twins.map((twin) => ({ ...call, ...twin })))).toEqual([
    { ...call, rate: 0.375, plain: true, madeFor: ['a', 'b'] },
  ]);
});
