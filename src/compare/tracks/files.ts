// Whether a release loads a settings file at all. Calls show that only of its rules and hooks.
import { shortPath } from '../../calls/spelling.js';
import { isToolHook } from '../../setup/hooks.js';
import type { Comparison } from '../comparison.js';
import { stateTimeline, type Track } from './track.js';

function fileTrack(comparison: Comparison, file: string): Track {
  const { setup, surface } = comparison;
  const guards = [...setup.rules.filter(({ list }) => list !== 'allow'), ...setup.hooks.filter(isToolHook)];
  return {
    subject: `all of ${shortPath(file, setup.options)}`,
    timeline: stateTimeline(comparison, (side, behaviour) => {
      const { dropped } = side.policy(behaviour, surface);
      const fault = dropped.find(({ extent, entry }) => extent === 'file' && entry.origin.file === file);
      return fault ? { label: 'ignored', by: fault.entry } : { label: 'loaded' };
    }),
    weigh(_, after) {
      if (after.label === 'loaded') return { kind: 'newly-active', level: 'worth-knowing' };
      return {
        kind: guards.some(({ origin }) => origin.file === file) ? 'guard-lost' : 'stops-working',
        level: 'breaks',
      };
    },
  };
}

export const fileTracks = (comparison: Comparison): Track[] =>
  comparison.setup.documents.filter(({ file }) => !file.endsWith('.md')).map(({ file }) => fileTrack(comparison, file));
