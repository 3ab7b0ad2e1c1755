import { spellCall } from '../../src/calls/spelling.js';
import type { Area, ChangeData } from '../../src/model/changelog-data.js';
import { SCENARIO_HOME, SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';
import { scenarioCalls } from '../../src/real-releases/scenario/setup.js';
import type { Replayed } from './compare.js';

const MAX_SHAPES = 3;

function likelyArea(tool: string, { recording }: Replayed): Area {
  if (JSON.stringify(recording.settings ?? {}).includes('"hooks"')) return 'hooks';
  if (tool === 'Bash') return 'bash';
  return /^(Read|Write|Edit)$/.test(tool) ? 'paths' : 'tools';
}

/** A change file with all that can be known from the recordings. Its empty texts fail the build until they are written. */
export function draftChange(release: string, moved: readonly [Replayed, ...Replayed[]]): ChangeData {
  const calls = moved.flatMap(({ recording, moves }) =>
    scenarioCalls({ ...recording, calls: moves.map(({ call }) => call) }),
  );
  const shapes = new Set(calls.map((call) => spellCall(call, { project: SCENARIO_PROJECT, home: SCENARIO_HOME })));
  return {
    title: '',
    area: likelyArea(calls[0]?.tool ?? '', moved[0]),
    holds: [{ since: release }],
    announced: null,
    explanation: '',
    remedy: '',
    shapes: [...shapes].slice(0, MAX_SHAPES).map((call) => ({ call })),
    evidence: { recordings: moved.map(({ recording }) => recording.name) },
  };
}
