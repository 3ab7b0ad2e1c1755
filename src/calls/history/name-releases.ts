// Turns what people can say of two releases into their numbers. Whatever a number does not need is loaded when asked for.
import type { Surface } from '../../model/call.js';
import type { Setup, SetupOptions } from '../../setup/types.js';
import { InputError } from '../../support/errors.js';
import { attempt } from '../../support/files.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { installedVersion } from '../../versions/named/installed.js';
import { MOMENT_ADVICE, parseMoment } from '../../versions/named/moment.js';
import { found, type NamedRelease, type NamedReleases, NEWEST_KNOWN } from '../../versions/named/named-release.js';
import { compareReleases, isNewerThanData, parseRelease } from '../../versions/releases.js';
import { hasTranscripts } from './types.js';

export type { NamedRelease, NamedReleases };

export interface ReleaseOptions {
  readonly from?: string;
  readonly to?: string;
  /** A git ref. The project's pins there and in the working tree give both releases. */
  readonly baseRef?: string;
  readonly history?: false | readonly string[];
  readonly surface?: Surface;
}

type HistoryOption = ReleaseOptions['history'];

const LIKE_A_MOMENT = /^\d+\s*[a-z]+$|^\d+[-/]\d/i;
const SDK_VERSION = /^(?:(?:@anthropic-ai\/)?claude-agent-sdk@|v)?(0\.\d+\.\d+)$/;
const ACTION_REF = /^(?:anthropics\/)?claude-code-action@(\w[\w./-]*)$/;

const seenReleases = () => import('./seen-releases.js');

async function releaseAt(text: string, setup: SetupOptions, history: HistoryOption): Promise<NamedRelease> {
  const moment = parseMoment(text);
  if (!moment) throw new InputError(`"${text}" is not a date or an age. ${MOMENT_ADVICE}`);
  if (moment.getTime() > Date.now())
    throw new InputError(`"${text}" is in the future. Write \`latest\` for the newest release.`);
  if (history === false) throw new InputError(`"${text}" needs the transcripts, which --no-history leaves out.`);
  return (await seenReleases()).usedAt(moment, { setup, paths: history });
}

/** Reads a number, `latest`, `stable`, a date, an age, an Agent SDK version or a ref of claude-code-action. */
export async function nameRelease(
  written: string,
  setup: SetupOptions,
  history?: HistoryOption,
): Promise<NamedRelease> {
  const text = written.trim();
  if (LIKE_A_MOMENT.test(text)) return releaseAt(text, setup, history);
  if (text.toLowerCase() === 'stable') return (await import('../../versions/named/registry.js')).stableRelease();
  const sdk = SDK_VERSION.exec(text)?.[1];
  if (sdk) {
    const { sdkRelease } = await import('../../versions/named/registry.js');
    return found(await sdkRelease(sdk, setup.project), `the release of Agent SDK ${sdk}`);
  }
  const ref = ACTION_REF.exec(text)?.[1];
  if (!ref) return { release: parseRelease(text) };
  const { actionRelease } = await import('../../versions/named/action.js');
  return found(await actionRelease(ref), `the release of claude-code-action@${ref}`);
}

interface ReleaseInUse extends NamedRelease {
  /** A pin says nothing of what the user last updated from. */
  readonly isPin?: true;
}

/** It needs no network. Undefined when nothing shows one. */
export async function findReleaseInUse(
  setup: SetupOptions,
  history?: HistoryOption,
): Promise<ReleaseInUse | undefined> {
  const installed = await installedVersion(setup.project);
  if (installed) return found(installed, 'the `claude` on your PATH');
  const { directlyPinned, pinnedIn } = await import('../../versions/named/pinned.js');
  const asPin = (pinned: NamedRelease | undefined): ReleaseInUse | undefined => pinned && { ...pinned, isPin: true };
  const seen = history !== false && hasTranscripts({ setup, paths: history }) ? await seenReleases() : undefined;
  return (
    asPin(directlyPinned(setup.project)) ??
    // A project that has long been idle may show a release that is older than the data.
    (history ? undefined : attempt(() => seen?.lastUsedInProject({ setup }))) ??
    asPin(pinnedIn(setup.project)) ??
    seen?.lastUsedAnywhere({ setup, paths: history || undefined })
  );
}

/** Where updates lead from `from`: the newest known release, unless the settings follow the stable channel. */
async function releaseAhead(from: NamedRelease, setup: Setup, surface: Surface): Promise<NamedRelease> {
  if (isNewerThanData(from.release)) return from;
  const policy = setup.policy(behaviourOf(from.release), surface);
  if (policy.setting('autoUpdatesChannel')?.value !== 'stable') return NEWEST_KNOWN;
  try {
    const { release } = await nameRelease('stable', setup.options);
    if (isNewerThanData(release) || compareReleases(release, from.release) < 0)
      return { ...NEWEST_KNOWN, origin: `the newest known release; the stable channel is at ${release}` };
    return { release, origin: 'the stable channel\'s release, which "autoUpdatesChannel" follows' };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...NEWEST_KNOWN, origin: `the newest known release. ${error.message.slice(0, -1)}` };
  }
}

/** With no `from` and no `to` it goes from the release in use to the next, and where none is ahead it looks back. */
export async function nameReleases(setup: Setup, options: ReleaseOptions): Promise<NamedReleases> {
  const { baseRef, history, surface = 'interactive' } = options;
  if (baseRef !== undefined) {
    if ((options.from ?? options.to) !== undefined)
      throw new InputError('--base-ref finds both releases. Leave out --from and --to.');
    return (await import('../../versions/named/base-ref.js')).releasesSince(baseRef, setup.options.project);
  }
  const inUse = options.from === undefined ? await findReleaseInUse(setup.options, history) : undefined;
  const from = options.from === undefined ? inUse : await nameRelease(options.from, setup.options, history);
  if (!from)
    throw new InputError(
      'Found no `claude` on PATH, no transcript and no pinned version. Name your release with --from.',
    );
  if (options.to !== undefined) return { from, to: await nameRelease(options.to, setup.options, history) };
  const to = await releaseAhead(from, setup, surface);
  if (to.release !== from.release || !inUse || inUse.isPin || history === false) return { from, to };
  const where = { setup: setup.options, paths: history };
  const seen = hasTranscripts(where) ? await seenReleases() : undefined;
  const earlier = seen && attempt(() => seen.usedBefore(from.release, where));
  return earlier ? { from: earlier, to: from, looksBack: true } : { from, to };
}
