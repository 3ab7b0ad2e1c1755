import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { nameReleases } from '../../src/calls/history/name-releases.js';
import { recentSessions } from '../../src/calls/history/past-sessions.js';
import { findProgram } from '../../src/versions/named/find-program.js';
import { parseMoment } from '../../src/versions/named/moment.js';
import { pinsIn } from '../../src/versions/named/pins.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { npmEnvironment } from '../real-releases/registry.js';
import { bash, day, gitIn, prompt, transcripts } from './support.js';

const TOOLS = { node: process.execPath, git: findProgram('git', '/'), npm: findProgram('npm', '/') };
const hangsUp = http.createServer((request) => request.socket.destroy());
await once(hangsUp.listen(0, '127.0.0.1'), 'listening');
const UNREACHABLE = `http://127.0.0.1:${hangsUp.address().port}/`;
afterAll(() => void hangsUp.close());
afterEach(() => vi.unstubAllEnvs());

/** A machine with git and npm, but no `claude` and no network. */
function user(files = {}) {
  const place = transcripts();
  fs.mkdirSync(place.at('bin'));
  for (const [name, file] of Object.entries(TOOLS)) fs.symlinkSync(file, place.at(`bin/${name}`));
  const useRegistry = (url: string) => {
    const env = { ...npmEnvironment(place.home, url), PATH: place.at('bin'), GIT_ALLOW_PROTOCOL: 'file' };
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  };
  useRegistry(UNREACHABLE);
  const put = (texts) => {
    for (const [file, text] of Object.entries(texts)) place.write(`home/my.app/${file}`, text);
  };
  put(files);
  const name = (options = {}) => nameReleases(place.setup(), options);
  const range = async (options = {}) => {
    const { from, to } = await name(options);
    return [from.release, to.release];
  };
  const ran = (version: string, on: number, shared = {}) =>
    place.session([prompt('default'), bash('ls')], { version, timestamp: day(on), ...shared });
  const install = (version: string) => place.write('bin/claude', `#!/bin/sh\necho "${version} (Claude Code)"`);
  return { ...place, put, name, range, ran, install, useRegistry };
}

/** A registry on loopback in which each package has these versions, and the first is the stable one. */
async function registryOf(manifests) {
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(request.url.slice(1));
    const versions = Object.fromEntries(manifests.map((manifest) => [manifest.version, { name, ...manifest }]));
    const tags = { stable: manifests[0].version, latest: manifests.at(-1).version };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ name, versions, 'dist-tags': tags }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

test('a date must be in the calendar, and in the ISO form', () => {
  for (const text of ['2026-02-31', '2026-13-01', '01/02/2026', '2026-1-2', '14', '14x', '2026-03-01T25:00'])
    expect(parseMoment(text)).toBeUndefined();
  expect(parseMoment('2024-02-29')).toEqual(new Date('2024-02-29'));
  expect(Math.round((Date.now() - parseMoment('2w').getTime()) / 86_400_000)).toBe(14);
});

describe('a date or an age', () => {
  test('is the release in use then, also within a session that was resumed', async () => {
    const { session, ran, name, range } = user();
    ran('2.1.100', 1);
    session([
      { ...bash('a'), timestamp: day(5) },
      { ...bash('b'), version: '2.1.272', timestamp: day(9) },
    ]);
    expect(await range({ from: '2026-03-04', to: '2026-03-08' })).toEqual(['2.1.100', '2.1.200']);
    expect((await name({ from: '1h' })).from.release).toBe('2.1.272');
    expect((await name({ from: '2026-01-01' })).from).toEqual({
      release: '2.1.100',
      origin: expect.stringContaining('begin on 2026-03-01'),
    });
  });

  test.each([
    [{ from: '2026-02-31' }, /not a date/],
    [{ from: '2999-01-01' }, /future/],
    [{ from: '14d' }, /No transcript/],
    [{ from: '14d', history: false }, /--no-history/],
  ])('%j is refused', async (options, why) => {
    await expect(user().name(options)).rejects.toThrow(why);
  });
});

describe('the release in use', () => {
  test('is the installed one, else the pinned, else that of the transcripts', async () => {
    const { name, ran, put, install, at } = user();
    const from = async () => (await name()).from;
    await expect(from()).rejects.toThrow(/--from/);
    ran('2.1.90', 9, { start: at('home/my-app') });
    expect(await from()).toEqual({ release: '2.1.90', origin: expect.stringContaining('2026-03-09') });
    put({ Dockerfile: 'ARG CLAUDE_CODE_VERSION=2.1.91' });
    expect(await from()).toMatchObject({ release: '2.1.91', origin: 'pinned in Dockerfile' });
    ran('2.1.92', 2);
    expect(await from()).toMatchObject({ release: '2.1.92', origin: expect.stringContaining('this project') });
    put({ '.claude-code-version': '2.1.97' });
    expect((await from()).release).toBe('2.1.97');
    install('2.1.98');
    expect(await from()).toEqual({ release: '2.1.98', origin: expect.stringContaining('PATH') });
  });

  test.each([
    ['share/claude/versions/2.1.200', {}],
    ['lib/node_modules/@anthropic-ai/claude-code/cli.js', { version: '2.1.200' }],
  ])('is read without starting %s', async (file, manifest) => {
    const { write, at, range } = user();
    write(file, '');
    write(`${path.dirname(file)}/package.json`, JSON.stringify(manifest));
    fs.symlinkSync(at(file), at('bin/claude'));
    expect(await range()).toEqual(['2.1.200', NEWEST]);
  });

  test('is compared with the one before it when none is ahead, unless a flag names one', async () => {
    const { name, range, ran, install } = user();
    install(NEWEST);
    expect(await range()).toEqual([NEWEST, NEWEST]);
    ran('2.0.10', 1);
    expect(await range()).toEqual([OLDEST, NEWEST]);
    ran('2.1.200', 2);
    ran(NEWEST, 3);
    expect(await name()).toMatchObject({ from: { release: '2.1.200' }, to: { release: NEWEST }, looksBack: true });
    for (const flags of [{ from: NEWEST }, { to: 'latest' }, { history: false }])
      expect(await range(flags)).toEqual([NEWEST, NEWEST]);
  });
});

describe('the registry', () => {
  const STABLE = { '.claude/settings.json': '{"autoUpdatesChannel": "stable"}' };

  test('says where the stable channel is', async () => {
    const { range, put, useRegistry } = user();
    useRegistry(await registryOf([{ version: '2.1.272' }, { version: NEWEST }]));
    expect(await range({ from: '2.1.200', to: 'stable' })).toEqual(['2.1.200', '2.1.272']);
    expect(await range({ from: '2.1.200' })).toEqual(['2.1.200', NEWEST]);
    put(STABLE);
    expect(await range({ from: '2.1.200' })).toEqual(['2.1.200', '2.1.272']);
  });

  test('says which release an SDK brings', async () => {
    const { range, name, useRegistry } = user();
    useRegistry(await registryOf([{ version: '0.4.0', claudeCodeVersion: '2.1.200' }, { version: '0.3.272' }]));
    expect(await range({ from: '0.4.0', to: '0.3.272' })).toEqual(['2.1.200', '2.1.272']);
    await expect(name({ from: '0.3.9999' })).rejects.toThrow(/no such version/);
  });

  test('is done without, where that is safe', async () => {
    const { name } = user(STABLE);
    expect(await name({ from: '0.3.200' })).toMatchObject({
      from: { release: '2.1.200' },
      to: { release: NEWEST, origin: expect.stringContaining('ECONNRESET') },
    });
    await expect(name({ from: 'stable' })).rejects.toThrow(/cannot be asked/);
  });
});

describe('pins', () => {
  const HASH = 'a1'.repeat(20);
  const written = (file: string, text: string) =>
    pinsIn([file], () => text).map((pin) => `${pin.of} ${pin.tag ?? pin.written}`);

  test.each([
    ['Dockerfile', 'RUN npm i -g @anthropic-ai/claude-code@2.1.200'],
    ['docker/dev.Dockerfile', '# ARG CLAUDE_CODE_VERSION=2.1.100\r\nARG CLAUDE_VERSION="2.1.200"\r\n'],
    ['Containerfile', 'RUN curl -fsSL https://claude.ai/install.sh | bash -s -- 2.1.200'],
    ['Dockerfile.dev', '# renovate: datasource=npm depName=@anthropic-ai/claude-code\nARG AGENT=2.1.200'],
    ['compose.yaml', 'args:\n  CLAUDE_CODE_VERSION: ${CLAUDE_CODE_VERSION:-2.1.200}'],
    ['.devcontainer/devcontainer.json', '{"build": {"args": {"CLAUDE_CODE_VERSION": "2.1.200"}}}'],
    ['.devcontainer.json', '{"features": {"ghcr.io/a/b/claude-code:1": {"version": "2.1.200"}}}'],
    ['bun.lock', '"@anthropic-ai/claude-code": ["@anthropic-ai/claude-code@2.1.200", ""]'],
    ['mise.toml', '[tools]\n"aqua:anthropics/claude-code" = { version = "2.1.200" }'],
    ['.claude-code-version', '\uFEFFv2.1.200\r\n'],
  ])('are found in %s', (file, text) => {
    expect(written(file, text)).toEqual(['claude-code 2.1.200']);
  });

  test.each([
    ['package.json', '{"dependencies": {"@anthropic-ai/claude-agent-sdk": "0.3.200"}}', ['sdk 0.3.200']],
    ['pnpm-lock.yaml', "  '@anthropic-ai/claude-agent-sdk-linux-x64@0.3.200':", []],
    ['Dockerfile', 'ARG CLAUDE_CODE_VERSION=latest\nARG NODE=22.1.0', []],
    ['.github/workflows/a.yml', `- uses: anthropics/claude-code-action@${HASH} # v1.0.100`, ['action v1.0.100']],
    ['.github/workflows/a.yml', `- uses: anthropics/claude-code-action@${HASH} # v1`, [`action ${HASH}`]],
    ['.github/workflows/a.yml', '- uses: anthropics/claude-code-action@v1\n  path_to_claude_code_executable: a', []],
  ])('in %s, %j', (file, text, pins) => {
    expect(written(file, text)).toEqual(pins);
  });
});

describe('a base ref', () => {
  const docker = (version: string) => `RUN npm i -g @anthropic-ai/claude-code@${version}\n`;
  const workflow = (ref: string) => ({ '.github/workflows/a.yml': `- uses: anthropics/claude-code-action@${ref}\n` });
  const sdk = (version: string) =>
    `{"packages": {"node_modules/@anthropic-ai/claude-agent-sdk": {"version": "${version}"}}}`;

  function changed(before: object, after: object) {
    const place = user(before);
    for (const command of ['init -b main', 'add .', 'commit --allow-empty -m a']) place.git(command);
    place.put(after);
    return { ...place, since: () => place.name({ baseRef: 'main' }) };
  }

  test.each([
    ['a nested Dockerfile', { 'é/b/Dockerfile': docker('2.1.76') }, { 'é/b/Dockerfile': docker('2.1.240') }],
    ['a lock file', { 'app/package-lock.json': sdk('0.2.76') }, { 'app/package-lock.json': sdk('0.3.240') }],
    ...[
      'ARG CC=§\nRUN npm i -g @anthropic-ai/claude-code@${CC}',
      'RUN curl -fsSL https://claude.ai/install.sh \\\n  | bash -s §',
      'ENV V="§"\nRUN curl https://claude.ai/install.sh | bash -s -- "$V"',
    ].map((text) => [text, { Dockerfile: text.replace('§', '2.1.76') }, { Dockerfile: text.replace('§', '2.1.240') }]),
    ['the action', workflow('v1.0.72'), workflow('v1.0.200')],
    [
      'the one pin of several that moved',
      { '.claude-code-version': '2.1.240', Dockerfile: docker('2.1.76').repeat(2) },
      { Dockerfile: docker('2.1.76') + docker('2.1.240') },
    ],
  ])('gives both releases from %s', async (_, before, after) => {
    expect(await changed(before, after).since()).toEqual({
      from: { release: '2.1.76', origin: expect.stringMatching(/ at main$/) },
      to: { release: '2.1.240', origin: expect.stringContaining(Object.keys(after)[0]) },
    });
  });

  test("looks a new ref of the action up in the action's repository", async () => {
    const { since, write, at } = changed(workflow('v1.0.200'), workflow('v9.0.0'));
    await expect(since()).rejects.toThrow(/claude-code-action@v9.0.0 installs is not known/);
    write('action/src/entrypoints/run.ts', 'const claudeCodeVersion = "2.1.272";');
    for (const command of ['init', 'add .', 'commit -m a', 'tag v9.0.0']) gitIn(at('action'))(command);
    write('home/.gitconfig', `[url "${at('action')}"]\ninsteadOf = https://github.com/anthropics/claude-code-action`);
    expect((await since()).to.release).toBe('2.1.272');
  });

  test('a comment that stayed behind when the commit moved is not believed', async () => {
    const [before, after] = ['a', 'b'].map((digit) => workflow(`${digit.repeat(40)} # v1.0.200`));
    await expect(changed(before, after).since()).rejects.toThrow(/@b{40} installs is not known/);
  });

  const range = (version: string) => ({
    'package.json': `{"dependencies": {"@anthropic-ai/claude-agent-sdk": "~${version}"}}`,
  });

  test.each([
    [range('0.3.193'), range('0.3.200')],
    [{ Dockerfile: docker('$V'), 'compose.yaml': 'V: 2.1.193' }, { 'compose.yaml': 'V: 2.1.200' }],
    [{ Dockerfile: `ARG V=2.1.193\n${docker('$V')}` }, { 'compose.yaml': 'V: 2.1.200' }],
  ])('a change that gives no pin is refused, beside a pin that stayed: %j', async (before, after) => {
    const { since } = changed({ ...before, '.claude-code-version': '2.1.200' }, after);
    await expect(since()).rejects.toThrow(`${Object.keys(after)[0]} now has`);
  });

  test('a range moves nothing while its lock file stays', async () => {
    const { since } = changed({ ...range('0.3.193'), 'package-lock.json': sdk('0.3.200') }, range('0.3.200'));
    expect((await since()).noPinMoved).toBeDefined();
  });

  test('a pin that is taken off leads to the newest release', async () => {
    const { since } = changed({ Dockerfile: docker('2.1.200') }, { Dockerfile: docker('latest') });
    expect(await since()).toMatchObject({ from: { release: '2.1.200' }, to: { release: NEWEST } });
  });

  test.each([
    [
      { Dockerfile: docker('2.1.200') },
      { Dockerfile: '', 'a/Dockerfile': docker('2.1.200') },
      '2.1.200',
      /since main\.$/,
    ],
    [{ Dockerfile: docker('9.0.0') }, {}, NEWEST, /since main\.$/],
    [workflow('v1'), {}, NEWEST, /@v1 .* takes new releases/],
  ])('says when no pin moved: %j', async (before, after, release, words) => {
    expect(await changed(before, after).since()).toMatchObject({
      from: { release },
      to: { release },
      noPinMoved: expect.stringMatching(words),
    });
  });

  test('must be a commit, of a project that pins something', async () => {
    const { name, since } = changed({}, {});
    await expect(since()).rejects.toThrow(/no file pins/);
    await expect(name({ baseRef: 'origin/none' })).rejects.toThrow(/fetch it first/);
    await expect(name({ baseRef: '--all' })).rejects.toThrow(/no such commit/);
    await expect(name({ baseRef: 'main', from: '2.1.76' })).rejects.toThrow(/Leave out/);
  });
});

test('recent sessions give the mode of their first prompt, latest first', () => {
  const { session, options } = transcripts();
  session([{ type: 'summary' }, prompt('auto'), prompt('plan')], { timestamp: day(2), version: '2.1.272' });
  session([prompt('manual')], { entrypoint: 'claude-vscode' });
  session([bash('ls'), prompt('plan')]);
  session([prompt('plan')], { name: 'agent-1.jsonl' });
  expect(recentSessions({ setup: options })).toEqual([
    { version: '2.1.272', at: day(2), mode: 'auto', entrypoint: 'cli', surface: 'interactive' },
    { version: '2.1.200', at: day(1), mode: 'default', entrypoint: 'claude-vscode', surface: 'sdk' },
  ]);
});
