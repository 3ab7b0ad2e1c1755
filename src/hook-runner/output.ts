import { stripVTControlCharacters } from 'node:util';
import type { HookLaunch } from '../engine/types.js';

const MAX_EXAMINED = 8000;
const MAX_LINE = 500;
const DECISION = /"(?:permissionDecision|decision|behavior)"\s*:\s*"(\w+)"/;

/** The decision in a hook's JSON, read loosely. What a release makes of it is the engine's business. */
export const decisionOf = ({ stdout }: { readonly stdout: string }): string | undefined =>
  DECISION.exec(stdout)?.[1]?.replace('approve', 'allow');

/** The lines at either end of a hook's output. A guard often repeats the call that it refuses, which is left out. */
export function complaintsOf(output: string, { input }: HookLaunch): string[] {
  if (!output) return [];
  const ends =
    output.length > 2 * MAX_EXAMINED ? [output.slice(0, MAX_EXAMINED), output.slice(-MAX_EXAMINED)] : [output];
  const echoes = Object.values(input.tool_input ?? {}).filter((value) => typeof value === 'string' && /\s/.test(value));
  return ends
    .flatMap((text) => echoes.reduce((rest, echo) => rest.replaceAll(echo, ''), text).split(/\r?\n/))
    .filter(Boolean)
    .map((line) => stripVTControlCharacters(line.slice(0, MAX_LINE)));
}
