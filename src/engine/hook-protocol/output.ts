import type { ToolInput } from '../../model/call.js';
import { findProblem, type Schema } from '../../setup/schema.js';

/** The fields of a hook's JSON that can bear on an outcome. */
export interface HookOutput {
  readonly continue?: boolean;
  readonly stopReason?: string;
  readonly decision?: 'approve' | 'block';
  readonly reason?: string;
  /** A common mistake: it belongs in `hookSpecificOutput`. */
  readonly permissionDecision?: unknown;
  readonly hookSpecificOutput?: {
    readonly hookEventName: string;
    readonly permissionDecision?: 'allow' | 'ask' | 'deny' | 'defer';
    readonly permissionDecisionReason?: string;
    readonly updatedInput?: ToolInput;
    readonly additionalContext?: string;
    readonly decision?: {
      readonly behavior: 'allow' | 'deny';
      readonly message?: string;
      readonly updatedInput?: ToolInput;
    };
  };
}

/** What a hook printed. `problem` says why something that looks like an answer is not one. */
export type Printed =
  | { readonly kind: 'json'; readonly output: HookOutput }
  | { readonly kind: 'text'; readonly problem?: string }
  | { readonly kind: 'async' }
  | { readonly kind: 'invalid'; readonly problem: string };

const SPECIFIC = new Map<string, Schema>([
  [
    'PreToolUse',
    {
      permissionDecision: ['allow', 'ask', 'deny', 'defer'],
      permissionDecisionReason: 'string',
      updatedInput: {},
      additionalContext: 'string',
    },
  ],
  ['PermissionRequest', { 'decision!': { 'behavior!': ['allow', 'deny'], message: 'string', updatedInput: {} } }],
  ['Stop', { additionalContext: 'string' }],
  ['SubagentStop', { additionalContext: 'string' }],
]);

const COMMON = {
  continue: 'boolean',
  suppressOutput: 'boolean',
  stopReason: 'string',
  systemMessage: 'string',
  decision: ['approve', 'block'],
  reason: 'string',
  hookSpecificOutput: { 'hookEventName!': 'string' },
} satisfies Schema;

const MENTIONS_DECISION = /"(permissionDecision|decision)"\s*:/;
const GOES_TO_BACKGROUND = /^\{\s*"async"\s*:\s*true\b/;

/** Reads a hook's standard output: an answer is one JSON object with nothing but white space around it. */
export function readOutput(stdout: string): Printed {
  const text = stdout.trim();
  if (!text.startsWith('{'))
    return { kind: 'text', problem: MENTIONS_DECISION.test(text) ? 'text is printed before the JSON' : undefined };
  if (GOES_TO_BACKGROUND.test(text)) return { kind: 'async' };
  let output: HookOutput;
  try {
    output = JSON.parse(text);
  } catch (error) {
    const trailing = /after JSON/.test((error as Error).message);
    return { kind: 'text', problem: trailing ? 'text is printed after the JSON' : 'the output is not valid JSON' };
  }
  const specific = output.hookSpecificOutput;
  const problem =
    findProblem(output, COMMON) ??
    (specific && findProblem(specific, SPECIFIC.get(specific.hookEventName) ?? {}, 'hookSpecificOutput'));
  return problem ? { kind: 'invalid', problem } : { kind: 'json', output };
}
