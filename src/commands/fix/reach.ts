// Which calls a patch can bear on at all. Only those are worth running hooks for.

import { namesRewrite } from '../../compare/hook-differences.js';
import { decide, SILENCE } from '../../engine/decide.js';
import type { Decision, PlacedCall } from '../../engine/types.js';
import type { Setup } from '../../setup/types.js';
import { behaviourOf } from '../../versions/behaviour.js';

/** What the rules and the mode make of a call, and the hooks that are asked. */
const courseOf = ({ outcome, step, mode, hooks }: Decision): string =>
  JSON.stringify([outcome, step, mode, hooks.map(({ launch }) => launch.argv ?? launch.hook.command)]);

/** The same hooks give the same answers, so a call that goes alike while they are silent goes alike whatever they say. */
export function patchReaches(call: PlacedCall, release: string, setup: Setup, patched: Setup): boolean {
  const decideUnder = (side: Setup): Decision => decide(side, call, behaviourOf(release), () => SILENCE);
  const [before, after] = [decideUnder(setup), decideUnder(patched)];
  const mayBeRewritten = before.hooks.some(({ launch }) => namesRewrite(launch.hook));
  return mayBeRewritten || courseOf(before) !== courseOf(after);
}
