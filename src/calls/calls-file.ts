import * as z from 'zod/mini';
import { type Call, MODES, SURFACES, TURN_ENDS } from '../model/call.js';
import { InputError } from '../support/errors.js';
import path from '../support/paths.js';
import { checkedCall } from './spelling.js';

const oneOf = <const T extends readonly [string, ...string[]]>(
  name: string,
  values: T,
): z.ZodMiniOptional<z.ZodMiniType<T[number]>> =>
  z.optional(z.enum(values, `"${name}" must be one of ${values.join(', ')}`));

const lineSchema = z.object({
  tool: z.string('a call needs "tool" (or "tool_name"), or an "event"').check(z.minLength(1, '"tool" is empty')),
  input: z.record(z.string(), z.unknown(), '"input" (or "tool_input") must be an object'),
  event: oneOf('event', TURN_ENDS),
  mode: oneOf('mode', MODES),
  surface: oneOf('surface', SURFACES),
  cwd: z.optional(z.string('"cwd" must be a string')),
  active: z.optional(z.string('"active" must be the name of a skill or an agent')),
  requiresUserInteraction: z.optional(z.boolean('"requiresUserInteraction" must be true or false')),
  readOnly: z.optional(z.boolean('"readOnly" must be true or false')),
  during: oneOf('during', ['compaction']),
});

/** Brings a hook's own input into the shape of a call. A null counts as left out. */
function normalised(line: Record<string, unknown>): Record<string, unknown> {
  const { hook_event_name: hookEvent, tool_name, tool_input, permission_mode, ...rest } = line;
  const isTurnEnd = TURN_ENDS.some((name) => name === hookEvent);
  const event = line.event ?? (isTurnEnd ? hookEvent : undefined);
  const mode = line.mode ?? permission_mode;
  const fields = {
    ...rest,
    event,
    tool: event ?? line.tool ?? tool_name,
    input: line.input ?? tool_input ?? (isTurnEnd ? rest : {}),
    mode: mode === 'manual' ? 'default' : mode,
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null));
}

function parseLine(line: string, project: string): Call {
  const value: unknown = JSON.parse(line);
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw new InputError('each line must be one JSON object');
  const result = lineSchema.safeParse(normalised(value as Record<string, unknown>));
  if (!result.success) throw new InputError(result.error.issues[0]?.message);
  const call = checkedCall(result.data);
  return call.cwd ? { ...call, cwd: path.resolve(project, call.cwd) } : call;
}

/** Reads a calls file: one JSON object a line. */
export function parseCallsFile(text: string, file: string, project: string): Call[] {
  const calls = text.split(/\r\n|\r|\n/).flatMap((line, i) => {
    try {
      // trim() also takes a byte order mark.
      return line.trim() ? parseLine(line.trim(), project) : [];
    } catch (error) {
      const cause = error instanceof InputError ? error.message : 'not valid JSON; write one call a line, in UTF-8';
      throw new InputError(`${file}:${i + 1}: ${cause}`);
    }
  });
  if (calls.length === 0) throw new InputError(`${file}: holds no calls`);
  return calls;
}
