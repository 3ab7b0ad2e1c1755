// What a release shows of a decision. The wording is what real releases sent; test/fixtures/refusals.json holds it.
import type { Decision, HookRun, PlacedCall } from '../../engine/types.js';
import type { Outcome } from '../../model/decision.js';
import type { Seen } from '../../model/explanation.js';
import { compareReleases } from '../../versions/releases.js';

/** These move no outcome, so they are not changes in the data. */
const DENIED_MESSAGE_SINCE = { sdk: '2.1.136', print: '2.1.223' };
const HOOK_ERROR_PREFIX_SINCE = '2.1.281';

const isFrom = (release: string, since: string): boolean => compareReleases(release, since) >= 0;
const isFileTool = (tool: string): boolean => /^(Read|Edit|Write)$/.test(tool);

function hookRefusal({ launch, result, reason }: HookRun, tool: string, release: string): string | undefined {
  if (launch.hook.event !== 'PreToolUse' || result.kind !== 'exited') return undefined;
  const prefix = `PreToolUse:${tool} hook error:`;
  if (result.code === 2 && !result.stdout.trim())
    return `${prefix} [${launch.hook.command}]: ${result.stderr.trim() || 'No stderr output'}`;
  if (result.code !== 0) return undefined;
  if (isFrom(release, HOOK_ERROR_PREFIX_SINCE)) return `${prefix} ${reason ?? 'Blocked by hook'}`;
  return reason ?? `Hook PreToolUse:${tool} denied this tool`;
}

function ruleRefusal({ tool, input }: PlacedCall): string | undefined {
  if (tool === 'Bash') return `Permission to use Bash with command ${input.command} has been denied.`;
  if (isFileTool(tool)) return 'File is in a directory that is denied by your permission settings.';
  return tool === 'WebFetch' && URL.canParse(String(input.url))
    ? `WebFetch denied access to domain:${new URL(String(input.url)).hostname}.`
    : undefined;
}

/** A prompt that nobody could be shown. */
function unanswered({ tool, input }: PlacedCall, { step, mode }: Decision): string | undefined {
  if (mode === 'dontAsk')
    return `Permission to use ${tool} has been denied because Claude Code is running in don't ask mode.`;
  if (tool === 'Bash' && step !== 'ask-rule') return step === 'no-rule' ? 'This command requires approval' : undefined;
  if (isFileTool(tool) && step === 'protected-path')
    return `Claude requested permissions to edit ${input.file_path} which is a sensitive file.`;
  const onFile = `${tool === 'Read' ? 'read from' : 'write to'} ${input.file_path}`;
  const action = isFileTool(tool) ? onFile : `use ${tool}`;
  return `Claude requested permissions to ${action}, but you haven't granted it yet.`;
}

function refusal(call: PlacedCall, decision: Decision, release: string): string | undefined {
  const { step, by, hooks } = decision;
  const run = hooks.find(({ launch }) => launch.hook === by);
  if (run) return run.answer === 'ask' ? run.reason : hookRefusal(run, call.tool, release);
  if (step === 'deny-rule')
    return ruleRefusal({ ...call, input: hooks.findLast((other) => other.updatedInput)?.updatedInput ?? call.input });
  return step === 'invalid-input' || step === 'background-task' ? undefined : unanswered(call, decision);
}

/** The stream leaves out what is refused on the way through the hooks, or before it. */
function sendsDeniedMessage({ tool, surface }: PlacedCall, { step, hooks }: Decision, release: string): boolean {
  if (surface === 'interactive' || !isFrom(release, DENIED_MESSAGE_SINCE[surface])) return false;
  const answers = hooks.map(({ answer }) => answer);
  if (step !== 'deny-rule') return !answers.includes('deny');
  return !isFileTool(tool) && !answers.includes('allow') && !answers.includes('ask');
}

const USER_SEES: Readonly<Record<Outcome, string>> = {
  allow: 'it runs, with no prompt',
  ask: 'a permission prompt',
  deny: 'a refusal, with no prompt',
  defer: 'the run ends, with the call in deferred_tool_use',
  unavailable: 'nothing: the model is not offered the tool',
  classifier: "it runs or is refused, as auto mode's classifier decides",
  unknown: 'not known',
  stop: 'the turn ends',
  continue: 'the turn goes on',
};

export function seenOn(release: string, call: PlacedCall, decision: Decision): Seen {
  const { outcome, step, reported } = decision;
  if (step === 'no-start') return { user: 'Claude Code does not start' };
  if (outcome === 'unavailable')
    return { user: USER_SEES[outcome], model: `Error: No such tool available: ${call.tool}` };
  if (outcome === 'ask' && call.surface === 'sdk') return { user: 'a can_use_tool request' };
  if (outcome !== 'deny') return { user: USER_SEES[outcome] };
  const headless = call.surface !== 'interactive' && {
    permissionDeniedMessage: sendsDeniedMessage(call, decision, release),
    inPermissionDenials: reported,
  };
  return { user: USER_SEES.deny, model: refusal(call, decision, release), ...headless };
}
