// The releases between which a symptom came about. Someone who holds one has the update behind them.
import type { History, Refusal } from '../../calls/history/index.js';
import { findReleaseInUse, type NamedRelease } from '../../calls/history/name-releases.js';
import { usedBefore } from '../../calls/history/seen-releases.js';
import { hasTranscripts } from '../../calls/history/types.js';
import { spellCall } from '../../calls/spelling.js';
import type { CheckOptions } from '../../compare/comparison.js';
import type { SetupOptions } from '../../setup/types.js';
import { attempt } from '../../support/files.js';
import { found, NEWEST_KNOWN } from '../../versions/named/named-release.js';
import { OLDEST } from '../../versions/releases.js';

/** Those of the two that no option gives. */
export interface FoundReleases {
  readonly from?: NamedRelease;
  readonly to?: NamedRelease;
}

type Options = Pick<CheckOptions, 'from' | 'to' | 'history'>;

function before(release: string, setup: SetupOptions, { history }: Options): NamedRelease {
  const where = { setup, paths: history || undefined };
  const earlier = history !== false && hasTranscripts(where) ? attempt(() => usedBefore(release, where)) : undefined;
  return earlier ?? { release: OLDEST, origin: 'the oldest known release, as no transcript shows what you had before' };
}

/** From the release before the one in use, to that one. Where an option names either, the other is found as always. */
export async function lastUpdate(setup: SetupOptions, options: Options): Promise<FoundReleases> {
  if ((options.from ?? options.to) !== undefined) return {};
  const to = (await findReleaseInUse(setup, options.history)) ?? NEWEST_KNOWN;
  return { from: before(to.release, setup, options), to };
}

/** From the release before the first that refused the call, to the one that made this refusal. */
export async function aroundRefusal(
  refusal: Refusal,
  { refusals }: History,
  setup: SetupOptions,
  options: Options,
): Promise<FoundReleases> {
  const { version } = refusal;
  const to = version && attempt(() => found(version, 'the release that refused the call, as the transcripts show'));
  if (!to) return lastUpdate(setup, options);
  const isSameCall = ({ call }: Refusal): boolean => spellCall(call, setup) === spellCall(refusal.call, setup);
  const first = refusals.findLast(isSameCall)?.version ?? version;
  return {
    from: options.from === undefined ? before(first, setup, options) : undefined,
    to: options.to === undefined ? to : undefined,
  };
}
