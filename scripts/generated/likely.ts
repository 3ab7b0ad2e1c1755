// The shapes that real use produces (docs/rates.md), under the setups that people have.
import { type Situation, TYPICAL_CALLS } from '../../src/calls/generate/rates.js';
import { filledCall } from '../../src/calls/generate/shapes.js';
import { SCENARIO_HOME, SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { type Plan, type PlannedSetup, withRules } from './plan.js';

const OWN_RULE = 'Bash(make *)';
const READ_DENY = 'Read(./.env)';

function likely(name: string, situation: Situation, setup: PlannedSetup): Plan {
  const folders = { project: SCENARIO_PROJECT, home: SCENARIO_HOME };
  const calls = TYPICAL_CALLS[situation].flatMap(({ call }) => filledCall(call, 'make build', folders) ?? []);
  return {
    name: `likely-${name}`,
    mode: 'default',
    surface: 'sdk',
    files: { '.env': 'A=1\n', 'src/index.ts': 'x\n' },
    ...setup,
    releases: [OLDEST, NEWEST],
    calls: calls.map(({ tool, input }) => ({ tool, input })),
  };
}

export const likelyPlans = (): Plan[] => [
  likely('terminal', 'terminal', { surface: 'interactive', ...withRules({ allow: [OWN_RULE], deny: [READ_DENY] }) }),
  likely('headless', 'headless', withRules({ allow: [OWN_RULE] })),
  likely('bash-allowed', 'headless', withRules({ allow: ['Bash'], deny: [READ_DENY] })),
  likely('auto', 'unprompted', { mode: 'auto', ...withRules({ deny: [READ_DENY] }) }),
  likely('sandbox', 'sandbox', { settings: { project: { sandbox: { enabled: true } } } }),
  likely('guarded', 'guarded', withRules({ allow: ['Bash'], deny: [OWN_RULE] })),
];
