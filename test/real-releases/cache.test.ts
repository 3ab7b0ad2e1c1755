import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { cacheFolder, ReleaseCache } from '../../src/real-releases/releases/cache.js';
import { platformName } from '../../src/real-releases/releases/download.js';
import { MAIN, npmEnvironment, startRegistry } from './registry.js';

let home: string;
let registry: Awaited<ReturnType<typeof startRegistry>>;
const newCache = (progress = () => {}) => new ReleaseCache(progress, `${home}/cache`);
const entries = () => fs.readdirSync(`${home}/cache`);

function configure(lines = '') {
  for (const [name, value] of Object.entries(npmEnvironment(home, registry.url, lines))) vi.stubEnv(name, value);
}

beforeEach(async () => {
  home = fs.mkdtempSync(path.join(os.tmpdir(), 'cache-test-'));
  registry = await startRegistry();
  registry.publish(MAIN, '2.1.80', { 'cli.js': 'old' });
  configure();
});

afterEach(() => {
  vi.unstubAllEnvs();
  registry.close();
  fs.rmSync(home, { recursive: true });
});

describe('the release cache', () => {
  it('lies under XDG_CACHE_HOME when that is absolute', () => {
    expect(cacheFolder({ XDG_CACHE_HOME: '/var/cache/me' })).toBe('/var/cache/me/cc-upgrade-check/releases');
    expect(cacheFolder({ XDG_CACHE_HOME: 'here' })).toBe(`${home}/.cache/cc-upgrade-check/releases`);
  });

  it('downloads with progress, serves the release offline from then on, and can be cleared', async () => {
    const progress = vi.fn();
    const release = await newCache(progress).get('2.1.80');
    expect(fs.readFileSync(`${release.folder}/${release.program}`, 'utf8')).toBe('old');
    expect(progress).toHaveBeenCalledWith('Downloading Claude Code 2.1.80');
    registry.close();
    expect(await newCache().get('2.1.80')).toEqual(release);
    expect(await newCache().clear()).toBe(1);
    expect(entries()).toEqual([]);
    await expect(newCache().get('2.1.80')).rejects.toThrow('Are you offline?');
    expect(entries()).toEqual([]);
  });

  it("takes a native release from its platform's package, and runs no install script", async () => {
    const native = `${MAIN}-${platformName()}`;
    const scripts = Object.fromEntries(
      ['prepack', 'prepare', 'postinstall'].map((name) => [name, `touch ${home}/ran`]),
    );
    registry.publish(MAIN, '2.1.200', {}, { optionalDependencies: { [native]: '2.1.200' }, scripts });
    registry.publish(native, '2.1.200', { claude: 'native' }, { scripts });
    const { folder, program } = await newCache().get('2.1.200');
    expect(program).toBe('claude');
    expect(fs.statSync(`${folder}/claude`).mode & 0o100).toBeTruthy();
    expect(fs.existsSync(`${home}/ran`)).toBe(false);
  });

  it('gives runs side by side the same whole release', async () => {
    const [a, b] = await Promise.all([newCache().get('2.1.80'), newCache().get('2.1.80')]);
    expect(a).toEqual(b);
    expect(entries()).toEqual([path.basename(a.folder)]);
  });

  it("uses the user's token, and names it when it is refused", async () => {
    registry.token = 'letmein';
    await expect(newCache().get('2.1.80')).rejects.toThrow('Check your token');
    configure(`${registry.url.replace('http:', '')}:_authToken=letmein`);
    expect((await newCache().get('2.1.80')).program).toBe('cli.js');
  });

  it.each([
    ['corrupt', 'checksum'],
    ['cut', 'the download failed'],
  ])('keeps nothing of a %s download', async (fault, message) => {
    registry.fault = fault;
    await expect(newCache().get('2.1.80')).rejects.toThrow(message);
    expect(entries()).toEqual([]);
  });

  it('refuses a package without a checksum', async () => {
    registry.publish(MAIN, '2.1.81', { 'cli.js': '' }, { dist: { integrity: undefined } });
    await expect(newCache().get('2.1.81')).rejects.toThrow('checksum');
  });

  it('says when the registry lacks a release', async () => {
    await expect(newCache().get('2.1.999')).rejects.toThrow('2.1.999: your npm registry does not have it');
  });

  it('lists newer releases in order, without previews', async () => {
    for (const version of ['2.1.100', '2.1.90', '2.2.0-beta.1']) registry.publish(MAIN, version, {});
    expect(await newCache().newerThan('2.1.80')).toEqual(['2.1.90', '2.1.100']);
  });
});
