// The fields of a hook that older releases pass over without a word.
import type { Hook } from '../../setup/types.js';
import type { ChangeId } from '../../versions/behaviour.js';
import type { Comparison } from '../comparison.js';
import { stateTimeline, type Track, worksOnlyWhen } from './track.js';

const READ_SINCE: readonly (readonly [field: keyof Hook, change: ChangeId])[] = [
  ['if', 'hook-if-filters'],
  ['args', 'hook-args-run-without-shell'],
  ['onFailure', 'hook-on-failure-blocks'],
];

const fieldTrack = (comparison: Comparison, hook: Hook, field: string, change: ChangeId): Track => ({
  subject: `this hook's "${field}"`,
  timeline: stateTimeline(comparison, (_, behaviour) => ({
    label: behaviour.has(change) ? 'obeyed' : 'ignored',
    by: hook,
  })),
  weigh: worksOnlyWhen('obeyed'),
});

export const handlerFieldTracks = (comparison: Comparison): Track[] =>
  comparison.setup.hooks.flatMap((hook) =>
    READ_SINCE.flatMap(([field, change]) => (hook[field] ? fieldTrack(comparison, hook, field, change) : [])),
  );
