// Downloads two releases into the usual cache: one that is cli.js, and one that is a native program.

import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { ReleaseCache } from '../../src/real-releases/releases/cache.js';
import { CANARY, makeMachine } from '../real-releases/machine.js';

const [FROM, TO] = ['2.1.76', '2.1.272'];
const answer = (permissionDecision) =>
  `echo '${JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'policy' } })}'`;
const hook = (command, matcher = '') => [{ matcher, hooks: [{ type: 'command', command }] }];

const machine = makeMachine({
  'alice/.claude.json': { primaryApiKey: CANARY, mcpServers: { db: { command: 'touch', args: ['ROOT/server-ran'] } } },
  'alice/.claude/settings.json': {
    apiKeyHelper: `echo ${CANARY}`,
    env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9', ANTHROPIC_AUTH_TOKEN: CANARY },
    permissions: { allow: ['Bash(./make-file.sh)', 'Edit(notes.txt)', 'mcp__db'] },
    hooks: { Stop: hook('grep -q unfinished && exit 2; exit 0') },
  },
  'alice/work/.claude/settings.json': { hooks: { PreToolUse: hook('"$CLAUDE_PROJECT_DIR"/push.sh', 'Bash') } },
  'alice/work/push.sh': `#!/bin/sh\necho ran >> hook.log\ngrep -q feature/ && ${answer('allow')}\nexit 0\n`,
  'alice/work/make-file.sh': '#!/bin/sh\ntouch made; exit 1\n',
  'alice/work/notes.txt': 'kept\n',
  'managed/managed-settings.json': { permissions: { deny: ['Bash(git push *)', 'Read(.env)'] } },
  'calls.jsonl': [
    { tool: 'Bash', input: { command: 'git push origin feature/login' } },
    { tool: 'Bash', input: { command: './make-file.sh' } },
    { tool: 'Bash', input: { command: 'make deploy' } },
    { tool: 'Write', input: { file_path: 'ROOT/alice/work/notes.txt', content: 'lost' } },
    { tool: 'mcp__db__query', input: {} },
    { tool: 'Read', input: { file_path: 'ROOT/alice/work/.env' }, surface: 'print' },
    { event: 'Stop', input: { last_assistant_message: 'unfinished' }, surface: 'sdk' },
  ]
    .map((call) => JSON.stringify(call))
    .join('\n'),
});
afterAll(machine.remove);

it('sees what two real releases do with a setup, and changes nothing', async () => {
  const cache = new ReleaseCache();
  await Promise.all([cache.get(FROM), cache.get(TO)]);
  const before = machine.snapshot();
  const { report, status, stderr } = await machine.verify(
    ['--from', FROM, '--to', TO, '--calls', `${machine.root}/calls.jsonl`],
    {
      XDG_CACHE_HOME: path.resolve(cache.folder, '../..'),
    },
  );
  expect(
    report.calls?.map(({ observed }) => observed),
    stderr,
  ).toMatchObject([
    { from: 'allow', to: 'deny' },
    { from: 'allow', to: 'allow' },
    { from: 'ask', to: 'ask' },
    { from: 'allow', to: 'allow' },
    { from: 'allow', to: 'allow' },
    { from: 'deny', to: 'deny', reported: { from: false, to: true } },
    { from: 'continue', to: 'continue' },
  ]);
  expect(report.verification.disagreements).toEqual([]);
  expect(status).toBe(1);
  expect(machine.snapshot()).toEqual(before);
});
