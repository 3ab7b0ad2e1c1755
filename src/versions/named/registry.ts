// What only the npm registry knows: where the stable channel is, and which release an Agent SDK brings.
import { InputError } from '../../support/errors.js';
import { attempt, diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import { RELEASES } from '../releases.js';
import { found, type NamedRelease } from './named-release.js';
import { inEmptyFolder, runTool } from './programs.js';

const CLAUDE_CODE = '@anthropic-ai/claude-code';
const SDK = '@anthropic-ai/claude-agent-sdk';
/** The SDK's versions of these lines end in the same number as the release that they bring. */
const RELEASE_LINE_OF_SDK: Readonly<Record<string, string>> = { '0.2': '2.1', '0.3': '2.1' };
const NPM_FLAGS = ['--json', '--no-update-notifier', '--logs-max=0', '--fetch-retries=0', '--fetch-timeout=10000'];
const NPM_ERROR = /^npm (?:error|ERR!) code (\S+)/m;

interface Manifest {
  readonly version?: string;
  readonly claudeCodeVersion?: string;
}

/** Undefined when the registry answers that it has none. */
const manifestOf = (spec: string): Promise<Manifest | undefined> =>
  inEmptyFolder(async (cwd) => {
    const args = ['view', spec, ...NPM_FLAGS, '--prefix=.', '--cache=cache'];
    const { succeeded, stdout, stderr } = await runTool('npm', args, { cwd });
    const code = NPM_ERROR.exec(stderr)?.[1] ?? 'no answer';
    if (!succeeded && code !== 'E404') throw new InputError(`your npm registry cannot be asked (${code})`);
    return succeeded ? attempt(() => JSON.parse(stdout.toString())) : undefined;
  });

export async function stableRelease(): Promise<NamedRelease> {
  const manifest = await manifestOf(`${CLAUDE_CODE}@stable`).catch((error: Error) => {
    throw new InputError(`The stable release is not known: ${error.message}.`);
  });
  if (!manifest?.version)
    throw new InputError(`The stable release is not known: your npm registry has no such tag for ${CLAUDE_CODE}.`);
  return found(manifest.version, "the stable channel's release, by your npm registry");
}

function releaseNumberedAs(sdkVersion: string): string | undefined {
  const dot = sdkVersion.lastIndexOf('.');
  const line = RELEASE_LINE_OF_SDK[sdkVersion.slice(0, dot)];
  return line && line + sdkVersion.slice(dot);
}

/** The release of an SDK, as far as it can be told without the network. */
export function sdkReleaseOffline(version: string, project: string): string | undefined {
  const file = path.join(project, 'node_modules', SDK, 'package.json');
  const installed: Manifest | undefined = attempt(() => JSON.parse(diskFiles.read(file) ?? ''));
  if (installed?.version === version && installed.claudeCodeVersion) return installed.claudeCodeVersion;
  return RELEASES.find((release) => release === releaseNumberedAs(version));
}

/** The `claudeCodeVersion` of an SDK's manifest. Some mirrors leave that field out, and then its number decides. */
export async function sdkRelease(version: string, project: string): Promise<string> {
  const refuse = (why: string): never => {
    throw new InputError(`The release of Agent SDK ${version} is not known: ${why}.`);
  };
  const manifest = await manifestOf(`${SDK}@${version}`).catch((error: Error) => ({
    claudeCodeVersion: sdkReleaseOffline(version, project) ?? refuse(error.message),
  }));
  if (!manifest) return sdkReleaseOffline(version, project) ?? refuse('your npm registry has no such version');
  return manifest.claudeCodeVersion ?? releaseNumberedAs(version) ?? refuse('its manifest names none');
}
