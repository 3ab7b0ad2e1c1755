// What made a release that scanned text prompt although each command was approved. Deny rules still came first.

import { maskQuoted } from '../../parse/quoting.js';
import type { Command, Script, Word } from '../../parse/syntax.js';
import { nameOf } from '../../programs/lookup.js';
import { isCommit, NOTICED_LATE, scannedText } from './hazards.js';

/** The tokeniser doubled each quote inside another, and then took the pair for a way to hide a flag. */
function seemsObfuscated(command: Command): boolean {
  const isSuspect = ({ raw, value }: Word): boolean =>
    raw !== value && /^['"]|\s['"](\s*-|['"])/.test(value) && !raw.includes('$(cat');
  if (nameOf(command.words) === 'echo' || isCommit(command)) return false;
  return command.words.some(isSuspect) || /\s['"](-|['"]{2})/.test(command.heredoc ?? '');
}

/** A double quote in `"$(cat <<'EOF' …)"` was taken to end the string, which left what it quotes bare. */
function leavesOperatorBare(message: string): boolean {
  const parts = message.split('"');
  return parts.length % 2 === 0 || parts.some((part, i) => i % 2 === 1 && /[\n()<>;|&#*?]/.test(part));
}

const opensInnerQuote = ({ raw }: Word): boolean =>
  /^('"|"')|^[^'"]*('[^']*\s"|"[^"]*\s')/.test(raw) && !raw.includes('>');

/** Whether cutting it out of a pipeline leaves it with quotes that prompt before any rule is tried on it. */
export const isGarbledInPipeline = (command: Command): boolean =>
  command.redirects.length === 0 &&
  (command.words.some(opensInnerQuote) || /(^|\s)['"]/.test(command.heredoc ?? '')) &&
  !isCommit(command);

function findInPipeline({ commands, source }: Script): string | undefined {
  // Taking a redirect off a stage loses the quotes in `--flag="a b"`.
  const isMisread = ({ redirects, words }: Command): boolean =>
    redirects.some(
      ({ target }) => target.value !== '/dev/null' || words.some(({ value }) => /^-[^\s=]*=.* /.test(value)),
    );
  return commands.some(isMisread) || /(2>&1|\/dev\/null)[;|&]/.test(source) ? 'a redirect in a pipeline' : undefined;
}

function hasStrayLineBreak(script: Script): boolean {
  if (!script.source.includes('\n')) return false;
  const lines = maskQuoted(scannedText(script), () => '_')
    .trimEnd()
    .split('\n')
    .slice(0, -1);
  // What stands between two line breaks, or after an operator, was taken for a command.
  return lines.some((line) => script.stages.length > 1 || /^#|^$|[;&|]$/.test(line.trim()));
}

export function findLateHazard(script: Script): string | undefined {
  const { source, commands, features, opaqueSyntax, messages, stages } = script;
  if (features.has('control')) return 'a loop or condition';
  const opaque = NOTICED_LATE.find((each) => opaqueSyntax.has(each));
  if (opaque) return opaque;
  const isRedirected = ({ heredoc, redirects }: Command): boolean =>
    heredoc !== undefined && (redirects.length > 0 || source.includes('2>&1 <<'));
  if (commands.some(isRedirected)) return 'a redirect beside a heredoc';
  if (hasStrayLineBreak(script)) return 'a line break';
  if (commands.some(seemsObfuscated)) return 'quotes within quotes';
  if (messages.some((span) => leavesOperatorBare(source.slice(...span)))) return 'quotes in a heredoc message';
  return stages.length > 1 ? findInPipeline(script) : undefined;
}
