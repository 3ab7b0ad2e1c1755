import type { Behaviour } from '../../../../versions/behaviour.js';
import { maskQuoted } from '../../parse/quoting.js';
import { withoutSpans } from '../../parse/script.js';
import type { Command, OpaqueSyntax, Script, Word } from '../../parse/syntax.js';
import { nameOf } from '../../programs/lookup.js';
import { HIDDEN_COMMENT, hidesComment } from '../source-hazards.js';

const COMMENT_LINES = /^[ \t]*#.*\n/gm;
const BRACKET_OR_QUOTE = /[{}()[\]'"]/;
const QUOTE_INSIDE_FLAG = /^-[\w-]*['"][\w-]/;
const FLAG = /^-+[A-Za-z0-9$`]/;
const WORTH_SCANNING = /[^\w ./|=:@%+,~*-]|\/proc/;
const COMMENT_AFTER_COMMAND = /^[ \t]*[^#\s].*\n\s*#/m;
const ESCAPE_BUT_OF_DOLLAR = /\\[^$]/gs;
/** Three quotes after a blank, or a `;` or `&` in single quotes within double ones. */
const MISREAD_QUOTES = /\s'"'|^"[^"]*\s'[^'"]*[;&][^'"]*'(\s|"$)/;
const CHAIN_OPERATOR = /;|&&|\|\|/;

// Before releases parsed Bash, they scanned its text for anything that their tokeniser might get wrong.

export interface TextHazard {
  readonly reason: string;
  /** Set when not even a rule that spells out the command helps. */
  readonly isFinal?: boolean;
  /** Set when deny rules are not tried on the stages of a pipeline either. */
  readonly hidesStages?: boolean;
}

type Check = TextHazard & { readonly pattern: RegExp };

const IN_ANY_QUOTES: readonly Check[] = [
  { pattern: /\$'[^']*'|\$"[^"]*"/, reason: 'an escaped string' },
  { pattern: /\$IFS|\/proc\/[^/]*\/environ/, reason: 'a sensitive name' },
  { pattern: /(^|\s)(''|"")+(\s|\\\n)*-|\s['"]-[^'"]*['"]{2}/, reason: 'quotes before a dash' },
  { pattern: /^[ \t]*#.*['"]/m, reason: 'a quote in a comment' },
];
const IN_DOUBLE_QUOTES: readonly Check[] = [
  { pattern: /\$\(/, reason: 'a substitution', isFinal: true },
  { pattern: /\$[{[]|`|[<>=]\(|\((\+|e:)/, reason: 'an expansion' },
];
const OUTSIDE_QUOTES: readonly Check[] = [
  { pattern: /\\[;|&<>]/, reason: 'an escaped operator' },
  { pattern: /</, reason: 'an input redirect', isFinal: true },
  { pattern: /(?<![&>])&(?!&)|>\||>&-/, reason: 'an operator that is not understood', isFinal: true },
  { pattern: /#/, reason: 'a comment', isFinal: true },
  { pattern: /\$\w+\s*[|<>]/, reason: 'a variable before a pipe or redirect' },
];
const RUN_OF_QUOTES = /(^|\s)(['"]{3}|(''|"")+\s*-)/;
const ESCAPED_STRING = /\$('|"[^"]*")/;
const HEREDOC_PIECES = /\\.|(?<=\s)['"]-+[\w$`]?|'[^']*'?|"(?:\\.|[^"\\])*"?|#[^\n]*/gs;
/** A comment with a quote, a quoted flag, or a quoted line that starts with `#`. */
const MISREAD_IN_HEREDOC = /^#.*['"]|^['"](-+[\w$`]$|.*\n[ \t]*#)/s;
const QUOTED_DASHES = /^['"]-+$/;

export const NOTICED_LATE: readonly OpaqueSyntax[] = ['an unquoted heredoc', 'a redirect between arguments'];
const UNNOTICED: ReadonlySet<OpaqueSyntax> = new Set([
  ...NOTICED_LATE,
  'text after a heredoc marker',
  'several assignments',
  'a lone $',
  'a lone =',
]);

export const withoutCommentLines = (text: string): string => text.replace(COMMENT_LINES, '');

/** The text without what is set aside: heredocs, and `$(cat <<'EOF' …)` outside a pipeline. */
export function scannedText({ source, stages, heredocs, messages }: Script): string {
  const spans = [...heredocs, ...(stages.length === 1 ? messages : [])];
  // Elsewhere a message leaves empty quotes behind, which look suspect before a flag.
  return withoutSpans(source, spans, (start) => (source[start] === '$' && source.startsWith('git commit ') ? '_' : ''));
}

function isUnbalanced({ value }: Word): boolean {
  if (!BRACKET_OR_QUOTE.test(value)) return false;
  const count = (character: string): number => value.split(character).length - 1;
  const isUneven = ([open = '', close = '']: string): boolean => count(open) !== count(close);
  return ['{}', '()', '[]'].some(isUneven) || count('"') % 2 === 1 || count("'") % 2 === 1;
}

function isQuotedFlag({ raw, value }: Word, behaviour: Behaviour): boolean {
  if (!/^['"]-/.test(raw)) return QUOTE_INSIDE_FLAG.test(raw);
  return FLAG.test(value) || !behaviour.has('quoted-dashes-are-text');
}

export const isCommit = ({ words }: Command): boolean => nameOf(words) === 'git' && words[1]?.value === 'commit';

export const isMessage = ({ raw }: Word): boolean => raw.includes('$(cat');

const misreadsQuotes = (word: Word): boolean => MISREAD_QUOTES.test(word.raw) && !isMessage(word);

/** A double quote in `"$(cat <<'EOF' …)"` was taken to end the string, which left what it quotes bare. */
export const leavesBare = (punctuation: RegExp, { source, messages }: Script): boolean =>
  messages.some((span) => {
    const parts = source.slice(...span).split('"');
    return parts.length % 2 === 0 || parts.some((part, i) => i % 2 === 1 && punctuation.test(part));
  });

/** A heredoc's text was scanned as if it were Bash. */
function isHeredocMisread({ heredoc = '' }: Command, behaviour: Behaviour): boolean {
  const isMisread = (piece: string): boolean =>
    MISREAD_IN_HEREDOC.test(piece) || (QUOTED_DASHES.test(piece) && !behaviour.has('quoted-dashes-are-text'));
  return (
    RUN_OF_QUOTES.test(heredoc) || ESCAPED_STRING.test(heredoc) || !!heredoc.match(HEREDOC_PIECES)?.some(isMisread)
  );
}

function findInWords(command: Command, script: Script, isChain: boolean, behaviour: Behaviour): string | undefined {
  const { words } = command;
  const name = words[0]?.value;
  if ((isChain || !isCommit(command)) && words.some(hidesComment)) return HIDDEN_COMMENT;
  if (isChain && words.some(isUnbalanced)) return 'an unpaired bracket or quote beside an operator';
  if (script.stages.length === 1 && !isCommit(command) && words.some(misreadsQuotes)) return 'quotes within quotes';
  const isLoneEcho = name === 'echo' && script.commands.length === 1 && !/[|&;]/.test(script.source);
  return !isLoneEcho && words.some((word) => isQuotedFlag(word, behaviour)) ? 'a quoted flag' : undefined;
}

/** Why the release prompts before it has tried any wildcard or prefix rule, deny rules included. */
export function findEarlyHazard(script: Script, behaviour: Behaviour): TextHazard | undefined {
  if (script.opaqueSyntax.size === 0 && !WORTH_SCANNING.test(script.source.replace(/&&|2>&1/g, ''))) return undefined;
  const text = scannedText(script);
  const find = (checks: readonly Check[], seen: string): Check | undefined =>
    checks.find(({ pattern }) => pattern.test(seen));
  const keepDoubleQuoted = (quoted: string): string =>
    quoted.startsWith('"') ? quoted.replace(ESCAPE_BUT_OF_DOLLAR, '_') : '_';
  const bare = maskQuoted(text, (quoted) => (/^\\[;|&<>]/.test(quoted) ? quoted : '_'));
  const found =
    find(IN_DOUBLE_QUOTES, maskQuoted(text, keepDoubleQuoted)) ??
    find(OUTSIDE_QUOTES, withoutCommentLines(bare)) ??
    find(IN_ANY_QUOTES, text);
  if (found) return found;
  if (script.stages.length > 1 && bare !== withoutCommentLines(bare))
    return { reason: 'a comment beside a pipeline', hidesStages: true };
  if (COMMENT_AFTER_COMMAND.test(bare)) return { reason: 'a comment between commands' };
  if (script.commands.some((command) => isHeredocMisread(command, behaviour))) return { reason: 'quotes in a heredoc' };
  if (leavesBare(/[()<>#]/, script)) return { reason: 'quotes in a heredoc message' };
  const isChain = CHAIN_OPERATOR.test(bare);
  const reason =
    [...script.opaqueSyntax].find((syntax) => !UNNOTICED.has(syntax)) ??
    script.commands.map((command) => findInWords(command, script, isChain, behaviour)).find(Boolean);
  return reason ? { reason } : undefined;
}
