import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { runProcess } from '../../hook-runner/process.js';
import { OracleError } from '../errors.js';
import { type Manifest, manifestOf, PACKAGE, pack } from './npm.js';

export type Progress = (message: string) => void;

const UNPACK_SECONDS = 600;
const PROGRESS_EVERY_MS = 1000;

/** As the per-platform packages are named, such as `linux-x64` or `linux-arm64-musl`. */
export function platformName(): string {
  const isMusl = /ld-musl/.test(fs.existsSync('/proc/self/maps') ? fs.readFileSync('/proc/self/maps', 'utf8') : '');
  return `${process.platform}-${process.arch}${isMusl ? '-musl' : ''}`;
}

/** Older releases hold `cli.js` themselves. Later ones name a package for each platform, with a native program. */
export async function packageToRun(version: string, folder: string): Promise<Manifest> {
  const manifest = await manifestOf(PACKAGE, version, folder);
  const natives = Object.keys(manifest.optionalDependencies ?? {}).filter((name) => name.startsWith(`${PACKAGE}-`));
  if (natives.length === 0) return { ...manifest, name: PACKAGE, version };
  const name = `${PACKAGE}-${platformName()}`;
  if (!natives.includes(name)) throw new OracleError(`Claude Code ${version} has no build for ${platformName()}.`);
  return { ...(await manifestOf(name, version, folder)), name, version };
}

async function checkIntegrity(tarball: string, { name, version, dist }: Manifest): Promise<void> {
  const hash = createHash('sha512');
  await pipeline(fs.createReadStream(tarball), hash);
  if (!dist?.integrity?.split(/\s+/).includes(`sha512-${hash.digest('base64')}`))
    throw new OracleError(
      `Cannot get ${name}@${version}: your npm registry gives no SHA-512 checksum that matches it.`,
    );
}

/** npm prints no progress, but the largest file in its folder is the download. */
function megabytesSoFar(folder: string): number {
  try {
    const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return Math.round(Math.max(0, ...files.map((file) => fs.statSync(path.join(folder, file)).size)) / 1e6);
  } catch {
    return 0; // npm moved a file meanwhile.
  }
}

/** Downloads, checks and unpacks a release inside `folder`, and gives the path of its files. */
export async function download(version: string, folder: string, progress: Progress): Promise<string> {
  progress(`Downloading Claude Code ${version}`);
  const manifest = await packageToRun(version, folder);
  const timer = setInterval(() => {
    const megabytes = megabytesSoFar(folder);
    if (megabytes > 0) progress(`Downloading Claude Code ${version}: ${megabytes} MB`);
  }, PROGRESS_EVERY_MS);
  const tarball = await pack(manifest, folder).finally(() => clearInterval(timer));
  progress(`Unpacking Claude Code ${version}`);
  await checkIntegrity(tarball, manifest);
  const unpacked = path.join(folder, 'release');
  fs.mkdirSync(unpacked);
  const result = await runProcess({
    argv: ['tar', '-xzf', tarball, '--strip-components=1', '--no-same-owner'],
    cwd: unpacked,
    env: { PATH: process.env.PATH },
    stdin: '',
    timeoutSeconds: UNPACK_SECONDS,
  });
  if (result.kind === 'exited' && result.code === 0) return unpacked;
  const why = result.kind === 'exited' ? result.stderr.trim().split('\n')[0] : 'tar is missing or did not finish';
  throw new OracleError(`Cannot unpack Claude Code ${version}: ${why}`);
}
