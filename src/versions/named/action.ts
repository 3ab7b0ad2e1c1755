// Each ref of claude-code-action installs one release, which is written in its source.
import { InputError } from '../../support/errors.js';
import { RELEASE_OF_ACTION_TAG } from './action-tags.js';
import { inEmptyFolder, runTool } from './programs.js';

const REPOSITORY = 'https://github.com/anthropics/claude-code-action';
/** Older refs install from action.yml. */
const INSTALLERS = ['src/entrypoints/run.ts', 'action.yml'];
const INSTALLED = /(?:claudeCodeVersion = "|CLAUDE_CODE_VERSION="|install\.sh \| bash -s (?:-- )?)(\d+\.\d+\.\d+)/;

export const actionReleaseOffline = (ref: string): string | undefined =>
  Object.hasOwn(RELEASE_OF_ACTION_TAG, ref) ? RELEASE_OF_ACTION_TAG[ref] : undefined;

const fetchedRelease = (ref: string): Promise<string> =>
  inEmptyFolder(async (cwd) => {
    const git = (...args: string[]) => runTool('git', ['--git-dir=.', ...args], { cwd });
    await git('init', '--bare');
    const fetched = await git('fetch', '--quiet', '--depth=1', '--no-tags', '--', REPOSITORY, ref);
    if (!fetched.succeeded) throw new InputError(`git cannot fetch it from ${REPOSITORY}`);
    for (const file of INSTALLERS) {
      const version = INSTALLED.exec((await git('cat-file', 'blob', `FETCH_HEAD:${file}`)).stdout.toString())?.[1];
      if (version) return version;
    }
    throw new InputError('its source names none');
  });

export const actionRelease = async (ref: string): Promise<string> =>
  actionReleaseOffline(ref) ??
  fetchedRelease(ref).catch((error: Error) => {
    throw new InputError(`The release that claude-code-action@${ref} installs is not known: ${error.message}.`);
  });
