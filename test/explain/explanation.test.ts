import { describe, expect, it } from 'vitest';
import { renderExplanation } from '../../src/report/explanation.js';
import refusals from '../fixtures/refusals.json' with { type: 'json' };
import { answers, explained, hook } from './support.js';

const PUSH = 'Bash(git push origin feature/login)';
const APPROVED_AND_DENIED = { permissions: { deny: ['Bash(git push *)'] }, ...hook(answers('allow')) };
const RANGE = { from: '2.1.76', to: '2.1.272' };

const textOf = (call, options) =>
  renderExplanation({ calls: [call], files: [], origins: {}, sources: [], warnings: [] }, 'text', options);

describe('an explanation', () => {
  it('says which hook answered, which rule matched and which step decided', async () => {
    const { verdict, before, after, changes } = await explained(PUSH, APPROVED_AND_DENIED, RANGE);
    expect(verdict).toBe('changed');
    expect(changes).toMatchObject([{ cause: 'hook-allow-obeys-rules', release: '2.1.77' }]);
    expect(before).toMatchObject({
      outcome: 'allow',
      decidedAt: 'hook',
      hooks: [{ answer: 'allow' }],
      rules: [{ line: 4 }],
    });
    expect(after).toMatchObject({
      outcome: 'deny',
      decidedAt: 'deny-rule',
      by: { file: '.claude/settings.json', line: 4 },
    });
  });

  it('shows the decision as a diff', async () => {
    const text = textOf(await explained(PUSH, APPROVED_AND_DENIED, RANGE));
    expect(text).toMatch(/^ {2}rule +deny Bash\(git push \*\) +.claude\/settings.json:4$/m);
    expect(text).toMatch(/^- outcome +allow$/m);
    expect(text).toMatch(/^\+ outcome +deny$/m);
  });

  it('names the part of a chain that no rule covers', async () => {
    const { after, diagnoses } = await explained('Bash(npm test && make deploy)', {
      permissions: { allow: ['Bash(npm test)'] },
    });
    expect(after.rules).toMatchObject([{ text: 'allow Bash(npm test)' }]);
    expect(diagnoses[0].cause).toContain('"make deploy"');
  });

  it('mirrors a downgrade', async () => {
    const { before, after } = await explained(PUSH, APPROVED_AND_DENIED, { from: RANGE.to, to: RANGE.from });
    expect([before.outcome, after.outcome]).toEqual(['deny', 'allow']);
  });

  it('keeps a change that was reverted', async () => {
    const project = hook(answers('deny'), { matcher: 'Read', if: 'Read(src/**)' });
    const call = await explained('Read(src/a.ts)', project, RANGE);
    expect(call.verdict).toBe('same');
    expect(call.changes[0]).toMatchObject({ release: '2.1.85', revertedIn: '2.1.176' });
    expect(textOf(call)).toContain('Not the upgrade');
  });

  it('gives each possibility for a hook that was not run', async () => {
    const { verdict, possibilities, before } = await explained(PUSH, APPROVED_AND_DENIED, { ...RANGE, assume: true });
    expect(verdict).toBe('unknown');
    expect(before).toMatchObject({ outcome: 'unknown', hooks: [{ answer: 'unknown' }] });
    expect(possibilities).toContainEqual(expect.objectContaining({ answer: 'allow', before: 'allow', after: 'deny' }));
  });

  it('does not call a release newer than the data unchanged', async () => {
    const { verdict, after } = await explained(PUSH, {}, { to: '9.0.0' });
    expect([verdict, after.outcome]).toEqual(['unknown', 'unknown']);
  });

  it('masks secrets and lets no control sequence through', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const project = hook(`printf '\\033[2Jbad ${token}' >&2; exit 2`);
    const call = await explained(`Bash(git push https://dev:${token}@example.com/app)`, project);
    expect(JSON.stringify(call)).not.toContain(token);
    expect(textOf(call)).not.toContain('\u001b');
  });

  it('fits a narrow terminal', async () => {
    const text = textOf(await explained(PUSH, { permissions: { deny: ['Bash(git push *)'] } }, RANGE), { width: 50 });
    expect(text.split('\n').filter((line) => line.length > 50)).toEqual([]);
  });
});

describe.each(refusals.observed)('what $release shows in $mode mode', ({ release, mode, results }) => {
  it('is what the real release showed', async () => {
    const options = { from: release, to: release, mode, surface: 'print', files: refusals.files };
    for (const [i, call] of refusals.calls.entries()) {
      const { outcome, seen } = (await explained(call, refusals.settings, options)).after;
      if (outcome === 'allow') continue;
      const { text, deniedMessage, listed } = results[i];
      expect(text).toContain(seen.model);
      expect([call, seen.permissionDeniedMessage ?? false, seen.inPermissionDenials ?? false]).toEqual([
        call,
        deniedMessage,
        listed,
      ]);
    }
  });
});
