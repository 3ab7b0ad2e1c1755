import { analyse } from '../src/compare/analyse.js';
import { type CheckOptions, withComparison } from '../src/compare/comparison.js';
import { gatherCalls } from '../src/compare/gather-calls.js';
import { HookCache } from '../src/compare/hook-cache.js';
import { createHookRunner } from '../src/hook-runner/runner.js';
import type { HookRunner } from '../src/hook-runner/types.js';
import { quote } from '../src/support/shell-quote.js';

/** A shell script that makes the hook runs of a main job, uncontained and one after another. */
export function bareHookScript(options: CheckOptions): Promise<string> {
  return withComparison(options, async (comparison) => {
    const runner = await createHookRunner('contain', comparison.setup);
    if (runner.fallback) throw new Error(runner.fallback);
    const lines = [`cd ${quote(comparison.setup.options.project)}`];
    const noting: HookRunner = {
      ...runner,
      run(launch) {
        lines.push(`${launch.argv?.map(quote).join(' ')} 2>&1 <<'INPUT'\n${JSON.stringify(launch.input)}\nINPUT`);
        return runner.run(launch);
      },
    };
    const hooks = new HookCache({ mode: 'contain', createRunner: async () => noting, budgetSeconds: 600 });
    await analyse({ ...comparison, hooks }, await gatherCalls(comparison, options));
    await hooks.close();
    return [...lines, 'exit 0', ''].join('\n');
  });
}
