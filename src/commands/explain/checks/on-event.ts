// What an event does not do for a hook, as the census of real releases shows.
import { inRounds } from '../../../compare/evaluate.js';
import type { HookCache } from '../../../compare/hook-cache.js';
import { startsInSkill } from '../../../compare/tracks/hook-starts.js';
import { waitsFor } from '../../../compare/tracks/hook-subjects.js';
import { factOn, factsOfSubject, factsOn, occasionsOf, runsType } from '../../../engine/hook-protocol/census.js';
import { reasonFieldOf, TOOL_EVENTS } from '../../../engine/hook-protocol/events.js';
import { FORMS, gives } from '../../../engine/hook-protocol/forms.js';
import { testMatcher } from '../../../engine/hook-protocol/matcher.js';
import { sampleLaunch } from '../../../engine/hook-protocol/sample.js';
import type { Context } from '../../../engine/types.js';
import type { HookOutcome } from '../../../hook-runner/types.js';
import type { Hook } from '../../../setup/types.js';
import type { Problem } from '../decided-call.js';

function typeProblem(hook: Hook, { surface, behaviour }: Context): Problem | undefined {
  const { event, type } = hook;
  if (runsType(event, type, surface, behaviour) !== false) return undefined;
  return {
    id: 'hook-type-not-run',
    source: hook,
    cause: `${event} does not run hooks of type "${type}".`,
    fix: 'Use a hook of type "command".',
  };
}

function skillProblem(hook: Hook, context: Context): Problem | undefined {
  if (startsInSkill(hook, context)) return undefined;
  return {
    id: 'event-skips-skills',
    source: hook,
    cause: `${hook.event} does not start the hooks of a skill.`,
    fix: "Move the hook to a settings file, or to a plugin's hooks.json.",
  };
}

function conditionProblem(hook: Hook, { behaviour }: Context): Problem | undefined {
  if (!hook.if || TOOL_EVENTS.includes(hook.event) || !behaviour.has('hook-if-filters')) return undefined;
  return {
    id: 'if-without-tool',
    source: hook,
    cause: `An "if" is held against a tool call. ${hook.event} has none, so the hook never starts.`,
    fix: 'Remove the "if", and test in the hook.',
  };
}

/** The census cannot raise every reason, so a name of this form may be one that it lacks. */
const LIKE_A_REASON = /(?<![A-Za-z])[a-z][a-z_]*(?![A-Za-z])/;

function reasonProblem(hook: Hook, { surface, behaviour }: Context): Problem | undefined {
  const { event, matcher = '' } = hook;
  const field = reasonFieldOf(event);
  const raised = field ? occasionsOf(event, surface) : [];
  const reasons = [...new Set(raised.flatMap((facts) => factOn(facts[`input.${field}`], behaviour) ?? []))].map(String);
  const maySelect = LIKE_A_REASON.test(matcher) || reasons.some((reason) => testMatcher(matcher, reason, behaviour));
  if (reasons.length === 0 || maySelect) return undefined;
  return {
    id: 'matcher-no-reason',
    source: hook,
    cause: `The matcher "${matcher}" selects nothing: on ${event} it is held against "${field}", such as ${reasons.join(', ')}.`,
    fix: 'Name one of those, or remove the matcher.',
  };
}

/** Why an event never starts a hook. */
export const startProblem = (hook: Hook, context: Context): Problem | undefined =>
  typeProblem(hook, context) ??
  skillProblem(hook, context) ??
  conditionProblem(hook, context) ??
  reasonProblem(hook, context);

const MISWRITTEN_CONTEXT = ['misplaced-context', 'unnamed-context'];
const MAX_ERROR_LENGTH = 200;

function resultProblem(hook: Hook, result: HookOutcome, { surface, behaviour }: Context): Problem | undefined {
  if (result.kind !== 'exited') return undefined;
  const error = result.noAnswer ?? result.stderr.trim().split('\n').at(-1)?.slice(0, MAX_ERROR_LENGTH);
  if (result.code !== 0 && result.code !== 2)
    return {
      id: 'hook-fails',
      source: hook,
      cause: `Run here on a sample of its input, the hook exits ${result.code}${error ? `: ${error}` : ', and says nothing.'}`,
      fix: 'If it fails in your sessions too, mend that. Any exit status but 0 and 2 shows as a hook error.',
    };
  const facts = factsOfSubject(hook.event, surface);
  const isDropped = (name: string): boolean => {
    const form = FORMS[name];
    return form !== undefined && gives(form, result) && factOn(facts[`tells.${name}`], behaviour) === false;
  };
  if (!MISWRITTEN_CONTEXT.some(isDropped)) return undefined;
  return {
    id: 'answer-reaches-nobody',
    source: hook,
    cause: 'The hook gives its context in a form that does not reach the model.',
    fix: `Print {"hookSpecificOutput": {"hookEventName": "${hook.event}", "additionalContext": "…"}}.`,
  };
}

/** What is amiss in a hook's answer to a sample of its event's input. */
export async function sampleProblem(hook: Hook, context: Context, hooks: HookCache): Promise<Problem | undefined> {
  const occasion = occasionsOf(hook.event, context.surface).find((facts) => waitsFor(hook, facts, context));
  if (!occasion) return undefined;
  const launch = sampleLaunch(hook, factsOn(occasion, context.behaviour), context);
  const [outcome] = await inRounds(hooks, [launch], (each) => hooks.lookup(each));
  return outcome && resultProblem(hook, outcome, context);
}
