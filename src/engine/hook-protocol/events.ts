export const TOOL_EVENTS = ['PreToolUse', 'PermissionRequest', 'PermissionDenied', 'PostToolUse', 'PostToolUseFailure'];
export const AGENT_EVENTS = ['SubagentStart', 'SubagentStop'];
/** The events on which a hook can keep something from happening. */
export const GUARDED_EVENTS = [
  ...['PreToolUse', 'PermissionRequest', 'PreSkillShellCommand', 'UserPromptSubmit', 'UserPromptExpansion'],
  ...['Stop', 'SubagentStop', 'PostToolBatch', 'TeammateIdle', 'TaskCreated', 'TaskCompleted'],
  ...['ConfigChange', 'PreCompact', 'PreModelSwitch', 'Elicitation', 'ElicitationResult'],
];
/** Not a hook event, but its command is started and sent its input in the same way. */
export const STATUS_LINE = 'statusLine';
/** The variable with which a release keeps others from what it starts, and the census's subject for those that stay. */
export const SCRUBBING = 'CLAUDE_CODE_SUBPROCESS_ENV_SCRUB';
export const SCRUBBED = 'Scrubbed';

/** The field of the input that an event's matchers are held against, where that is the event's reason. */
const REASONS: Readonly<Record<string, string>> = {
  SessionStart: 'source',
  SessionEnd: 'reason',
  Setup: 'trigger',
  PreCompact: 'trigger',
  PostCompact: 'trigger',
  Notification: 'notification_type',
  ConfigChange: 'source',
  DirectoryAdded: 'source',
  StopFailure: 'error',
  InstructionsLoaded: 'load_reason',
};

export const reasonFieldOf = (event: string): string | undefined =>
  Object.hasOwn(REASONS, event) ? REASONS[event] : undefined;

/** Undefined for an event that ignores matchers, or holds them against a name of the user's own. */
export const matchedFieldOf = (event: string): string | undefined =>
  TOOL_EVENTS.includes(event) ? 'tool_name' : reasonFieldOf(event);
