// Whether a hook relies on something that one release sends it and the other does not.
import { isDeepStrictEqual } from 'node:util';
import type { Aspects } from '../../engine/hook-protocol/census.js';
import { sampleLaunch } from '../../engine/hook-protocol/sample.js';
import { formerNames } from '../../engine/tools/names.js';
import type { HookLaunch } from '../../engine/types.js';
import type { HookOutcome } from '../../hook-runner/types.js';
import type { Hook } from '../../setup/types.js';
import { attempt } from '../../support/files.js';
import { memoized } from '../../support/memo.js';
import type { Comparison } from '../comparison.js';
import { codeOf, contextOnFrom, type Reliance, whyUnanswered } from './hook-subjects.js';
import { needsTerminal } from './hook-terminal.js';

/** What a hook is sent on one occasion, before and after a move. */
export interface Sendings {
  readonly before: Aspects;
  readonly after: Aspects;
}

/** Names that scripts use for much else. */
const COMMON_NAME = /^(?:content|text|type|status|usage|message|name|id|model|plan|prompt|source|reason|error)$/;
const IS_NAME = /^[\w-]{1,40}$/;
const IS_INDEX = /^\d+$/;
const IS_EMPTY = /^(?:\[\]|\{\})$/;
/** Programs that do no more than their arguments say, so that a command line of them can be read. */
const PLAIN_COMMAND =
  /^\s*(?:\w+=\S*\s+)*(?:jq|echo|printf|cat|tee|date|test|\[|if|mkdir|touch|true|osascript|notify-send|afplay|say)\b/;

const wordsOf = memoized((hook: Hook): ReadonlySet<string> => new Set(codeOf(hook).split(/[^\w]+/)));
const keysOf = (aspect: string): string[] =>
  aspect
    .split('.')
    .slice(1)
    .filter((key) => !IS_INDEX.test(key));
const isInput = (aspect: string): boolean => aspect.startsWith('input.');

/** What is lost or changed. An empty list that fills up is only added to. */
export const lossesIn = ({ before, after }: Sendings): string[] =>
  Object.keys(before).filter(
    (aspect) => before[aspect] !== after[aspect] && before[aspect] !== false && !IS_EMPTY.test(String(before[aspect])),
  );

function namesTool(hook: Hook, { before }: Sendings): boolean {
  const tool = before['input.tool_name'];
  if (typeof tool !== 'string') return true;
  const inMatcher = hook.matcher?.split(/\W+/) ?? [];
  return [tool, ...formerNames(tool)].some(
    (name) => inMatcher.includes(name) || new RegExp(`["']${name}["']`).test(codeOf(hook)),
  );
}

/** A name that is only the key of a table of texts decides nothing. */
const comparesWith = (hook: Hook, name: string): boolean =>
  IS_NAME.test(name) && new RegExp(`\\b${name}\\b(?!["']?: *["'])`).test(codeOf(hook));

function namesField(hook: Hook, aspect: string, sendings: Sendings): boolean {
  const words = wordsOf(hook);
  const [was, is] = [sendings.before[aspect], sendings.after[aspect]];
  const keys = keysOf(aspect);
  // The first key that the other input lacks: a script that stops there has lost all below it.
  const kept = Object.keys(sendings.after).map(keysOf);
  const depth = keys.findIndex(
    (_, i) => !kept.some((other) => keys.slice(0, i + 1).every((key, k) => key === other[k])),
  );
  const path = depth < 0 ? keys : keys.slice(0, depth + 1);
  if (!path.every((key) => words.has(key))) return false;
  if (COMMON_NAME.test(path.at(-1) ?? '') && !namesTool(hook, sendings)) return false;
  // Of a text that changes, only a comparison with the old one shows in a script.
  return is === undefined || typeof was !== 'string' || (comparesWith(hook, was) && !words.has(String(is)));
}

function isNamed(hook: Hook, aspect: string, sendings: Sendings): boolean {
  if (isInput(aspect)) return namesField(hook, aspect, sendings);
  const variable = aspect.startsWith('env.') && aspect.slice('env.'.length).replace('*', '\\w+');
  return !!variable && new RegExp(`\\b${variable}\\b(?!=|:-)`).test(codeOf(hook));
}

/** A hook that is written for a tool and takes its result as a whole loses it when most of it goes. */
function losesResult(hook: Hook, lost: readonly string[], sendings: Sendings): boolean {
  const inResult = (aspects: readonly string[]): number =>
    aspects.filter((each) => each.startsWith('input.tool_response.')).length;
  const isMostlyGone = 2 * inResult(lost) > inResult(Object.keys(sendings.before));
  return isMostlyGone && wordsOf(hook).has('tool_response') && namesTool(hook, sendings);
}

/** A script that names something which only comes with the move is written for both sides of it. */
function knowsBothSides(hook: Hook, { before, after }: Sendings): boolean {
  const old = new Set([...Object.keys(before).flatMap(keysOf), ...Object.values(before)]);
  const names = Object.entries(after).flatMap(([aspect, value]) => (isInput(aspect) ? [...keysOf(aspect), value] : []));
  return names.some(
    (name) => typeof name === 'string' && !old.has(name) && /_|[a-z][A-Z]/.test(name) && wordsOf(hook).has(name),
  );
}

const isReadable = (hook: Hook): boolean =>
  hook.type === 'command' &&
  (hook.scripts.length > 0 ? hook.scripts.every(({ text }) => text !== undefined) : PLAIN_COMMAND.test(hook.command));

/** What a run did. Many hooks print their input back, which says nothing. */
function effectOf(outcome: HookOutcome, { input }: HookLaunch): unknown[] {
  if (outcome.kind !== 'exited') return [outcome.kind];
  const isEcho = isDeepStrictEqual(
    attempt(() => JSON.parse(outcome.stdout)),
    input,
  );
  return [outcome.code, isEcho || outcome.stdout, outcome.stderr];
}

/** Whether the hook does something else on the other input. Undefined while it has yet to run. */
function runsOtherwise(comparison: Comparison, hook: Hook, { before, after }: Sendings): Reliance | undefined {
  const launches = [before, after].map((sent) => sampleLaunch(hook, sent, contextOnFrom(comparison)));
  const [first, second] = launches as [HookLaunch, HookLaunch];
  const [old, now] = launches.map((launch) => comparison.hooks.lookup(launch));
  if (!old || !now) return undefined;
  const unknown = whyUnanswered(old);
  if (unknown ?? now.kind === 'unknown') return { unknown: unknown ?? (whyUnanswered(now) as string) };
  const [was, is] = [effectOf(old, first), effectOf(now, second)];
  if (isDeepStrictEqual(was, is)) return false;
  // A second run on the old input shows what differs anyway, such as a time that it prints.
  const again = comparison.hooks.lookup({ ...first, timeoutSeconds: first.timeoutSeconds + 1 });
  return again && effectOf(again, first).some((part, i) => part === was[i] && part !== is[i]);
}

/**
 * Undefined while the hook has yet to run. A run shows what a hook answers, and its scripts what it logs or sends.
 * With `onlyIfNamed`, a hook whose scripts name nothing that is lost is not run.
 */
export function relianceOn(
  comparison: Comparison,
  hook: Hook,
  sendings: Sendings,
  onlyIfNamed = false,
): Reliance | undefined {
  const lost = lossesIn(sendings);
  const named = lost.filter((aspect) => isNamed(hook, aspect, sendings));
  if (lost.includes('terminal') && needsTerminal(hook, comparison.setup.files)) return true;
  // A contained run has none of the user's variables.
  if (named.some((aspect) => !isInput(aspect))) return true;
  if (!lost.some(isInput) || (onlyIfNamed && named.length === 0)) return false;
  const isInScripts = (named.length > 0 || losesResult(hook, lost, sendings)) && !knowsBothSides(hook, sendings);
  if (isInScripts && !onlyIfNamed) return true;
  const seen = runsOtherwise(comparison, hook, sendings);
  if (seen === true) return !knowsBothSides(hook, sendings);
  return typeof seen === 'object' && isReadable(hook) ? isInScripts : seen;
}

/** The part of what is lost that is worth naming: what the scripts name, else the field that holds it. */
export function nameOfLoss(hook: Hook, sendings: Sendings): string {
  const lost = lossesIn(sendings);
  const named = lost.find((each) => isNamed(hook, each, sendings));
  const fields = lost.filter(isInput);
  if (!named && fields.length === 0) return '/dev/tty';
  return keysOf(named ?? fields[0] ?? '')
    .slice(0, named || fields.length === 1 ? 2 : 1)
    .join('.');
}
