import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { spellCall } from '../../src/calls/spelling.js';
import { symptomOf, textsIn } from '../../src/commands/explain/symptom/symptom.js';
import { check, explain } from '../../src/index.js';
import { hooksOn, makeProject } from '../support/project.js';

const FOLDERS = { project: '/home/dev/project', home: '/home/dev' };
const { prompts } = JSON.parse(fs.readFileSync('test/fixtures/prompts.json', 'utf8'));
const screens = prompts.flatMap(({ call, screens }) =>
  Object.entries(screens).map(([release, screen]) => ({ call, text: spellCall(call, FOLDERS), release, screen })),
);

/** Each use is a release, a call, and what the model was told if it was refused. */
function withHistory(settings, uses) {
  const project = makeProject(settings);
  const { project: cwd } = project.options;
  const lines = uses.flatMap(([version, call, refusal], i) => {
    const { tool: name, input } = typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call;
    const line = { version, cwd, timestamp: `2026-12-${10 + i}T10:00:00.000Z` };
    const result = { type: 'tool_result', tool_use_id: `t${i}`, content: refusal ?? 'done', is_error: !!refusal };
    return [
      { ...line, type: 'assistant', message: { content: [{ type: 'tool_use', id: `t${i}`, name, input }] } },
      { ...line, type: 'user', message: { content: [result] } },
    ];
  });
  const text = lines.map((line) => `${JSON.stringify(line).replaceAll(FOLDERS.project, cwd)}\n`).join('');
  project.write(`../home/.claude/projects/${cwd.replace(/[^a-zA-Z0-9]/g, '-')}/a.jsonl`, text);
  return project;
}

describe('a prompt', () => {
  test.each(screens.filter(({ call }) => !call.tool.startsWith('mcp__')))(
    'of $release gives $text',
    ({ text, screen }) => expect(symptomOf(screen).clues.call).toBe(text),
  );

  test.each(screens)('of $release finds $text in the transcripts', async ({ call, text, screen }) => {
    const { options } = withHistory({}, [...prompts.map((other) => ['2.1.272', other.call]), ['2.1.272', 'make']]);
    const { calls } = await explain({ ...options, from: '2.1.270', to: '2.1.272', texts: [screen] });
    expect(calls).toMatchObject([{ tool: call.tool, text, origin: 'history' }]);
  });
});

test.each([
  ['Permission to use Bash with command git push origin x has been denied.', { call: 'Bash(git push origin x)' }],
  ['  ⎿  Error: Permission to use Bash with command rm -rf a has been\n     denied.', { call: 'Bash(rm -rf a)' }],
  [
    "Claude requested permissions to write to /a/b c.txt, but you haven't granted it yet.",
    { call: 'Write(/a/b c.txt)', surface: 'print' },
  ],
  ['Claude requested permissions to edit /a/.git/x which is a sensitive file.', { call: 'Write(/a/.git/x)' }],
  ["Permission to use Read has been denied because Claude Code is running in don't ask mode.", { mode: 'dontAsk' }],
  ['WebFetch denied access to domain:bad.test.', { call: 'WebFetch(https://bad.test/)' }],
  ['<tool_use_error>Error: No such tool available: Grep</tool_use_error>', { tool: 'Grep' }],
  [
    'This Bash command contains multiple operations. The following parts require approval: make a, make b',
    { call: 'Bash(make a && make b)' },
  ],
  ["cat in '/etc/passwd' was blocked. For security, Claude Code may only", { call: "Bash(cat '/etc/passwd')" }],
  ['PreToolUse:Write hook error: [./g.sh]: no', { event: 'PreToolUse', tool: 'Write' }],
  ['Hook PreToolUse:Agent denied this tool', { event: 'PreToolUse', tool: 'Agent' }],
  ['⏺ Update(src/a.ts)\n  ⎿  PreToolUse:Edit hook error', { call: 'Edit(src/a.ts)' }],
  ['⎿  SessionStart:startup hook error\n⎿  Failed to run: no', { event: 'SessionStart' }],
  ['Hook SessionStart:startup (SessionStart) error:', { event: 'SessionStart' }],
  ['Stop hook error: Failed with non-blocking status code: No stderr output', { event: 'Stop' }],
])('the message %j is understood', (text, clues) => expect(symptomOf(text).clues).toMatchObject(clues));

test.each([
  ['git push origin x', { kind: 'command', text: 'git push origin x' }],
  ['$ make', { kind: 'command', text: 'make' }],
  ['git commit -m "Stop error"', { kind: 'command' }],
  ['CI=1 npm test', { kind: 'command' }],
  ['SessionStart', { kind: 'event' }],
  ['sessionStart:resume', { kind: 'event', event: 'SessionStart', name: 'resume' }],
  ['setup', { kind: 'command' }],
  ['statusLine', { kind: 'setting' }],
  ['permissions.defaultMode', { kind: 'setting' }],
  ['CLAUDE_CONFIG_DIR', { kind: 'setting', key: 'env.CLAUDE_CONFIG_DIR' }],
  ['npm run build', { kind: 'command' }],
  ['echo the end', { kind: 'command' }],
  ['all-contributors add x', { kind: 'command' }],
  ['TodoWrite', { kind: 'call' }],
  ['Bash(cd a ⏎ make\n      all)  allow → ask', { kind: 'call', call: 'Bash(cd a\nmake all)' }],
])('%j is told apart', (text, symptom) => expect(symptomOf(text)).toMatchObject(symptom));

test.each([
  [['git', 'commit', '-m', 'a b'], ["git commit -m 'a b'"]],
  [
    ['Bash(a)', 'Stop'],
    ['Bash(a)', 'Stop'],
  ],
  [['Hook', 'PreToolUse:Bash', 'denied', 'this', 'tool'], ['Hook PreToolUse:Bash denied this tool']],
])('the arguments %j are the texts %j', (words, texts) => expect(textsIn(words)).toEqual(texts));

test.each([
  [' ', 'is empty'],
  [Buffer.from('git push', 'utf16le').toString(), 'not UTF-8'],
  ['a'.repeat(70_000), 'over the limit of 64 KiB'],
])('a text that cannot be explained is refused: %#', (text, why) => expect(() => symptomOf(text)).toThrow(why));

describe('from the symptom', () => {
  const DENY = { permissions: { allow: ['Bash'], deny: ['Bash(git push *)'] } };
  const PUSH = 'env git push origin x';
  const DENIED = `Permission to use Bash with command ${PUSH} has been denied.`;
  const ACROSS = ['--from', '2.1.112', '--to', '2.1.113'];

  test.each([
    ['an argument', [DENIED], undefined],
    ['-', ['-'], DENIED],
    ['a pipe', [], `${DENIED}\n`],
    ['bare words', [...PUSH.split(' '), '--force'], undefined],
  ])('by %s', (_, words, input) => {
    const { stdout } = makeProject(DENY).cli(['explain', ...words, ...ACROSS], { input });
    expect(stdout).toMatch(/^Bash\(env git push origin x( --force)?\)\nThe upgrade changes this call/);
  });

  test('a misspelt flag is not taken for a command', () => {
    const { status, stderr } = makeProject(DENY).cli(['explain', 'Bash(ls)', '--verbos', ...ACROSS]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("unknown option '--verbos'")]);
  });

  test("a hook's words lead to the call, and the transcripts to both releases", () => {
    const said = 'PreToolUse:Write hook error: [./guard.sh]: Generated files are not edited by hand';
    const write = (name) => ({ tool: 'Write', input: { file_path: `${FOLDERS.project}/${name}`, content: 'x' } });
    const { cli } = withHistory({ hooks: hooksOn('Edit, Write', 'exit 2') }, [
      ['2.1.187', write('gen/a.ts')],
      ['2.1.191', write('gen/b.ts'), said],
      ['2.1.191', write('c.ts'), 'PreToolUse:Write hook error: [./guard.sh]: Something else'],
    ]);
    const { stdout } = cli(['explain', `  ⎿  Error: ${said.replace('are not', 'are\n     not')}`, '--hooks', 'run']);
    expect(stdout).toMatch(/2\.1\.187 is what the transcripts show before.*\n2\.1\.191 is the release that refused/);
    expect(stdout).toMatch(/Write\(gen\/b\.ts\).*The upgrade changes this call.*Commas/s);
  });

  test('a bare command is not taken for a longer one that was refused', async () => {
    const { options } = withHistory(DENY, [['2.1.272', PUSH, DENIED]]);
    const explained = async (text) => (await explain({ ...options, from: '2.1.76', texts: [text] })).calls[0];
    expect(await explained(PUSH)).toMatchObject({ refused: { release: '2.1.272' } });
    expect(await explained('env git push origin')).toMatchObject({ text: 'Bash(env git push origin)' });
  });

  test('a message that names no call, and is in no transcript, asks for the call', async () => {
    const options = { ...makeProject(DENY).options, from: '2.1.112', to: '2.1.113' };
    await expect(explain({ ...options, texts: ['This command requires approval'] })).rejects.toThrow('Name the call');
  });

  test('with nothing named, it finds what has begun to prompt', () => {
    const search = 'git ls-files | xargs grep TODO';
    const { cli } = withHistory({ permissions: { deny: ['Read(.env)'] } }, [
      ['2.1.252', search],
      ['2.1.252', 'make'],
      ['2.1.257', search],
    ]);
    const { stdout } = cli(['explain']);
    expect(stdout).toContain(`Bash(${search})\nYour history has it 2 times`);
    expect(stdout).toContain('allow on 2.1.252, ask on 2.1.257');
    expect(stdout).not.toContain('Bash(make)');
  });
});

test.each([
  ['2.1.76', '2.1.272'],
  ['2.1.272', '2.1.358'],
])('each example of a report from %s to %s gives the same story', async (from, to) => {
  const permissions = { allow: ['Bash(npm test *)', 'Edit(src/**)'], deny: ['Bash(git push *)', 'Read(.env)'] };
  const options = { ...makeProject({ permissions, sandbox: { enabled: true } }).options, from, to };
  const { findings } = await check({ ...options, strict: true });
  const examples = findings.flatMap(({ cause, examples }) =>
    examples.flatMap((example) => (example.call ? { ...example, cause } : [])),
  );
  const { calls } = await explain({ ...options, texts: examples.map(({ text }) => text) });
  const storyOf = ({ text, before, after, cause }) => [text, before.split('-')[0], after.split('-')[0], cause];
  const told = calls.map(({ before, after, changes }, i) => ({
    text: examples[i].text,
    before: before.outcome,
    after: after.outcome,
    cause: changes.find(({ cause }) => cause === examples[i].cause)?.cause,
  }));
  expect(examples.length).toBeGreaterThan(30);
  expect(told.map(storyOf)).toEqual(examples.map(storyOf));
});

test.each(['my hooks stopped working after the update', 'hook not firing', "claude doesn't ask anymore?"])(
  'the sentence %j is refused with what explain takes',
  async (text) => {
    const { options } = withHistory({}, []);
    await expect(explain({ ...options, texts: textsIn(text.split(' ')) })).rejects.toThrow('a hook event');
  },
);
