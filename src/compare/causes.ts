import type { ChangeData, ChangeWording } from '../model/changelog-data.js';
import type { Finding } from '../model/report.js';
import { behaviourOf, type ChangeId } from '../versions/behaviour.js';
import { CHANGES } from '../versions/data.generated.js';
import { RELEASES, releaseAt } from '../versions/releases.js';
import { type Movement, remedyFor, remedyFromSource } from './remedies.js';

export type { Movement };

/** Causes that are not a change in a release. */
export const OTHER_MANAGED_SETTINGS = 'other-managed-settings';
export const NEWER_THAN_DATA = 'newer-than-data';

type Wording = Pick<Finding, 'cause' | 'release' | 'withdrawn' | 'announced' | 'title' | 'explanation' | 'remedy'>;

const otherManagedSettings = (release: string): Wording => ({
  cause: OTHER_MANAGED_SETTINGS,
  release,
  withdrawn: false,
  announced: null,
  title: 'The new managed settings decide differently',
  explanation: `${release} would end these calls otherwise under the present managed settings.`,
  remedy: 'If that is not meant, change the new managed settings before they are rolled out.',
});

/** For someone who goes back to before the release that brought a change. */
function goingBack(change: ChangeData, release: string, movement: Movement | undefined): ChangeWording {
  const advice = change.olderRemedy ?? (movement && remedyFromSource(movement));
  return {
    title: `Going back undoes “${change.title}”`,
    explanation: `Releases before ${release} lack this change. ${change.explanation}`,
    remedy: advice ? `${advice} Or go back no further than ${release}.` : `Go back no further than ${release}.`,
  };
}

/** What to tell someone who crosses the release at `position`, with a remedy that fits `movement` where that is given. */
export function describeCause(
  cause: ChangeId | undefined,
  position: number,
  downgrade: boolean,
  movement?: Movement,
): Wording {
  const release = releaseAt(position);
  if (!cause) return otherManagedSettings(release);
  const change = CHANGES[cause];
  const withdrawn = behaviourOf(release).has(cause) === downgrade;
  const moved = movement && { ...movement, to: movement.to ?? RELEASES[downgrade ? position - 1 : position] };
  const common = { cause, release, withdrawn, announced: change.announced };
  if (withdrawn && downgrade) return { ...common, ...goingBack(change, release, moved) };
  const wording = withdrawn ? (change.ended ?? change) : change;
  return { ...common, title: wording.title, explanation: wording.explanation, remedy: remedyFor(wording, moved) };
}
