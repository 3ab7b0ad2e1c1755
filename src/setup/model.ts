// The model that a setup chooses, and the variables that it turns on.
import type { Policy, Setting } from './types.js';

const OFF = /^(0|false|none|)$/i;
/** Under these, a name stands for another model than the census saw. */
const REMAPS = /^(CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE|ANTHROPIC_AWS)|ANTHROPIC_DEFAULT_\w*MODEL)$/;
const SUFFIX = /(-\d{8})?(\[1m\])?$/;

export const isOff = (value: unknown): boolean => OFF.test(String(value ?? ''));

export const variableIn = (policy: Policy, name: string): Setting | undefined =>
  isOff(policy.env[name]) ? undefined : policy.setting(`env.${name}`);

export const modelIn = (policy: Policy): Setting | undefined =>
  variableIn(policy, 'ANTHROPIC_MODEL') ?? policy.setting('model');

/** The setup's model, as the census names it. */
export function modelNameIn(policy: Policy): string | undefined {
  const isRemapped = Object.keys(policy.env).some((name) => REMAPS.test(name) && variableIn(policy, name));
  if (isRemapped || policy.setting('modelOverrides')) return undefined;
  return String(modelIn(policy)?.value ?? 'default')
    .toLowerCase()
    .replace(SUFFIX, '');
}
