import { describe, expect, test } from 'vitest';
import { lostSettings } from '../../src/commands/verify/settings-ahead.js';
import { withComparison } from '../../src/compare/comparison.js';
import { check } from '../../src/index.js';
import { checkedLine } from '../../src/report/wording.js';
import { hooksOn, makeProject } from '../support/project.js';

const checked = (from, to, settings, files) =>
  check({ ...makeProject(settings, files).options, hooks: 'assume', from, to });

async function lost(from, to, settings, files) {
  const { findings } = await checked(from, to, settings, files);
  return findings.filter(({ counts, kind }) => counts && kind === 'stops-working');
}
const USER = '../home/.claude/settings.json';

test("a variable that a release stops reading from the project's settings counts, without its value", async () => {
  const findings = await lost('2.1.250', '2.1.251', { env: { TMPDIR: '/srv/private-scratch', OWN: '1' } });
  expect(findings).toMatchObject([{ release: '2.1.251', source: { text: 'env.TMPDIR', line: 3 } }]);
  expect(JSON.stringify(findings)).not.toContain('private-scratch');
});

test('it does not where the user sets it, or sets it too', async () => {
  const settings = { env: { TMPDIR: '/srv/tmp' } };
  expect(await lost('2.1.250', '2.1.251', {}, { [USER]: settings })).toEqual([]);
  expect(await lost('2.1.250', '2.1.251', settings, { [USER]: settings })).toEqual([]);
});

test('a variable that is both dropped and seen to lose its effect is one finding', async () => {
  expect(await lost('2.1.281', '2.1.282', { env: { OTEL_LOG_USER_PROMPTS: '1' } })).toHaveLength(1);
});

test('a project can still turn telemetry off', async () => {
  expect(await lost('2.1.281', '2.1.282', { env: { CLAUDE_CODE_ENABLE_TELEMETRY: '0' } })).toEqual([]);
  expect(await lost('2.1.281', '2.1.282', { env: { CLAUDE_CODE_ENABLE_TELEMETRY: '1' } })).toHaveLength(1);
});

test('a key that an older release does not read from the project counts on the way back', async () => {
  expect(await lost('2.1.157', '2.1.156', { autoMemoryDirectory: '~/memory' })).toHaveLength(1);
});

const LOCAL = '.claude/settings.local.json';

test.each([
  ['2.1.206', '2.1.207', { pluginConfigs: { 'kit@team': { options: { own: 'value' } } } }],
  ['2.1.231', '2.1.232', { sandbox: { enabled: true, ripgrep: { command: '/opt/rg' } } }],
  ['2.1.120', '2.1.121', { autoMemoryDirectory: '~/memory' }],
])('from %s to %s, %j is lost from local settings and not from the user', async (from, to, settings) => {
  expect(await lost(from, to, {}, { [LOCAL]: settings })).toMatchObject([{ source: { scope: 'local' } }]);
  expect(await lost(from, to, {}, { [USER]: settings })).toEqual([]);
});

test("auto mode's deny list in local settings is a guard that is lost", async () => {
  const { findings } = await checked('2.1.206', '2.1.207', {}, { [LOCAL]: { autoMode: { soft_deny: ['Deploys'] } } });
  expect(findings.filter(({ counts }) => counts)).toMatchObject([{ kind: 'guard-lost', source: { scope: 'local' } }]);
});

describe('models', () => {
  const ofUser = (settings) => lost('2.1.278', '2.1.280', {}, { [USER]: settings });

  test("the user's effortLevel counts where the model that an alias moves to ignores it", async () => {
    expect(await ofUser({ model: 'opus', effortLevel: 'high' })).toMatchObject([{ source: { line: 3 } }]);
  });

  test.each([
    { model: 'claude-opus-4-6', effortLevel: 'high' },
    { model: 'opus', effortLevel: 'medium' },
    { model: 'opus', effortLevel: 'high', env: { CLAUDE_CODE_EFFORT_LEVEL: 'high' } },
    { model: 'opus' },
  ])('%j loses nothing', async (settings) => {
    expect(await ofUser(settings)).toEqual([]);
  });

  test('an alias counts on the way back to a release that does not know it', async () => {
    expect(await lost('2.1.170', '2.1.169', { model: 'fable' })).toHaveLength(1);
  });

  test("the subagents' model counts when it becomes a default, unless it is forced", async () => {
    const env = { CLAUDE_CODE_SUBAGENT_MODEL: 'haiku' };
    expect(await lost('2.1.250', '2.1.257', { env })).toHaveLength(1);
    expect(await lost('2.1.250', '2.1.257', { env: { ...env, CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1' } })).toEqual([]);
  });
});

describe('a key that arrives', () => {
  const arrivals = async (...given) =>
    (await checked(...given)).findings.filter(({ cause }) => cause === 'setting-arrives');
  const deniedDomains = { network: { deniedDomains: ['example.com'] } };

  test('fails no upgrade', async () => {
    expect(await arrivals('2.1.90', '2.1.119', { disableSkillShellExecution: true, tui: 'fullscreen' })).toMatchObject([
      { release: '2.1.91', counts: false, level: 'worth-knowing' },
    ]);
  });

  test('counts on the way back where it guards something, and not where it is a taste', async () => {
    const settings = { sandbox: { enabled: true, ...deniedDomains }, tui: 'fullscreen' };
    expect(await arrivals('2.1.113', '2.1.109', settings)).toMatchObject([
      { release: '2.1.113', counts: true, kind: 'guard-lost' },
      { release: '2.1.110', counts: false, level: 'worth-knowing' },
    ]);
  });

  test.each([
    ['restates the default', '2.1.91', '2.1.90', { disableSkillShellExecution: false }],
    ['is for a sandbox that is off', '2.1.113', '2.1.112', { sandbox: deniedDomains }],
    ['is in a scope that never takes it', '2.1.139', '2.1.138', { claudeMd: 'Be brief.' }],
  ])('is no loss where it %s', async (_, from, to, settings) => {
    expect(await arrivals(from, to, settings)).toEqual([]);
  });
});

test('the keys whose effect is not compared are named, and fail nothing', async () => {
  const report = await checked('2.1.76', '2.1.77', {
    _comment: 'Shared by the team',
    language: 'German',
    cleanupPeriodDays: 90,
    sandbox: { enabled: false, allowAppleEvents: true },
    env: { DISABLE_TELEMETRY: '1', BASH_MAX_TIMEOUT_MS: '900000', NODE_ENV: 'test' },
  });
  expect(report.status).toBe('unchanged');
  expect(checkedLine(report)).toContain(
    'Not compared: the effect of cleanupPeriodDays, sandbox.allowAppleEvents and DISABLE_TELEMETRY.',
  );
});

test("a credential counts in a remote MCP server's headers, and not in a local one's variables", async () => {
  const mcpServers = {
    registry: { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${NPM_TOKEN}' } },
    own: { type: 'http', url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${OWN_TOKEN}' } },
    local: { command: 'server', env: { TOKEN: '${NPM_TOKEN}' } },
  };
  expect(await lost('2.1.252', '2.1.257', {}, { '.mcp.json': { mcpServers } })).toMatchObject([
    { source: { text: 'mcpServers.registry' }, examples: [{ before: 'its value', after: 'empty' }] },
  ]);
});

test('a removed flag counts where a hook or a workflow passes it', async () => {
  const files = { '.github/workflows/review.yml': 'steps:\n  - run: claude -p review --mcp-debug\n' };
  const findings = await lost('2.1.190', '2.1.193', { hooks: hooksOn('Write', 'claude --mcp-debug -p hi') }, files);
  expect(findings.map(({ source }) => source.file).sort()).toEqual([
    '.claude/settings.json',
    '.github/workflows/review.yml',
  ]);
});

test('an excluded command that is sent into the sandbox counts', async () => {
  const sandbox = { enabled: true, excludedCommands: ['docker *'] };
  expect(await lost('2.1.276', '2.1.277', { sandbox })).toMatchObject([
    { examples: [{ text: expect.stringMatching(/docker .* \| tail/), after: 'in the sandbox' }] },
    { examples: [{ text: expect.stringMatching(/docker .* > out/), after: 'in the sandbox' }] },
  ]);
  expect(await lost('2.1.276', '2.1.277', { sandbox: { enabled: true } })).toEqual([]);
});

test('an excluded script is shown being run', async () => {
  const sandbox = { enabled: true, excludedCommands: ['*tools/fetch.sh*'] };
  const [{ examples }] = await lost('2.1.276', '2.1.277', { sandbox });
  expect(examples[0].text).toContain('Bash(./tools/fetch.sh');
});

test('a project can still turn scheduled tasks off', async () => {
  expect(await lost('2.1.331', '2.1.332', { env: { CLAUDE_CODE_DISABLE_CRON: '1' } })).toEqual([]);
});

test("beyond the data, a fact of the census that is lost is laid to the user's setting in that scope", async () => {
  const { options } = makeProject({ env: { TMPDIR: '/srv/tmp', TZ: 'UTC' } });
  const before = { 'env:project': { TMPDIR: true, TZ: true, HOME: true }, 'env:user': { TZ: true } };
  const after = { 'env:project': { TMPDIR: false, TZ: true, HOME: false }, 'env:user': { TZ: false } };
  const shifts = await withComparison({ ...options, from: '2.1.358', to: '9.0.0' }, async (comparison) =>
    lostSettings(comparison, before, after),
  );
  expect(shifts).toMatchObject([{ kind: 'stops-working', source: { key: 'env.TMPDIR' } }]);
});
