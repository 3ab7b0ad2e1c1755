import { expect, test } from 'vitest';
import { parseCall, spellInFull } from '../../src/calls/spelling.js';
import { withComparison } from '../../src/compare/comparison.js';
import { evaluateCalls } from '../../src/compare/evaluate.js';
import { exampleText } from '../../src/compare/shorten.js';
import { answer, hooksOn, makeProject } from '../support/project.js';

const FOLDERS = { project: '/work/app', home: '/home/dev' };

test.each([
  'Bash(make)',
  'Bash([ -f a ] && echo [mode=plan])',
  'Bash({"command":"make","dangerouslyDisableSandbox":true})',
  'Bash({"command":"npm\\ttest"})',
  'Bash(make) [mode=plan surface=print cwd="my dir" active=reviewer]',
  'Read({"file_path":"src/a.ts"})',
  'Glob({"pattern":"/srv/*"})',
  'Agent({"subagent_type":"Explore","model":"opus"})',
  'Stop({"earlier_blocks":8})',
  'mcp__db__query({"table":"users"}) [readOnly=true]',
  'Write(~/notes.md) [during=compaction]',
])('%s is written as it was read', (text) => expect(spellInFull(parseCall(text, FOLDERS), FOLDERS)).toBe(text));

test('a circumstance that does not exist is refused', () => {
  expect(() => parseCall('Bash(make) [mode=yolo]', FOLDERS)).toThrow('mode must be one of default');
  expect(() => parseCall('Bash(make) [folder=a]', FOLDERS)).toThrow('is not one of mode');
});

function exampleOf(settings, range, input, more = {}) {
  const call = { tool: 'Bash', input, origin: 'history', count: 1, surface: 'interactive', mode: 'default', ...more };
  return withComparison({ ...makeProject(settings).options, ...range }, async (comparison) =>
    exampleText(comparison, (await evaluateCalls(comparison, [call]))[0]),
  );
}

const READ_DENY = { permissions: { allow: ['Bash(npm *)', 'Bash(git *)'], deny: ['Read(.env)'] } };
const XARGS = { from: '2.1.252', to: '2.1.257' };
const LONG =
  'npm run build --workspace packages/server 2>&1 | tail -20 && git ls-files | xargs grep TODO | sort; echo done';

test('a real call is cut to the part that moved, without what made no difference', async () => {
  const input = { command: LONG, description: 'Build', run_in_background: true };
  expect(await exampleOf(READ_DENY, XARGS, input, { mode: 'acceptEdits' })).toBe(
    'Bash(git ls-files | xargs grep TODO)',
  );
});

test('a long message is cut to the line that matters', async () => {
  const lines = ['Add the guard to the admin routes', '', 'They were open.', '@Guard(admin)', 'More to come.'];
  const command = `git add . && git commit -m "$(cat <<'EOF'\n${lines.join('\n')}\nEOF\n)"`;
  expect(await exampleOf(READ_DENY, { from: '2.1.195', to: '2.1.196' }, { command })).toBe(
    `Bash(git commit -m "$(cat <<'EOF'\n@Guard(admin)\nEOF\n)")`,
  );
});

test('a mode that the change needs is kept', async () => {
  const range = { from: '2.1.339', to: '2.1.340' };
  expect(await exampleOf({}, range, { command: 'mv a b' }, { mode: 'acceptEdits' })).toBe(
    'Bash(mv a b) [mode=acceptEdits]',
  );
});

test('a call that a hook answered stays whole', async () => {
  const settings = { permissions: { deny: ['Bash(git ls-files)'] }, hooks: hooksOn('Bash', answer('allow')) };
  expect(await exampleOf(settings, { from: '2.1.76', to: '2.1.77' }, { command: LONG })).toBe(`Bash(${LONG})`);
});
