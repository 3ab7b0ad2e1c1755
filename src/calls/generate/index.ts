import type { GeneratedCall } from '../../model/call.js';
import type { Setup } from '../../setup/types.js';
import type { ChangeId } from '../../versions/behaviour.js';
import { OLDEST } from '../../versions/releases.js';
import { everydaySeeds } from './everyday.js';
import { type Breadth, changeCalls } from './from-changes.js';
import { componentCalls } from './from-components.js';
import { hookSeeds } from './from-hooks.js';
import { ruleSeeds } from './from-rules.js';
import { mergeCalls } from './merge.js';
import { mergeSeeds } from './seeds.js';
import { type Session, typicalCalls } from './typical.js';

export { callKey } from './merge.js';

export interface GenerateOptions extends Breadth {
  /** It decides which programs run unasked. By default, a terminal on the oldest release. */
  readonly session?: Session;
}

/** Calls that try each rule and hook of a setup, typical calls, and the shapes of the changes. The plainest come first. */
export function generateCalls(
  setup: Setup,
  changes: readonly ChangeId[],
  options: GenerateOptions = {},
): GeneratedCall[] {
  const { session = { release: OLDEST, surface: 'interactive' }, strict } = options;
  const hooks = hookSeeds(setup, strict);
  const seeds = mergeSeeds([ruleSeeds(setup), hooks, everydaySeeds(setup, hooks)]);
  return mergeCalls([
    ...seeds.witnesses,
    ...componentCalls(setup, hooks),
    ...typicalCalls(setup, changes, session),
    ...seeds.variants,
    ...changeCalls(setup, changes, seeds, options),
  ]);
}
