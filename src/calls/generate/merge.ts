import type { Call, GeneratedCall } from '../../model/call.js';

/** Alike for calls that are the same. */
export const callKey = ({ tool, input, mode, surface, during, active }: Call): string =>
  `${tool} ${mode} ${surface} ${during} ${active} ${JSON.stringify(input)}`;

const isMeasured = ({ rate, estimated }: GeneratedCall): boolean => rate !== undefined && !estimated;

/** Measured rates add up. Estimates do not, and give way to a measurement or to being plain. */
function jointRate(a: GeneratedCall, b: GeneratedCall): Pick<GeneratedCall, 'rate' | 'estimated'> {
  if (isMeasured(a) && isMeasured(b)) return { rate: (a.rate ?? 0) + (b.rate ?? 0) };
  const { rate, estimated } = isMeasured(b) || a.rate === undefined ? b : a;
  return estimated && (a.plain || b.plain) ? { rate: undefined, estimated: undefined } : { rate, estimated };
}

function joined(a: GeneratedCall, b: GeneratedCall): GeneratedCall {
  const madeFor = a.madeFor && b.madeFor ? [...new Set([...a.madeFor, ...b.madeFor])] : (a.madeFor ?? b.madeFor);
  return { ...a, ...jointRate(a, b), plain: a.plain ?? b.plain, madeFor };
}

/** Each call once, where it first comes, with all that is known of it. */
export function mergeCalls(calls: readonly GeneratedCall[]): GeneratedCall[] {
  const merged = new Map<string, GeneratedCall>();
  for (const call of calls) {
    const key = callKey(call);
    const earlier = merged.get(key);
    merged.set(key, earlier ? joined(earlier, call) : call);
  }
  return [...merged.values()];
}
