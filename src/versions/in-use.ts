// Which release a user or a project is on.
import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../support/errors.js';
import { diskFiles } from '../support/files.js';

const VERSION = String.raw`(\d+\.\d+\.\d+)`;

/** The files that can pin a release, most specific first, with the pattern that finds it. */
const PINS: readonly (readonly [string, RegExp])[] = [
  ['.claude-code-version', new RegExp(String.raw`^\s*v?${VERSION}`, 'm')],
  ['package.json', new RegExp(String.raw`"@anthropic-ai/claude-code"\s*:\s*"[=v]?${VERSION}"`)],
  [
    'package-lock.json',
    new RegExp(String.raw`"node_modules/@anthropic-ai/claude-code"[^}]*?"version"\s*:\s*"${VERSION}"`),
  ],
  ['pnpm-lock.yaml', new RegExp(`@anthropic-ai/claude-code@${VERSION}`)],
  ['yarn.lock', new RegExp(String.raw`^"?@anthropic-ai/claude-code@.*\s+version:? "?${VERSION}`, 'm')],
  ...['.tool-versions', 'mise.toml', '.mise.toml'].map(
    (file) => [file, new RegExp(`^["']?(?:npm:@anthropic-ai/)?claude(?:-code)?["' \t=]+${VERSION}`, 'm')] as const,
  ),
];

export function pinnedRelease(project: string): string | undefined {
  for (const [file, pattern] of PINS) {
    const version = pattern.exec(diskFiles.read(path.join(project, file)) ?? '')?.[1];
    if (version) return version;
  }
  return undefined;
}

/** A `claude` inside the project is passed over: the checkout may be a stranger's, and `npx` puts its programs on PATH. */
function findClaude(project: string): string | undefined {
  const name = process.platform === 'win32' ? 'claude.exe' : 'claude';
  const isOwn = (folder: string): boolean =>
    !path.isAbsolute(folder) || folder.includes(path.join('node_modules', '.bin'));
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => !isOwn(folder) && folder !== project)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}

async function installedRelease(project: string): Promise<string | undefined> {
  const claude = findClaude(project);
  if (!claude) return undefined;
  const { spawnSync } = await import('node:child_process');
  const { stdout } = spawnSync(claude, ['--version'], {
    cwd: path.parse(claude).root,
    encoding: 'utf8',
    timeout: 15_000,
  });
  return new RegExp(VERSION).exec(stdout ?? '')?.[1];
}

/** Without a `fallback`, finding none is an error. */
export async function releaseInUse(project: string, fallback?: string): Promise<string> {
  const release = (await installedRelease(project)) ?? pinnedRelease(project) ?? fallback;
  if (release) return release;
  throw new InputError('Found no working `claude` on PATH and no pinned version. Name your release with --from.');
}
