import fs from 'node:fs';
import { attempt } from '../../support/files.js';
import path from '../../support/paths.js';
import { findProgram } from './find-program.js';

const NATIVE_INSTALL = /\/claude\/versions\/(\d+\.\d+\.\d+)$/;
const NPM_PACKAGE = /^.*\/node_modules\/@anthropic-ai\/claude-code\//;

/** The usual installers leave the version on disk, which is read much sooner than `claude` starts. */
function versionOnDisk(claude: string): string | undefined {
  const real = claude.endsWith('.cmd')
    ? path.join(claude, '../node_modules/@anthropic-ai/claude-code/')
    : path.resolve(fs.realpathSync(claude));
  const npmPackage = NPM_PACKAGE.exec(real)?.[0];
  if (!npmPackage) return NATIVE_INSTALL.exec(real)?.[1];
  return attempt(() => JSON.parse(fs.readFileSync(`${npmPackage}package.json`, 'utf8')).version);
}

async function versionPrinted(claude: string): Promise<string | undefined> {
  const { runFile } = await import('./programs.js');
  const { stdout } = await runFile(claude, ['--version'], { cwd: path.parse(claude).root });
  return /\d+\.\d+\.\d+/.exec(stdout.toString())?.[0];
}

/** The version of the `claude` on PATH. */
export async function installedVersion(project: string): Promise<string | undefined> {
  const claude = findProgram('claude', project);
  return claude && (versionOnDisk(claude) ?? versionPrinted(claude));
}
