// Flags of `claude` that a release refuses, where a hook or a workflow passes them.
import { factOn, factsOfSubject } from '../../engine/hook-protocol/census.js';
import { hookText } from '../../setup/hook-scripts.js';
import { readIfAble } from '../../setup/reading.js';
import type { Setup, Source } from '../../setup/types.js';
import path from '../../support/paths.js';
import type { Comparison } from '../comparison.js';
import { stateTimeline, type Track } from './track.js';

const passes = (text: string, flag: string): boolean => new RegExp(`(?<![\\w-])${flag}(?![\\w-])`).test(text);

function inWorkflows({ options, files }: Setup, flag: string): Source[] {
  const folder = path.join(options.project, '.github/workflows');
  return files.list(folder).flatMap((name): Source | [] => {
    const file = path.join(folder, name);
    const text = readIfAble(file, files) ?? '';
    const line = text.split('\n').findIndex((one) => passes(one, flag) && !one.trimStart().startsWith('#')) + 1;
    const origin = { scope: 'project', file, line, path: [] } as const;
    return line > 0 && text.includes('claude') ? { kind: 'setting', key: 'claude', value: flag, origin } : [];
  });
}

/** The hooks and workflows that pass a flag to `claude`. */
export const flagUsers = (setup: Setup, flag: string): Source[] => [
  ...setup.hooks.filter((hook) => passes(hookText(hook), flag) && /\bclaude\s/.test(hookText(hook))),
  ...inWorkflows(setup, flag),
];

export function flagTracks(comparison: Comparison): Track[] {
  const { setup } = comparison;
  return Object.entries(factsOfSubject('flag:claude', 'sdk')).flatMap(([flag, fact]) => {
    const timelineOf = (by?: Source): Track['timeline'] =>
      stateTimeline(comparison, (_, behaviour) => ({
        label: factOn(fact, behaviour) === false ? 'refused' : 'taken',
        by,
      }));
    if (timelineOf().length === 1) return [];
    return flagUsers(setup, flag).map(
      (by): Track => ({
        subject: `claude ${flag}`,
        timeline: timelineOf(by),
        weigh: (_, after) => (after.label === 'refused' ? { kind: 'stops-working', level: 'breaks' } : undefined),
      }),
    );
  });
}
