import { uniqueBy } from '../../calls/generate/template.js';
import { type History, type Refusal, readHistory } from '../../calls/history/index.js';
import { spellCall } from '../../calls/spelling.js';
import type { CheckOptions } from '../../compare/comparison.js';
import { defaultOptions } from '../../setup/locations.js';
import { InputError } from '../../support/errors.js';
import { isNewerThanData, NEWEST, OLDEST, RELEASES } from '../../versions/releases.js';

const REFUSALS_SHOWN = 3;

/** What to explain when no call is named. */
export interface LatestRefusals {
  readonly refusals: readonly Refusal[];
  readonly from: string;
  readonly to?: string;
  readonly warnings: readonly string[];
}

const isUsable = (version: string): boolean =>
  RELEASES.includes(version) || (/^\d+\.\d+\.\d+$/.test(version) && isNewerThanData(version));

/** The release that was in use before the one that first refused a call. */
function releaseBefore({ versions }: History, firstRefusal: Refusal): Omit<LatestRefusals, 'refusals'> {
  const seen = versions.map(({ version }) => version);
  const refusing = firstRefusal.version ?? seen.at(-1) ?? NEWEST;
  const earlier = seen[seen.indexOf(refusing) - 1];
  const from = earlier ?? refusing;
  if (!isUsable(from))
    return { from: OLDEST, warnings: [`The transcripts show ${from}, which is not in the data: --from is ${OLDEST}.`] };
  const why = earlier
    ? `--from is ${from}, which the transcripts show before ${refusing}.`
    : `The transcripts show no release before ${refusing}. Name an earlier one with --from.`;
  return { from, warnings: [why] };
}

/** The latest distinct refusals in history, and the upgrade that came before them. */
export async function latestRefusals(options: CheckOptions): Promise<LatestRefusals> {
  const setup = defaultOptions(options);
  const { history: paths, since } = options;
  const history = paths === false ? undefined : await readHistory({ setup, paths, since });
  if (!history?.files)
    throw new InputError(
      "There is no history to take refusals from. Name a call, such as 'Bash(git push origin main)'.",
    );
  const [latest] = history.refusals;
  if (!latest)
    return {
      refusals: [],
      from: options.from ?? NEWEST,
      warnings: ['The history holds no refusal. Name a call to explain it.'],
    };

  const spelt = ({ call }: Refusal): string => spellCall(call, setup);
  const refusals = uniqueBy(
    history.refusals.filter(({ version }) => version === latest.version),
    spelt,
  ).slice(0, REFUSALS_SHOWN);
  const first = history.refusals.findLast((refusal) => spelt(refusal) === spelt(latest)) ?? latest;
  const to = options.to ?? (latest.version && isUsable(latest.version) ? latest.version : undefined);
  return { refusals, to, ...(options.from ? { from: options.from, warnings: [] } : releaseBefore(history, first)) };
}
