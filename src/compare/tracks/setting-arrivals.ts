// Keys that a release does not know yet, and so passes over in silence.
import type { Policy } from '../../setup/types.js';
import { ARRIVALS } from '../../versions/settings.generated.js';
import type { Comparison } from '../comparison.js';
import { isInItsScope, isRecorded, lossWithout, restatesDefault, writtenAmong } from './setting-keys.js';
import { stateTimeline, type Track } from './track.js';

const READ = 'read';

/** Most keys are a matter of taste, and nobody holds back a release for one. */
function weighArrival(key: string): Track['weigh'] {
  const loss = lossWithout(key);
  return (before) => {
    if (before.label === READ) return { kind: loss ?? 'stops-working', level: loss ? 'breaks' : 'worth-knowing' };
    return loss && { kind: 'newly-active', level: 'worth-knowing' };
  };
}

export function arrivalTracks(comparison: Comparison, policy: Policy): Track[] {
  const isSandboxed = policy.setting('sandbox.enabled')?.value === true;
  return writtenAmong(Object.keys(ARRIVALS), policy)
    .filter((key) => !isRecorded(key) && (isSandboxed || !key.startsWith('sandbox.')))
    .flatMap((key) => policy.settingInEachScope(key).findLast(isInItsScope) ?? [])
    .filter((setting) => !restatesDefault(setting))
    .map((setting) => ({
      subject: 'this setting',
      timeline: stateTimeline(comparison, (_, behaviour) => ({
        label: behaviour.reaches(ARRIVALS[setting.key] as number, 'setting-arrives') ? READ : 'passed over',
        by: setting,
      })),
      weigh: weighArrival(setting.key),
    }));
}
