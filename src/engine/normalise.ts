import type { Call } from '../model/call.js';
import { canonicalTool } from './tools/names.js';
import type { Context } from './types.js';

/** A call as a release tidies it before any hook or rule sees it. */
export function normalised(call: Call, { cwd, behaviour }: Context): Call {
  const tool = canonicalTool(call.tool);
  if (tool !== call.tool) return { ...call, tool };
  const { command } = call.input;
  if (call.tool !== 'Bash' || typeof command !== 'string' || !command.includes('cd ')) return call;
  const needless = `cd ${cwd} && `;
  const at = command.indexOf(needless);
  if (at < 0 || (at > 0 && behaviour.has('inner-cd-reaches-hooks'))) return call;
  return { ...call, input: { ...call.input, command: command.replace(needless, '') } };
}
