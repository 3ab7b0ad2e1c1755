// What made a release that scanned text prompt although each command was approved. Deny rules still came first.

import { maskQuoted } from '../../parse/quoting.js';
import type { Command, Script, Word } from '../../parse/syntax.js';
import { nameOf } from '../../programs/lookup.js';
import { isCommit, isMessage, leavesBare, NOTICED_LATE, scannedText } from './hazards.js';

const QUOTE_THAT_MAY_HIDE_FLAG = /^['"]|\s['"](\s*-|['"]|$)/;
const OPENS_INNER_QUOTE = /^('"|"')|^[^'"]*('[^']*(\s"|"-)|"[^"]*(\s'|'-))/;
const ESCAPED_QUOTE_AFTER_BLANK = /\s'(\\'|"'")'/;
const OPENING_QUOTE = /(^|\s)['"]/;
/** Values that mean something else without their quotes, and do not get them back. */
const NEEDS_ITS_QUOTES = /^-[^\s=]*=.*[ |]|^[^\s|]*\{\S*,\S*\}[^\s|]*$/;
/** Values that get no quotes back, so that those inside them are not doubled. */
const STAYS_BARE = /^(?!['"]-)[^\s|&;]*$/;
/** Values that get single quotes back, which leave their double quotes alone. */
const REQUOTED = /^(?=.*[|&;])[^']*$/s;
const OPERATOR_AFTER_REDIRECT = /(2>&1|\/dev\/null)[;|&]/;
const NOT_VERY_PLAIN = /[^\w\s"'./=@:+,~-]/;
const NO_WHOLE_COMMAND = /^#|^$|[;&|]$/;
const SHELL_PUNCTUATION = /[\n()<>;|&#*?]/;

const hidesFlag = (word: Word): boolean =>
  word.raw !== word.value &&
  (QUOTE_THAT_MAY_HIDE_FLAG.test(word.value) || ESCAPED_QUOTE_AFTER_BLANK.test(word.raw)) &&
  !isMessage(word);

/** The tokeniser doubled each quote inside another, and then took the pair for a way to hide a flag. */
function seemsObfuscated(command: Command, isRebuilt: boolean): boolean {
  if (nameOf(command.words) === 'echo' || isCommit(command)) return false;
  return command.words.some((word) => hidesFlag(word) && !(isRebuilt && STAYS_BARE.test(word.value)));
}

/** Whether a word seems to hide a flag once its inner quotes have been doubled a second time. */
export const opensInnerQuote = ({ raw }: Word): boolean => OPENS_INNER_QUOTE.test(raw);

/** Whether cutting it out of a pipeline leaves it with quotes that prompt before any rule is tried on it. */
export const isGarbledInPipeline = (command: Command): boolean =>
  command.redirects.length === 0 &&
  (command.words.some(hidesFlag) || OPENING_QUOTE.test(command.heredoc ?? '')) &&
  !isCommit(command);

/** To take a redirect off a stage of a pipeline, a release rebuilt all its commands, without some of their quotes. */
export const rebuiltStages = ({ stages, commands }: Script): ReadonlySet<number> =>
  new Set(stages.length > 1 ? commands.filter(({ redirects }) => redirects.length > 0).map(({ stage }) => stage) : []);

function findInPipeline(script: Script, rebuilt: ReadonlySet<number>): string | undefined {
  const keepsQuotes = ({ value }: Word): boolean => REQUOTED.test(value) || STAYS_BARE.test(value);
  const isGarbled = (command: Command): boolean =>
    !isCommit(command) &&
    command.words.some((word) => opensInnerQuote(word) && !(keepsQuotes(word) && rebuilt.has(command.stage)));
  if (script.commands.some(isGarbled)) return 'quotes within quotes in a pipeline';
  const isMisread = (command: Command): boolean =>
    command.redirects.some(({ target }) => target.value !== '/dev/null') ||
    (command.words.some(({ value }) => NEEDS_ITS_QUOTES.test(value)) && rebuilt.has(command.stage));
  const isMisreadAnywhere = script.commands.some(isMisread) || OPERATOR_AFTER_REDIRECT.test(script.source);
  return isMisreadAnywhere ? 'a redirect in a pipeline' : undefined;
}

/** A message in `$(cat <<'EOF' …)` is set aside only when it is alone, beside very plain words. */
function keepsMessage({ words }: Command): boolean {
  const others = words.filter((word) => !isMessage(word));
  const messages = words.length - others.length;
  return messages > 1 || (messages === 1 && others.some(({ raw }) => NOT_VERY_PLAIN.test(raw)));
}

function hasStrayLineBreak(script: Script): boolean {
  if (!script.source.includes('\n')) return false;
  const lines = maskQuoted(scannedText(script), () => '_')
    .trimEnd()
    .split('\n')
    .slice(0, -1);
  // What stands between two line breaks, or after an operator, was taken for a command.
  return lines.some((line) => script.stages.length > 1 || NO_WHOLE_COMMAND.test(line.trim()));
}

export function findLateHazard(script: Script): string | undefined {
  const { source, commands, features, opaqueSyntax, stages } = script;
  if (features.has('control')) return 'a loop or condition';
  const opaque = NOTICED_LATE.find((each) => opaqueSyntax.has(each));
  if (opaque) return opaque;
  const isRedirected = ({ heredoc, redirects }: Command): boolean =>
    heredoc !== undefined && (redirects.length > 0 || source.includes('2>&1 <<'));
  if (commands.some(isRedirected)) return 'a redirect beside a heredoc';
  if (script.messages.length > 0 && commands.some(keepsMessage)) return 'a substitution';
  if (hasStrayLineBreak(script)) return 'a line break';
  const rebuilt = rebuiltStages(script);
  if (commands.some((command) => seemsObfuscated(command, rebuilt.has(command.stage)))) return 'quotes within quotes';
  if (leavesBare(SHELL_PUNCTUATION, script)) return 'quotes in a heredoc message';
  return stages.length > 1 ? findInPipeline(script, rebuilt) : undefined;
}
