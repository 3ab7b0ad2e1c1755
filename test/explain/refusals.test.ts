import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { explain } from '../../src/commands/explain/explain.js';

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'refusals-')));
afterAll(() => fs.rmSync(root, { recursive: true }));

/** Each use is a release, a command, and whether it was refused. */
function explainAfter(uses, options = {}) {
  const home = fs.mkdtempSync(path.join(root, 'home-'));
  const project = path.join(home, 'project');
  fs.mkdirSync(path.join(project, '.claude'), { recursive: true });
  const permissions = { allow: ['Bash'], deny: ['Bash(git push *)'] };
  fs.writeFileSync(path.join(project, '.claude/settings.json'), JSON.stringify({ permissions }));
  const lines = uses.flatMap(([version, command, refused], i) => {
    const line = { version, cwd: project, timestamp: `2026-12-1${i}T10:00:00.000Z` };
    const content = refused ? `Permission to use Bash with command ${command} has been denied.` : 'done';
    return [
      {
        ...line,
        type: 'assistant',
        message: { content: [{ type: 'tool_use', id: `t${i}`, name: 'Bash', input: { command } }] },
      },
      {
        ...line,
        type: 'user',
        message: { content: [{ type: 'tool_result', tool_use_id: `t${i}`, content, is_error: !!refused }] },
      },
    ];
  });
  const folder = path.join(home, '.claude/projects', project.replace(/[^a-zA-Z0-9]/g, '-'));
  fs.mkdirSync(folder, { recursive: true });
  if (lines.length > 0)
    fs.writeFileSync(path.join(folder, 'a.jsonl'), lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  return explain({ project, home, managedDir: home, hooks: 'assume', ...options });
}

const PUSH = 'env git push origin main';

describe('explain with no call', () => {
  it('takes the latest refusal, and the release before the one that first refused it', async () => {
    const { from, to, calls } = await explainAfter([
      ['2.1.76', 'ls'],
      ['2.1.101', PUSH],
      ['2.1.200', PUSH, true],
      ['2.1.272', PUSH, true],
      ['2.1.272', PUSH, true],
    ]);
    expect([from, to]).toEqual(['2.1.101', '2.1.272']);
    expect(calls).toMatchObject([{ text: `Bash(${PUSH})`, verdict: 'changed', refused: { release: '2.1.272' } }]);
  });

  it('keeps a given --from', async () => {
    expect((await explainAfter([['2.1.272', PUSH, true]], { from: '2.1.76' })).from).toBe('2.1.76');
  });

  it('starts at the oldest known release when the transcripts start earlier', async () => {
    const { from, origins } = await explainAfter([
      ['2.0.14', PUSH],
      ['2.1.272', PUSH, true],
    ]);
    expect(from).toBe('2.1.76');
    expect(origins.from).toContain('2.0.14');
  });

  it('points to the sources it cannot see when the files do not refuse the call', async () => {
    const [call] = (await explainAfter([['2.1.272', 'make deploy', true]])).calls;
    expect(call.diagnoses[0].id).toBe('not-reproduced');
    expect(call.unseen).not.toEqual([]);
  });

  it('says when nothing was refused, or there is no history', async () => {
    expect(await explainAfter([['2.1.272', 'ls']])).toMatchObject({
      calls: [],
      warnings: [expect.stringContaining('no refusal')],
    });
    await expect(explainAfter([])).rejects.toThrow('Name a call');
  });
});
