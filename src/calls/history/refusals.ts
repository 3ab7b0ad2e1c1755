import { isObject } from '../../setup/tree.js';
import { type Entry, textIn } from './types.js';

const MAX_TEXT = 2000;
const REFUSED =
  /^(?:<tool_use_error>)?(?:Error: )?(?:Permission (?:to|for) |Claude requested permissions |(?:PreToolUse|PermissionRequest)\S* hook |Hook \S+ denied|Blocked by hook|No such tool available|[^\n]{0,200}denied by your permission settings)/;
const NOT_REFUSED =
  /^(?:<tool_use_error>|Exit code |The user doesn't want|\[Request interrupted|Interrupted|Command (?:timed out|failed|was)|Sibling tool call|Tool permission (?:request|stream))/;

export function resultText({ content }: Entry): string {
  const parts = Array.isArray(content)
    ? content.map((part) => (isObject(part) ? textIn(part.text) : ''))
    : [textIn(content)];
  return parts.join('').slice(0, MAX_TEXT);
}

/** Whether an error result is a refusal, and neither the tool's own failure nor the user's answer to a prompt. */
export function isRefusal(tool: string, text: string, line: Entry): boolean {
  if (REFUSED.test(text)) return true;
  if (NOT_REFUSED.test(text)) return false;
  const { permissionDecision: decision, toolDenialKind: kind } = line;
  if (isObject(decision)) return decision.decision === 'reject' && !textIn(decision.source)?.startsWith('user');
  // A prompt that nobody could answer is also written down as `user-rejected`.
  if (kind) return kind === 'permission-rule' || kind === 'automode-blocked' || kind === 'user-rejected';
  // Older releases give a hook's reason bare. A command that ran and failed always starts with its exit code.
  return tool === 'Bash';
}
