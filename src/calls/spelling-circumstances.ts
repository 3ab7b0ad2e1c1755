// What a call was made under, written after it: `Bash(make) [mode=plan cwd=src]`.
import { type Call, MODES, SURFACES } from '../model/call.js';
import { InputError } from '../support/errors.js';

/** The values that each may have; any, where none are listed. */
const VALUES = {
  mode: MODES,
  surface: SURFACES,
  cwd: [],
  active: [],
  during: ['compaction'],
  requiresUserInteraction: [true],
  readOnly: [true],
} as const;

export type Circumstance = keyof typeof VALUES;
export const CIRCUMSTANCES = Object.keys(VALUES) as Circumstance[];

type Circumstances = Pick<Call, Circumstance>;

const BARE_VALUE = /^[^\s"[\]]+$/;
const PAIR = /(\w+)=([^\s"[\]]+|"[^"]*")/g;
const TRAILING_PAIRS = new RegExp(String.raw` \[((?:${PAIR.source})(?: ${PAIR.source})*)\]$`);

export function spellCircumstances(call: Circumstances): string {
  const pairs = CIRCUMSTANCES.filter((name) => call[name]).map((name) => {
    const value = String(call[name]);
    return BARE_VALUE.test(value) ? `${name}=${value}` : `${name}="${value}"`;
  });
  return pairs.length > 0 ? ` [${pairs.join(' ')}]` : '';
}

function parsedValue(name: string, written: string): unknown {
  if (!Object.hasOwn(VALUES, name)) throw new InputError(`[${name}=…] is not one of ${CIRCUMSTANCES.join(', ')}.`);
  const allowed: readonly unknown[] = VALUES[name as Circumstance];
  const value = allowed.length > 0 ? allowed.find((other) => String(other) === written) : written;
  if (value === undefined) throw new InputError(`[${name}=${written}]: ${name} must be one of ${allowed.join(', ')}.`);
  return value;
}

/** A call's own text, and what is written after it. */
export function splitCircumstances(text: string): { readonly call: string; readonly circumstances: Circumstances } {
  const trailing = text.endsWith(']') ? TRAILING_PAIRS.exec(text) : null;
  if (!trailing) return { call: text, circumstances: {} };
  const pairs = [...trailing[0].matchAll(PAIR)].map(([, name = '', written = '']) => [
    name,
    parsedValue(name, written.replaceAll('"', '')),
  ]);
  return { call: text.slice(0, trailing.index), circumstances: Object.fromEntries(pairs) };
}
