import { explainCall } from '../../src/commands/explain/explain-call.js';
import { evaluateCalls } from '../../src/compare/evaluate.js';
import { givenCall } from '../../src/compare/gather-calls.js';
import { HookCache } from '../../src/compare/hook-cache.js';
import { rangeOf } from '../../src/compare/range.js';
import { scenarioHooks } from '../../src/real-releases/scenario/predict.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';

export const prints = (output) => `echo '${JSON.stringify(output)}'`;

export const answers = (permissionDecision, more = {}) =>
  prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, ...more } });

export const hook = (command, { matcher = 'Bash', ...handler } = {}) => ({
  hooks: { PreToolUse: [{ matcher, hooks: [{ type: 'command', command, ...handler }] }] },
});

/** Lends `use` a comparison of a scenario, given by its project settings. */
export async function comparing(
  project,
  { from = '2.1.240', to = '2.1.250', settings = {}, assume = false, ...rest },
  use,
) {
  const scenario = {
    name: 'test',
    surface: 'interactive',
    mode: 'default',
    calls: [],
    settings: { project, ...settings },
    ...rest,
  };
  const hooks = assume ? new HookCache({ mode: 'assume' }) : scenarioHooks(scenario);
  try {
    return await use({ setup: scenarioSetup(scenario), range: rangeOf(from, to), surface: scenario.surface, hooks });
  } finally {
    await hooks.close();
  }
}

export const explained = (call, project, options = {}) =>
  comparing(project, options, async (comparison) => {
    const [evaluation] = await evaluateCalls(comparison, [givenCall(comparison, call)]);
    return explainCall(comparison, evaluation);
  });
