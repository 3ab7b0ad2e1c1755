// The built command, the driver and the sandbox, around made-up releases.
import fs from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { platformName } from '../../src/real-releases/releases/download.js';
import { NEWEST } from '../../src/versions/releases.js';
import { canTestSandbox } from '../support/sandbox.js';
import { CANARY, makeMachine } from './machine.js';
import { MAIN, startRegistry } from './registry.js';

const FAKE = fs.readFileSync('test/real-releases/fake-release.cjs', 'utf8');
const denying = (...words) => FAKE.replace('DENIED = []', `DENIED = ${JSON.stringify(words)}`);
const cached = (version) => `cache/cc-upgrade-check/releases/${version}-${platformName()}/cli.js`;
const calls = (...commands) => ['--surface', 'print', ...commands.flatMap((command) => ['--call', `Bash(${command})`])];
const RANGE = ['--from', '2.1.200', '--to', '2.1.201'];
const ALLOW_ALL = { 'alice/.claude/settings.json': { permissions: { allow: ['Bash'] } } };

let machine: ReturnType<typeof makeMachine>;
const withReleases = (older, newer, files = ALLOW_ALL) => {
  machine = makeMachine({ [cached('2.1.200')]: older, [cached('2.1.201')]: newer, ...files });
};
afterEach(() => machine.remove());

const processesWith = (mark) =>
  fs.readdirSync('/proc').filter((id) => {
    try {
      return fs.readFileSync(`/proc/${id}/cmdline`, 'utf8').includes(mark);
    } catch {
      return false;
    }
  });

describe.runIf(canTestSandbox)('verify', () => {
  it('says nothing counts when the releases agree with the engine', async () => {
    withReleases(FAKE, FAKE);
    const { report, status } = await machine.verify([...RANGE, ...calls('make')]);
    expect(report.calls[0].observed).toEqual({ from: 'allow', to: 'allow', changed: false, agrees: true });
    expect(status).toBe(0);
  });

  it('does not let a stub speak for an MCP server that a setting keeps off', async () => {
    withReleases(FAKE, FAKE, {
      'alice/.claude/settings.json': { disabledMcpjsonServers: ['db'] },
      'alice/work/.mcp.json': { mcpServers: { db: { command: 'db' } } },
    });
    const { report, status } = await machine.verify([...RANGE, '--surface', 'print', '--call', 'mcp__db__query']);
    expect(report.calls[0].observed).toMatchObject({
      to: 'unknown',
      reason: { to: 'a stub stands in for its MCP server' },
    });
    expect([status, report.verification.disagreements]).toEqual([3, []]);
  });

  it('fails on a change that the engine missed, with a scenario that holds nothing personal', async () => {
    const hooks = { PreToolUse: [{ hooks: [{ type: 'command', command: `true ${CANARY}` }] }] };
    const settings = {
      env: { TEAM: CANARY },
      hooks,
      permissions: { allow: ['Bash(ls *)', 'Bash(ROOT/alice/work/deploy *)'] },
    };
    withReleases(FAKE, denying('deploy'), { 'alice/.claude/settings.json': settings });
    const command = `${machine.root}/alice/work/deploy --token ${CANARY} --as alice@corp.test`;
    const { report, status, stdout } = await machine.verify([...RANGE, ...calls(command)]);
    expect(status).toBe(1);
    expect(stdout).not.toContain(CANARY);
    expect(report.findings).toMatchObject([{ cause: 'observed', kind: 'newly-blocked', counts: true }]);
    const [disagreement] = report.verification.disagreements;
    expect(disagreement).toMatchObject({ release: '2.1.201', predicted: 'allow', observed: 'deny', reproduces: true });
    const scenario = fs.readFileSync(disagreement.scenario, 'utf8');
    expect(JSON.parse(scenario).settings).toEqual({
      user: { permissions: { allow: ['Bash(/home/dev/project/deploy *)'] } },
    });
    for (const personal of [CANARY, 'alice', machine.root]) expect(scenario).not.toContain(personal);
  });

  it('asks releases newer than the data, and bisects among them', async () => {
    const registry = await startRegistry();
    for (const patch of [1, 2, 3, 4])
      registry.publish(MAIN, `9.0.${patch}`, {
        'cli.js': patch < 3 ? FAKE : denying('deploy'),
        'package.json': `{"name":"${MAIN}","version":"9.0.${patch}"}`,
      });
    machine = makeMachine({ [cached(NEWEST)]: FAKE, ...ALLOW_ALL });
    const env = { npm_config_registry: registry.url };
    const moved = await machine.verify(['--from', NEWEST, '--to', '9.0.4', '--bisect', ...calls('make deploy')], env);
    registry.close();
    expect(moved.report.calls[0].observed.steps).toEqual([{ since: '9.0.3', after: '9.0.2', outcome: 'deny' }]);
    expect(moved.report).toMatchObject({ findings: [{ release: '9.0.3' }], verification: { disagreements: [] } });
    expect(moved.status).toBe(1);
    expect((await machine.verify(['--from', NEWEST, '--to', '9.0.4', ...calls('make')], env)).status).toBe(0);
  }, 180_000);

  it('gives unknown for the call on which a release crashes or skips our shell, and goes on', async () => {
    withReleases(FAKE, FAKE);
    const { report, status } = await machine.verify([...RANGE, ...calls('crash', 'make', 'real-shell')]);
    expect(report.calls.map(({ observed }) => observed.to)).toEqual(['unknown', 'allow', 'unknown']);
    expect(report.warnings.join()).toContain('2.1.201 exited with status 9');
    expect(status).toBe(3);
  });

  it('gives up on a release that hangs', async () => {
    withReleases('setInterval(() => {}, 1000)', 'setInterval(() => {}, 1000)');
    const { report, status } = await machine.verify([...RANGE, '--timeout', '1', ...calls('make', 'ls')]);
    expect(report.calls[1].observed).toMatchObject({
      to: 'unknown',
      reason: { to: 'the release gave no answer in 1 s' },
    });
    expect(status).toBe(3);
  });

  it('leaves no process or folder after Ctrl-C', async () => {
    const mark = `mark-${process.pid}`;
    const forking = `require('child_process').spawn('sh', ['-c', 'sleep 600; : ${mark}'], { detached: true })`;
    withReleases(forking, forking);
    const before = machine.snapshot();
    const { child, ended } = machine.start([...RANGE, ...calls('make')]);
    await vi.waitFor(() => expect(processesWith(mark)).toHaveLength(2), { timeout: 40_000, interval: 200 });
    child.kill('SIGINT');
    expect((await ended).signal).toBe('SIGINT');
    await vi.waitFor(() => expect(processesWith(mark)).toEqual([]), { timeout: 10_000 });
    expect(machine.snapshot()).toEqual(before);
  });

  it('leaves nothing of a download after Ctrl-C', async () => {
    const registry = await startRegistry();
    registry.publish(MAIN, '2.1.200', { 'cli.js': FAKE });
    registry.fault = 'stall';
    machine = makeMachine({});
    const { child, ended } = machine.start([...RANGE, ...calls('make')], { npm_config_registry: registry.url });
    await vi.waitFor(() => expect(registry.downloads).toBe(1), { timeout: 40_000 });
    child.kill('SIGINT');
    expect((await ended).stderr).toContain('Downloading Claude Code 2.1.200');
    registry.close();
    expect(fs.readdirSync(`${machine.root}/cache/cc-upgrade-check/releases`)).toEqual([]);
  });

  it('shows a release no credential, and keeps none of its writes', async () => {
    const snoop = `const { execSync } = require('child_process');
      const folders = [process.env.HOME + '/..', '/etc/claude-code'].join(' ');
      const found = execSync('grep -rl ${CANARY} ' + folders + '; cat /proc/*/environ /proc/*/cmdline | grep -ac "[=\\\\"]${CANARY}"; true');
      execSync('echo x > made; echo x > ~/.claude/settings.json; echo x > ~/.claude.json');
      console.error('found:', String(found).trim(), 'rules:', execSync('grep -c Bash /etc/claude-code/*.json').toString());`;
    const secrets = { apiKeyHelper: `echo ${CANARY}`, env: { ANTHROPIC_AUTH_TOKEN: CANARY, INNOCENT: CANARY } };
    withReleases(snoop, snoop, {
      'alice/.claude.json': { primaryApiKey: CANARY },
      'alice/.claude/.credentials.json': CANARY,
      'alice/.claude/projects/work/session.jsonl': CANARY,
      'alice/.claude/settings.json': {
        ...secrets,
        hooks: { Stop: [{ hooks: [{ type: 'command', command: 'cat ~/.claude.json' }] }] },
      },
      'alice/.npmrc': `_authToken=${CANARY}`,
      'alice/work/.claude/settings.json': `{ // ${CANARY}\n"env": {"A": "${CANARY}"} }`,
      'alice/work/.claude/settings.local.json': secrets,
      'alice/work/.mcp.json': { mcpServers: { db: { command: 'db', env: { URL: CANARY } } } },
      'managed/managed-settings.json': { ...secrets, permissions: { deny: ['Bash(rm *)'] } },
    });
    const before = machine.snapshot();
    const { report } = await machine.verify([...RANGE, '--settings', JSON.stringify(secrets), ...calls('make')]);
    expect(report.calls[0].observed.reason.to).toContain('found: 0 rules: 1');
    expect(machine.snapshot()).toEqual(before);
  });

  it('refuses without bubblewrap, before any download', async () => {
    machine = makeMachine({});
    const { status, stderr } = await machine.verify([...RANGE, ...calls('make')], { PATH: `${machine.root}/tmp` });
    expect(stderr).toMatch(/cannot be run safely here.*apt install bubblewrap/);
    expect(status).toBe(2);
    expect(fs.existsSync(`${machine.root}/cache`)).toBe(false);
  });
});
