import { describe, expect, test } from 'vitest';
import { explain } from '../../src/index.js';
import { renderExplanation } from '../../src/report/explanation.js';
import { makeProject } from '../support/project.js';

const on = (event, handler, matcher) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', ...handler }] }] },
});

async function explained(text, settings, { files, ...options } = {}) {
  const all = { ...makeProject(settings, files).options, from: '2.1.270', to: '2.1.272', ...options };
  const explanation = await explain({ ...all, texts: [text] });
  return { ...explanation, text: renderExplanation(explanation).replace(/\n +/g, ' ') };
}

describe('an event', () => {
  test('shows the timeline, cause and remedy of a hook that stops starting', async () => {
    const settings = on('PostToolUse', { command: 'true' }, 'mcp__issue-tracker');
    const { sources, text } = await explained('PostToolUse', settings, { from: '2.1.190', to: '2.1.200' });
    expect(sources).toMatchObject([{ verdict: 'changed', tracks: [{ before: 'started', after: 'not started' }] }]);
    expect(text).toMatch(/2\.1\.195 +not started A matcher with a hyphen.*Fix: Make it a regular expression/);
  });

  test("shows the calls that end differently on a hook's account", async () => {
    const settings = on('PreToolUse', { command: 'echo {}; exit 2' }, 'Write');
    const { sources } = await explained('PreToolUse', settings, { from: '2.1.89', to: '2.1.90', strict: true });
    expect(sources[0].findings.map(({ cause }) => cause)).toContain('exit-2-blocks-despite-json');
  });

  test('gives no all-clear for a guard whose answer is unknown and could matter', async () => {
    const settings = on('PreToolUse', { command: './guard.sh' }, 'Bash');
    const options = { from: '2.1.76', to: '2.1.110', hooks: 'assume', files: { 'guard.sh': '#!/bin/sh\nexit 2' } };
    expect((await explained('PreToolUse', settings, options)).text).not.toContain('Not the upgrade');
  });

  test.each([
    ['hook-type-not-run', on('SessionStart', { type: 'prompt', prompt: 'Say hello' })],
    ['if-without-tool', on('SessionStart', { command: 'true', if: 'Bash(git *)' })],
    ['matcher-no-reason', on('SessionStart', { command: 'true' }, 'Bash')],
    ['hook-not-found', on('SessionStart', { command: './missing.sh' })],
    ['hook-fails', on('SessionStart', { command: 'echo broken >&2; exit 1' })],
    ['answer-reaches-nobody', on('SessionStart', { command: `echo '{"additionalContext":"x"}'` })],
  ])('names %s, which is not the upgrade', async (id, settings) => {
    const { sources, text } = await explained('SessionStart:startup hook error', settings);
    expect(sources[0].diagnoses.map((diagnosis) => diagnosis.id)).toEqual([id]);
    expect(text).toContain('Not the upgrade');
  });

  test('does not blame a change on a hook that never runs', async () => {
    const settings = on('SessionStart', { type: 'prompt', prompt: 'Say hello' });
    const { text } = await explained('SessionStart', settings, { from: '2.1.212', to: '2.1.213' });
    expect(text).toMatch(/Not the upgrade.*\s+Cause SessionStart does not run hooks of type "prompt"/);
    expect(text).not.toContain('`fork`');
  });

  test("takes a hook's error to that hook, and not to the call beside it", async () => {
    const settings = on('PostToolUse', { command: './missing.sh' }, 'Write');
    const { calls, sources } = await explained('● Write(a.txt)\n  ⎿  PostToolUse:Write hook error', settings);
    expect([calls, sources[0].diagnoses[0].id]).toEqual([[], 'hook-not-found']);
  });

  test('finds nothing amiss in a sound hook, and says when there is none', async () => {
    const settings = on('SessionStart', { command: 'echo hello' }, 'startup|clear');
    expect((await explained('SessionStart', settings)).sources).toMatchObject([{ verdict: 'same', diagnoses: [] }]);
    expect((await explained('SessionEnd', settings)).warnings).toEqual([expect.stringContaining('no SessionEnd hook')]);
  });
});

describe('a setting', () => {
  test('that voids its file shows since when', async () => {
    const range = { from: '2.1.80', to: '2.1.100' };
    const { sources, text } = await explained('cleanupPeriodDays', { cleanupPeriodDays: 0 }, range);
    expect(sources).toMatchObject([{ verdict: 'changed' }]);
    expect(text).toMatch(/2\.1\.89 +ignored.*Set "cleanupPeriodDays" to 1 or more/);
  });

  test('that nobody wrote shows how its default moved', async () => {
    const { text } = await explained('permissions.defaultMode', {}, { from: '2.1.282', to: '2.1.283' });
    expect(text).toContain('default → auto');
  });

  test('that another file overrides says so, and what was not compared', async () => {
    const files = { '.claude/settings.local.json': { model: 'opus' } };
    const { sources, text } = await explained('model', { model: 'sonnet' }, { files });
    expect(sources.map(({ diagnoses }) => diagnoses[0]?.id)).toEqual(['setting-overridden', undefined]);
    expect(text).toContain('Not compared: its other effects');
  });

  test('that is set nowhere gets no all-clear', async () => {
    expect((await explained('sandbox.enabeld', {})).sources).toMatchObject([{ verdict: 'unknown' }]);
  });

  test.each(['TMPDIR', 'HOME', 'no_proxy'])('%s is the variable of that name', async (name) => {
    const { calls, sources } = await explained(name, { env: { [name]: '/x' } });
    expect([calls, sources[0].source.text]).toEqual([[], `env.${name}`]);
  });

  test("that an MCP server's header uses shows what becomes of it there", async () => {
    const api = { type: 'http', url: 'https://example.com/', headers: { key: '${ANTHROPIC_API_KEY}' } };
    const options = { from: '2.1.252', to: '2.1.257', files: { '.mcp.json': { mcpServers: { api } } } };
    expect((await explained('ANTHROPIC_API_KEY', {}, options)).sources).toMatchObject([
      { verdict: 'changed', tracks: [{ text: '${ANTHROPIC_API_KEY} in its headers' }] },
    ]);
  });

  test('in env is shown without its value', async () => {
    const explanation = await explained('MY_VALUE', { env: { MY_VALUE: 'opensesame' } });
    expect(explanation.sources[0].source).toMatchObject({ text: 'env.MY_VALUE' });
    expect(JSON.stringify(explanation)).not.toContain('opensesame');
  });
});
