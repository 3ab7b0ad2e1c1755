// The check that `notice` makes on the first start under a release.
import { lastUsedInProject } from '../../calls/history/seen-releases.js';
import type { CheckOptions } from '../../compare/comparison.js';
import { failedNotice, noticeOf } from '../../report/notice.js';
import { defaultOptions } from '../../setup/locations.js';
import { InputError } from '../../support/errors.js';
import { attempt } from '../../support/files.js';
import { compareReleases, isNewerThanData, NEWEST, RELEASES } from '../../versions/releases.js';
import { check } from '../check/check.js';
import type { NoticeState } from './state.js';

/** The person is waiting for their session. */
const HOOK_BUDGET_SECONDS = 3;
const HISTORY_DAYS = 7;

/** The newest one below `release` that was met here, or else the oldest above it. Transcripts know of the time before. */
function previousRelease(release: string, state: NoticeState, options: CheckOptions): string | undefined {
  const met = state.releases().sort(compareReleases);
  const previous =
    met.findLast((other) => compareReleases(other, release) < 0) ??
    met[0] ??
    attempt(() => lastUsedInProject({ setup: defaultOptions(options) })?.release);
  return previous && RELEASES.includes(previous) ? previous : undefined;
}

export async function noticeOfUpdate(
  release: string,
  state: NoticeState,
  options: CheckOptions,
): Promise<string | undefined> {
  const isAhead = isNewerThanData(release);
  if (!isAhead && !RELEASES.includes(release)) return undefined;
  const from = previousRelease(release, state, options) ?? (isAhead ? NEWEST : release);
  if (from === release) return undefined;
  const since = new Date(Date.now() - HISTORY_DAYS * 86_400_000);
  try {
    const report = await check({
      ...options,
      from,
      to: release,
      since,
      hookBudgetSeconds: HOOK_BUDGET_SECONDS,
      list: 'none',
    });
    // What lies beyond is checked from here, once the data has it.
    if (isAhead) state.add(NEWEST);
    return noticeOf(report);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return failedNotice(from, release, error.message);
  }
}
