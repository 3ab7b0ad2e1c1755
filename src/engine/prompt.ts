import type { Call } from '../model/call.js';
import { isProjectScope } from '../setup/locations.js';
import type { Setting } from '../setup/types.js';
import { subagentOf } from './agents.js';
import { rewritten } from './hook-protocol/rewrite.js';
import { byHook, type Hooks, strictest } from './hook-protocol/run.js';
import { judgeInMode } from './modes.js';
import { priorityOf } from './precedence.js';
import type { Removal } from './tools/availability.js';
import type { Context, HookRun, Ruling } from './types.js';

const USER_TOOLS = new Set(['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode']);

/** The setting that turns prompts into refusals. A repository cannot set it. */
function findPromptBan({ policy, behaviour }: Context): Setting | undefined {
  const setting = policy.setting('permissions.denyInsteadOfPrompting');
  if (setting?.value !== true || isProjectScope(setting.origin.scope)) return undefined;
  return behaviour.has('deny-instead-of-prompting') ? setting : undefined;
}

/** Where prompts are banned, the tools that talk to the user are not offered. */
export function removalWithoutPrompts(tool: string, context: Context): Removal | undefined {
  const by = USER_TOOLS.has(tool) ? findPromptBan(context) : undefined;
  return by && { by, detail: 'prompts are turned off' };
}

function hookAnswer(call: Call, context: Context, hooks: Hooks): HookRun | undefined {
  const { policy, surface, behaviour } = context;
  if (!policy.hooks.some((hook) => hook.event === 'PermissionRequest')) return undefined;
  if (surface === 'print' && !behaviour.has('permission-hooks-run-in-print')) return undefined;
  return strictest(hooks('PermissionRequest', call), context);
}

/** What a PermissionRequest hook's allow comes to. Undefined when the prompt stays. */
function approved(hook: HookRun, asking: Ruling, call: Call, context: Context): Ruling | undefined {
  const { behaviour } = context;
  if (!hook.updatedInput) {
    const unanswered = priorityOf(asking) === 'needs-user' && behaviour.has('permission-hook-cannot-answer-blindly');
    return unanswered ? undefined : byHook('allow', hook);
  }
  const again = judgeInMode(rewritten(call, hook), context);
  const ruled = again.outcome === 'deny' || priorityOf(again) === 'ask-rule';
  return ruled && behaviour.has('permission-hook-rewrite-rechecked') ? again : byHook('allow', hook);
}

/** What becomes of a call that needs a prompt: a PermissionRequest hook may answer it, and on `print` nobody else can. */
export function prompt(asking: Ruling, call: Call, context: Context, hooks: Hooks): Ruling {
  const hook = hookAnswer(call, context, hooks);
  if (hook?.answer === 'deny') return byHook('deny', hook);
  const ruling = (hook?.answer === 'allow' && approved(hook, asking, call, context)) || asking;
  if (ruling.outcome !== 'ask') return ruling;
  if (context.surface === 'print') return { ...ruling, outcome: 'deny' };
  const subagent = subagentOf(call, context);
  if (subagent?.background && !context.behaviour.has('background-agents-prompt'))
    return { ...ruling, outcome: 'deny', detail: `${subagent.name} runs in the background, and cannot prompt` };
  const ban = findPromptBan(context);
  return ban ? { ...ruling, outcome: 'deny', by: ban } : ruling;
}
