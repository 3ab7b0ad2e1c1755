// The registry is reached through the user's npm, which knows their mirror, token, proxy and certificates.
import path from 'node:path';
import { runProcess } from '../../hook-runner/process.js';
import { OracleError } from '../errors.js';

export const PACKAGE = '@anthropic-ai/claude-code';

const DOWNLOAD_SECONDS = 30 * 60;
const LOOK_UP_SECONDS = 120;

const ADVICE: readonly [RegExp, string][] = [
  [/^(E404|ETARGET)$/, 'your npm registry does not have it'],
  [/^(E401|E403|ENEEDAUTH)$/, 'your npm registry refused the request. Check your token with `npm whoami`'],
  [/^EINTEGRITY$/, "the download does not match the registry's checksum, and was thrown away"],
  [/^ENOSPC$/, 'the disk is full. `cc-upgrade-check verify --clear-cache` removes the cached releases'],
  [
    /^(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|EHOSTUNREACH|ETIMEDOUT|ENOTCACHED|FETCH_ERROR)$/,
    'your npm registry cannot be reached. Are you offline? Releases in the cache need no network',
  ],
];

/**
 * Runs npm in `folder`, with its cache there too. The project's own .npmrc is left out: the checkout may be a
 * stranger's, and could send the user's token to another host.
 */
async function npm(args: readonly string[], folder: string, timeoutSeconds: number): Promise<string> {
  const quiet = ['--json', '--ignore-scripts', '--no-update-notifier', '--loglevel=error', '--logs-max=0'];
  const impatient = ['--fetch-retries=1', '--fetch-retry-mintimeout=1000', '--fetch-retry-maxtimeout=1000'];
  const result = await runProcess({
    argv: ['npm', ...args, ...quiet, ...impatient, `--prefix=${folder}`, `--cache=${path.join(folder, 'npm')}`],
    cwd: folder,
    env: process.env,
    stdin: '',
    timeoutSeconds,
  });
  if (result.kind === 'not-started')
    throw new OracleError('Releases are downloaded with npm, which is not on the PATH.');
  if (result.kind === 'exited' && result.code === 0) return result.stdout;
  const code = result.kind === 'exited' ? /^npm (?:error|ERR!) code (\S+)/m.exec(result.stderr)?.[1] : 'ETIMEDOUT';
  const advice = ADVICE.find(([codes]) => codes.test(code ?? ''))?.[1] ?? 'the download failed';
  throw new OracleError(`Cannot get ${args[1]}: ${advice}${code ? ` (${code})` : ''}.`);
}

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
  readonly dist?: { readonly integrity?: string };
}

export async function manifestOf(name: string, version: string, folder: string): Promise<Manifest> {
  const text = await npm(['view', `${name}@${version}`], folder, LOOK_UP_SECONDS);
  // Some versions of npm print nothing for a version that does not exist.
  if (!text.trim()) throw new OracleError(`Cannot get ${name}@${version}: your npm registry does not have it.`);
  return JSON.parse(text);
}

export async function publishedVersions(folder: string): Promise<string[]> {
  return [JSON.parse(await npm(['view', PACKAGE, 'versions'], folder, LOOK_UP_SECONDS))].flat();
}

/** Saves a package's tarball in `folder`, and gives its path. */
export async function pack({ name, version }: Manifest, folder: string): Promise<string> {
  await npm(['pack', `${name}@${version}`, `--pack-destination=${folder}`], folder, DOWNLOAD_SECONDS);
  return path.join(folder, `${name.slice(1).replace('/', '-')}-${version}.tgz`);
}
