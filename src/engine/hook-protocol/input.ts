import { type Call, earlierBlocks, type ToolInput } from '../../model/call.js';
import { hookText } from '../../setup/hook-scripts.js';
import { filedAs } from '../../setup/locations.js';
import type { Hook, SetupOptions } from '../../setup/types.js';
import { expandHome } from '../../support/home.js';
import { memoized } from '../../support/memo.js';
import path, { asNative } from '../../support/paths.js';
import { isListed } from '../../versions/behaviour.js';
import { subagentOf } from '../agents.js';
import type { Context, HookLaunch } from '../types.js';
import { optionVariables } from './plugin-options.js';

// Fixed, so that one run of a hook serves every release.
const SESSION_ID = '00000000-0000-4000-8000-000000000000';
const PROMPT_ID = '00000000-0000-4000-8000-000000000001';
const TOOL_USE_ID = 'toolu_000000000000000000000000';
const AGENT_ID = 'a0000000000000000';
const EFFORT = 'high';
const SETS_VARIABLES = ['SessionStart', 'Setup', 'CwdChanged', 'FileChanged'];

const wordsOf = memoized((hook: Hook): ReadonlySet<string> => new Set(hookText(hook).split(/\W+/)));

/** Of the values that only some releases send, those that this one does and the hook names: the rest cannot matter. */
function sentLater<T>(values: Record<string, T>, hook: Hook, { behaviour }: Context): Record<string, T> {
  const named = wordsOf(hook);
  const sent: Record<string, T> = {};
  for (const name in values)
    if (named.has(name) && isListed(behaviour, 'sent-to-hooks', name)) sent[name] = values[name] as T;
  return sent;
}

function toolInput({ tool, input }: Call, { setup, cwd, behaviour }: Context): ToolInput {
  const file = input.file_path;
  if (typeof file !== 'string' || !['Read', 'Write', 'Edit'].includes(tool)) return input;
  const absolute = path.resolve(cwd, expandHome(file, setup.options.home));
  const isAbsolute = absolute === file || behaviour.has('hooks-get-absolute-paths');
  return {
    ...input,
    ...(isAbsolute && { file_path: asNative(absolute) }),
    ...(tool === 'Edit' && { replace_all: input.replace_all ?? false }),
  };
}

function toolFields(hook: Hook, call: Call, context: Context): HookLaunch['input'] {
  const [prefix, server] = call.tool.split('__');
  return {
    ...(subagentOf(call, context) && { agent_id: AGENT_ID, agent_type: call.active }),
    tool_name: call.tool,
    tool_input: toolInput(call, context),
    ...(hook.event === 'PreToolUse' && { tool_use_id: TOOL_USE_ID }),
    ...(prefix === 'mcp' && sentLater({ mcp_server: { name: server } }, hook, context)),
  };
}

function turnEndFields(hook: Hook, call: Call, transcript: string, context: Context): HookLaunch['input'] {
  return {
    stop_hook_active: earlierBlocks(call) > 0,
    ...(call.event === 'SubagentStop' && {
      agent_id: AGENT_ID,
      agent_transcript_path: asNative(path.join(transcript, 'subagents', `agent-${AGENT_ID}.jsonl`)),
      agent_type: agentOf(call),
    }),
    last_assistant_message: call.input.last_assistant_message ?? 'Done.',
    ...sentLater({ background_tasks: [], session_crons: [] }, hook, context),
  };
}

/** The subagent that stops. */
export const agentOf = ({ input }: Call): string => String(input.agent_type ?? 'general-purpose');

/** The session's transcript, without its extension. */
const transcriptOf = memoized(({ home, project, configDir = `${home}/.claude` }: SetupOptions): string =>
  path.join(configDir, 'projects', filedAs(project), SESSION_ID),
);

/** The JSON object that a release writes to a hook's standard input. */
export function hookInput(hook: Hook, call: Call, context: Context): HookLaunch['input'] {
  const transcript = transcriptOf(context.setup.options);
  return {
    session_id: SESSION_ID,
    transcript_path: asNative(`${transcript}.jsonl`),
    cwd: asNative(context.cwd),
    permission_mode: context.mode,
    ...sentLater({ prompt_id: PROMPT_ID, effort: { level: EFFORT } }, hook, context),
    hook_event_name: hook.event,
    ...(call.event ? turnEndFields(hook, call, transcript, context) : toolFields(hook, call, context)),
  };
}

/** The variables that a release adds to a hook's environment. */
export const hookEnv = (hook: Hook, context: Context): HookLaunch['env'] => ({
  ...context.policy.env,
  ...sentLater({ CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: SESSION_ID, CLAUDE_EFFORT: EFFORT }, hook, context),
  CLAUDE_CODE_ENTRYPOINT: context.surface === 'interactive' ? 'cli' : 'sdk-cli',
  CLAUDE_PROJECT_DIR: context.setup.options.project,
  ...(SETS_VARIABLES.includes(hook.event) && { CLAUDE_ENV_FILE: '/dev/null' }),
  ...hook.env,
  ...(hook.plugin && optionVariables(hook, context)),
});
