import type { Call } from '../model/call.js';
import type { Finding, Kind } from '../model/report.js';
import type { Setup, Source } from '../setup/types.js';
import { behaviourOf, type ChangeId } from '../versions/behaviour.js';
import { CHANGES } from '../versions/data.generated.js';
import { RELEASES } from '../versions/releases.js';

/** Causes that are not a change in a release. */
export const OTHER_MANAGED_SETTINGS = 'other-managed-settings';
export const NEWER_THAN_DATA = 'newer-than-data';

type Wording = Pick<Finding, 'cause' | 'release' | 'withdrawn' | 'announced' | 'title' | 'explanation' | 'remedy'>;

/** How a call, hook or setting moved for one setup, so that the remedy can fit it. */
export interface Movement {
  readonly kind: Kind;
  /** On `from` and on `to`. */
  readonly before: string;
  readonly after: string;
  /** What the move is laid to, and what decided on the other side of it. */
  readonly source?: Source;
  readonly related?: Source;
  readonly call?: Call;
  readonly setup: Setup;
}

/** What to tell someone who crosses the release at `position`. A change's own remedy is for those who gain it. */
export function describeCause(
  cause: ChangeId | undefined,
  position: number,
  downgrade: boolean,
  _movement?: Movement,
): Wording {
  const release = RELEASES[position] as string;
  if (!cause)
    return {
      cause: OTHER_MANAGED_SETTINGS,
      release,
      withdrawn: false,
      announced: null,
      title: 'The new managed settings decide differently',
      explanation: `${release} would end these calls otherwise under the present managed settings.`,
      remedy: 'If that is not meant, change the new managed settings before they are rolled out.',
    };
  const { title, explanation, remedy, announced } = CHANGES[cause];
  const starts = behaviourOf(release).has(cause);
  if (starts !== downgrade) return { cause, release, withdrawn: false, announced, title, explanation, remedy };
  return {
    cause,
    release,
    withdrawn: true,
    announced,
    title: `No longer so: ${title}`,
    explanation: `This ${downgrade ? `arrived in ${release}, and the downgrade takes it away` : `ends with ${release}`}. ${explanation}`,
    remedy: downgrade
      ? `If you rely on it, go back no further than ${release}.`
      : 'If you rely on it, write a rule that says so; drop any workaround that you added for it.',
  };
}
