// Whether a hook relies on something that one release sends it and the other does not.
import { isDeepStrictEqual } from 'node:util';
import type { Aspects } from '../../engine/hook-protocol/census.js';
import { reasonFieldOf } from '../../engine/hook-protocol/events.js';
import { sampleLaunch } from '../../engine/hook-protocol/sample.js';
import { formerNames } from '../../engine/tools/names.js';
import type { HookLaunch } from '../../engine/types.js';
import type { HookOutcome } from '../../hook-runner/types.js';
import { isReadable } from '../../setup/hook-scripts.js';
import type { Hook } from '../../setup/types.js';
import { attempt } from '../../support/files.js';
import type { Comparison } from '../comparison.js';
import { codeOf, type HookCode, namedPartsOf } from './hook-code.js';
import { contextOnFrom, type Reliance, whyUnanswered } from './hook-subjects.js';

/** What a hook is sent on one occasion, before and after a move. */
export interface Sendings {
  readonly before: Aspects;
  readonly after: Aspects;
  /** Set for a move to an older release. */
  readonly goesBack?: boolean;
}

/** Names that scripts use for much else. */
const COMMON_NAME =
  /^(?:content|text|type|status|usage|message|name|id|model|plan|prompt|source|reason|error|description|directory)$/;
export const IS_NAME = /^[\w-]{1,40}$/;
const IS_SENTENCE = /\w \w/;
const STATUS = 'input.tool_response.status';
const IS_PLAIN_WORD = /^[a-z]+$/;
const IS_INDEX = /^\d+$/;
const IS_EMPTY = /^(?:\[\]|\{\})$/;

/** In a glob, a search or a comparison, in the shell, jq, JavaScript or Python. */
const SOUGHT_PHRASE =
  /(?<=(?:\*|=~ |== |grep (?:-\w+ )?|(?:includes|contains|test)\()["']?)\w[\w ]{5,80}|(?<=["'])\w[\w ]{5,80}(?=["'] in )/g;

const OPENS_TERMINAL = /\/dev\/tty(?![\w$*{])/;
/** The ways of reaching the terminal that need none of the hook's own. */
const FINDS_TERMINAL = /terminalSequence|\btty=|\bpane_tty\b|\bclient_tty\b/;
/** After a field's name: the keys below it, then a default in jq, JavaScript or Python. Not the shell's `|| exit`. */
const FALLBACK =
  /^(?:["']?[\])]?(?:\.\w+|\[[^\]\n]*\])*\s*(?:\?[.?]|\/\/|or\b|\|\|(?! *(?:exit|true|:)))|["'] (?:not )?in )/;

/** A contained run has no terminal on any release, so only the scripts can tell. */
const needsTerminal = ({ text }: HookCode): boolean => OPENS_TERMINAL.test(text) && !FINDS_TERMINAL.test(text);

const keysOf = (aspect: string): string[] =>
  aspect
    .split('.')
    .slice(1)
    .filter((key) => !IS_INDEX.test(key));
const isInput = (aspect: string): boolean => aspect.startsWith('input.');

/**
 * What is lost or changed. An empty field that fills up is only added to, and a newer release may leave it out. An older
 * one that lacks it never sends it, however full it would be.
 */
export function lossesIn({ before, after, goesBack }: Sendings): string[] {
  const isEmpty = (aspect: string): boolean => before[aspect] === false || IS_EMPTY.test(String(before[aspect]));
  const isSent = (aspect: string): boolean => Object.keys(after).some((other) => `${other}.`.startsWith(`${aspect}.`));
  return Object.keys(before).filter(
    (aspect) => before[aspect] !== after[aspect] && (!isEmpty(aspect) || (goesBack && !isSent(aspect))),
  );
}

/** A name as a script compares with it: in quotes, after `=`, or as a label of the shell's `case`. */
const asOperand = (name: string): RegExp =>
  new RegExp(`["'\`]${name}["'\`]|= ${name}\\b|(?:^|\\bin |;;) *(?:\\w+\\|)*${name}(?:\\|\\w+)*\\)`, 'm');

function namesTool({ hook, text }: HookCode, { before }: Sendings): boolean {
  const tool = before['input.tool_name'];
  if (typeof tool !== 'string') return true;
  const inMatcher = hook.matcher?.split(/\W+/) ?? [];
  return [tool, ...formerNames(tool)].some((name) => inMatcher.includes(name) || asOperand(name).test(text));
}

/** A name that is only the key of a table of texts decides nothing. */
const comparesWith = ({ text }: HookCode, name: string): boolean =>
  new RegExp(`\\b${name}\\b(?!["']?: *["'])`).test(text);

/** Whether a script compares with the old text and not the new, or searches for a phrase that only the old one holds. */
function missesText(code: HookCode, was: string, is: string): boolean {
  if (IS_NAME.test(was)) return comparesWith(code, was) && !code.words.has(is);
  const phrases = code.text.match(SOUGHT_PHRASE) ?? [];
  return phrases.some((phrase) => was.includes(phrase) && !is.includes(phrase));
}

/** Up to the first key that the other input lacks: a script that stops there has lost all below it. */
function lostKeysOf(aspect: string, { after }: Sendings): string[] {
  const keys = keysOf(aspect);
  const kept = Object.keys(after).map(keysOf);
  const depth = keys.findIndex(
    (_, i) => !kept.some((other) => keys.slice(0, i + 1).every((key, k) => key === other[k])),
  );
  return depth < 0 ? keys : keys.slice(0, depth + 1);
}

/** In a helper, such as the client of an API, a common word is seldom about the hook's input. */
const isInNamedScripts = (code: HookCode, word: string): boolean =>
  namedPartsOf(code).some(({ text }) => text.split(/\W+/).includes(word));

/** As `.key`, `["key"]` or `get("key")`, or by destructuring. */
const readsKey = (text: string, key: string): boolean =>
  new RegExp(`(?:\\.|\\[["']|get\\(["'])${key}\\b(?!["']?\\]? *=[^=]|\\()`).test(text) ||
  new RegExp(`\\{[\\w\\s,]{0,300}\\b${key}\\b[\\w\\s,]{0,300}\\} *=`).test(text);

function namesField(code: HookCode, aspect: string, sendings: Sendings): boolean {
  const { words } = code;
  const [was, is] = [sendings.before[aspect], sendings.after[aspect]];
  const path = lostKeysOf(aspect, sendings);
  if (!path.every((key) => words.has(key))) return false;
  const key = path.at(-1) ?? '';
  if (COMMON_NAME.test(key) && !namesTool(code, sendings)) return false;
  if (is === undefined && path.length === 1 && COMMON_NAME.test(key) && !isInNamedScripts(code, key)) return false;
  // Going back takes away many fields, and some are named by a plain word, such as `annotations`.
  if (is === undefined && sendings.goesBack && IS_PLAIN_WORD.test(key) && !readsKey(code.text, key)) return false;
  // Of a text that changes, only a comparison with the old one shows in a script.
  return is === undefined || typeof was !== 'string' || missesText(code, was, String(is));
}

function isNamed(code: HookCode, aspect: string, sendings: Sendings): boolean {
  if (isInput(aspect)) return namesField(code, aspect, sendings);
  const variable = aspect.startsWith('env.') && aspect.slice('env.'.length).replace('*', '\\w+');
  // A default stands in for what a release sets, but not for a value of the user's own, which the census keeps as `true`.
  const unread = sendings.before[aspect] === true ? '=' : '=|:-';
  return !!variable && new RegExp(`\\b${variable}\\b(?!${unread})`).test(code.text);
}

/** Whether a script reads a field that is gone, and nowhere gives it a default. */
function needsField({ text }: HookCode, aspect: string, sendings: Sendings): boolean {
  const key = lostKeysOf(aspect, sendings).at(-1) ?? '';
  if (aspect in sendings.after || COMMON_NAME.test(key) || !IS_NAME.test(key)) return false;
  const hasDefault =
    new RegExp(`get\\(["']${key}["'] *,|has\\("${key}"`).test(text) ||
    text
      .split(new RegExp(`\\b${key}\\b`))
      .slice(1)
      .some((rest) => FALLBACK.test(rest));
  return readsKey(text, key) && !hasDefault;
}

/** A hook that is written for a tool and takes its result as a whole loses it when most of it goes. */
function losesResult(code: HookCode, lost: readonly string[], sendings: Sendings): boolean {
  const inResult = (aspects: readonly string[]): number =>
    aspects.filter((each) => each.startsWith('input.tool_response.')).length;
  const isMostlyGone = 2 * inResult(lost) > inResult(Object.keys(sendings.before));
  return isMostlyGone && code.words.has('tool_response') && namesTool(code, sendings);
}

/** A hook that is for one tool alone is written for the end of its work, whatever it reads. */
function startsTooEarly({ hook }: HookCode, { before, after }: Sendings): boolean {
  const tool = String(before['input.tool_name']);
  const isForTool = hook.matcher?.match(/\w+/g)?.every((name) => [tool, ...formerNames(tool)].includes(name));
  return !!isForTool && before[STATUS] === 'completed' && after[STATUS] !== before[STATUS];
}

/** The sentences that a release words otherwise. */
const rewordedIn = ({ before, after }: Sendings): string[] =>
  Object.keys(before).filter(
    (aspect) =>
      before[aspect] !== after[aspect] && [before, after].every((sent) => IS_SENTENCE.test(`${sent[aspect]}`)),
  );

/** A script or matcher that names something which only comes with the move is written for both sides of it. */
function knowsBothSides({ hook, words }: HookCode, { before, after }: Sendings): boolean {
  const reason = `input.${reasonFieldOf(hook.event)}`;
  if (before[reason] !== after[reason] && hook.matcher?.split(/\W+/).includes(String(after[reason]))) return true;
  const old = new Set([...Object.keys(before).flatMap(keysOf), ...Object.values(before)]);
  const names = Object.entries(after).flatMap(([aspect, value]) => (isInput(aspect) ? [...keysOf(aspect), value] : []));
  return names.some(
    (name) => typeof name === 'string' && !old.has(name) && /_|[a-z][A-Z]/.test(name) && words.has(name),
  );
}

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
  const reworded = (text: string): string =>
    rewordedIn({ before, after }).reduce(
      (all, aspect) => all.replaceAll(`${before[aspect]}`, `${after[aspect]}`),
      text,
    );
  // To pass a sentence on is not to rely on its words.
  if (reworded(JSON.stringify(was)) === JSON.stringify(is) || isDeepStrictEqual(was, is)) return false;
  // A second run on the old input shows what differs anyway, such as a time that it prints.
  const again = comparison.hooks.lookup({ ...first, timeoutSeconds: first.timeoutSeconds + 1 });
  return again && effectOf(again, first).some((part, i) => part === was[i] && part !== is[i]);
}

/**
 * Undefined while the hook has yet to run. A run shows what a hook answers, and its scripts what it logs or sends.
 * With `onlyIfNamed`, a hook whose scripts name nothing that is lost is not run, and one that gives a default is
 * judged by its run.
 */
export function relianceOn(
  comparison: Comparison,
  hook: Hook,
  sendings: Sendings,
  onlyIfNamed = false,
): Reliance | undefined {
  const lost = lossesIn(sendings);
  const code = codeOf(hook, comparison.setup);
  const named = lost.filter((aspect) => isNamed(code, aspect, sendings));
  if (lost.includes('terminal') && needsTerminal(code)) return true;
  // A contained run has none of the user's variables.
  if (named.some((aspect) => !isInput(aspect))) return true;
  if (!lost.some(isInput) || (onlyIfNamed && named.length === 0)) return false;
  if (startsTooEarly(code, sendings) && !knowsBothSides(code, sendings)) return true;
  const isInScripts = (named.length > 0 || losesResult(code, lost, sendings)) && !knowsBothSides(code, sendings);
  if (isInScripts && (!onlyIfNamed || named.some((aspect) => needsField(code, aspect, sendings)))) return true;
  const seen = runsOtherwise(comparison, hook, sendings);
  if (seen === true) return !knowsBothSides(code, sendings);
  const reliance = typeof seen === 'object' && isReadable(hook) ? isInScripts : seen;
  const passesOn = rewordedIn(sendings).some((aspect) => readsKey(code.text, keysOf(aspect).at(-1) ?? ''));
  return reliance === false && passesOn ? 'slightly' : reliance;
}

/** The losses that a hook's scripts name, or else all. One release may take several things, each for its own cause. */
export function lossesOf(code: HookCode, sendings: Sendings): string[] {
  const lost = lossesIn(sendings);
  const named = lost.filter((aspect) => isNamed(code, aspect, sendings));
  return named.length > 0 ? named : lost;
}

/** The part of what is lost that is worth naming: what the scripts name, else the field that holds it. */
export function nameOfLoss(code: HookCode, sendings: Sendings): string {
  const lost = lossesIn(sendings);
  const named = lost.find((each) => isNamed(code, each, sendings));
  const fields = lost.filter(isInput);
  if (!named && fields.length === 0) return '/dev/tty';
  return keysOf(named ?? fields[0] ?? '')
    .slice(0, named || fields.length === 1 ? 2 : 1)
    .join('.');
}
