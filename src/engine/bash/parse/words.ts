import type { Assignment as ParsedAssignment, ParsedScript, Word as ParsedWord, SyntaxNode, WordPart } from 'unbash';
import {
  type Assignment,
  type Feature,
  type OpaqueSyntax,
  type Piece,
  plainWord,
  type Span,
  type Word,
} from './syntax.js';

const ENDS_IN_DOLLAR = /(^|[^\\])\$$/;
const CONSTANT_ARITHMETIC = /^\$\(\([^a-zA-Z_$`]*$/;
const LIST_OR_RANGE = /,|\.\./;
const INNERMOST_BRACES = /\{[^{}\s]*\}/g;
const OPEN_BRACE = /(^|[^\\])\{/;

/** Where reading a word leaves what else it finds. */
export interface Collector {
  readonly features: Set<Feature>;
  readonly opaqueSyntax: Set<OpaqueSyntax>;
  readonly messages: Span[];
  /** Collects the commands of every substitution in a node. */
  descend(node: SyntaxNode): void;
}

const ORDINARY = /^[\w./:=@%+,^~-]+$/;

/** The body, when a substitution is only `cat` of a quoted heredoc: the usual way to pass a commit message. */
function heredocText(script: ParsedScript | undefined): string | undefined {
  const command = script?.commands.length === 1 && !script.errors ? script.commands[0]?.command : undefined;
  if (command?.type !== 'Command' || command.name?.text !== 'cat' || command.suffix.length !== 1) return undefined;
  const [heredoc] = command.redirects;
  return heredoc?.type === 'HereDoc' && heredoc.delimiter?.quoted ? heredoc.body.text.trimEnd() : undefined;
}

function pieceOf(part: WordPart, quoted: boolean, found: Collector): Piece {
  const piece = (kind: Piece['kind'], text: string, opaque?: OpaqueSyntax): Piece => {
    if (opaque) found.opaqueSyntax.add(opaque);
    if (kind !== 'text') found.features.add('expansion');
    return { kind, text, quoted };
  };
  switch (part.type) {
    case 'Literal':
      return piece('text', part.value, !quoted && ENDS_IN_DOLLAR.test(part.text) ? 'a lone $' : undefined);
    case 'Glob':
    case 'SingleQuoted':
      return piece('text', part.value);
    case 'AnsiCQuoted':
      return piece('text', part.value, 'an escaped string');
    case 'SimpleExpansion':
      return piece('variable', part.text);
    case 'CommandExpansion': {
      const text = quoted ? heredocText(part.script) : undefined;
      if (text !== undefined) {
        found.features.add('expansion');
        found.messages.push([part.pos, part.end]);
        // Releases look at one line of text, but not into a longer message.
        return piece('text', text.includes('\n') ? '' : text);
      }
      found.descend(part);
      return piece('substitution', part.text);
    }
    case 'ArithmeticExpansion':
      found.descend(part);
      found.features.add('expansion');
      return piece('text', part.text, CONSTANT_ARITHMETIC.test(part.text) ? undefined : 'a variable');
    case 'BraceExpansion':
      found.descend(part);
      return piece('text', part.text, 'a brace expansion');
    default:
      found.descend(part);
      return piece('substitution', part.text, part.type === 'ParameterExpansion' ? 'a variable' : 'a substitution');
  }
}

/** Adds to `pieces` those of a word's parts, and of the parts between double quotes. */
function piecesOf(parts: readonly WordPart[], quoted: boolean, found: Collector, pieces: Piece[] = []): Piece[] {
  for (const part of parts) {
    if (part.type === 'LocaleString') found.opaqueSyntax.add('an escaped string');
    if (part.type === 'LocaleString' || part.type === 'DoubleQuoted') piecesOf(part.parts, true, found, pieces);
    else pieces.push(pieceOf(part, quoted, found));
  }
  return pieces;
}

const hasListInBraces = (text: string): boolean =>
  text.includes('{') && LIST_OR_RANGE.test(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));

/** In a word of several parts, such as `query='{a,b}'`, a release looks for braces without regard to quotes. */
function noteBraces(raw: string, { features }: Collector): void {
  if (!raw.split(/\s/).some(hasListInBraces)) return;
  features.add(raw.match(INNERMOST_BRACES)?.some(hasListInBraces) ? 'braces-in-parts' : 'nested-braces-in-parts');
}

export function readWord(word: ParsedWord, gap: string, found: Collector): Word {
  const raw = word.text;
  if (ORDINARY.test(raw)) return { value: raw, raw, gap, dynamic: false, glob: false, pieces: undefined };
  const { parts } = word;
  const pieces = parts && piecesOf(parts, false, found);
  if (!parts && ENDS_IN_DOLLAR.test(raw)) found.opaqueSyntax.add('a lone $');
  const unquoted = parts ? parts.map(({ type, text }) => (type === 'Literal' ? text : '')).join('') : raw;
  if (OPEN_BRACE.test(unquoted) && LIST_OR_RANGE.test(raw)) found.features.add('brace-like');
  if (parts && parts.length > 1) noteBraces(raw, found);
  const dynamic = pieces?.some(({ kind }) => kind !== 'text') ?? false;
  const glob = parts?.some(({ type }) => type === 'Glob') ?? false;
  const value = pieces ? pieces.map(({ text }) => text).join('') : word.value;
  return { value, raw, gap, dynamic, glob, pieces: dynamic ? pieces : undefined };
}

export function readAssignment({ name, text: raw, value }: ParsedAssignment, found: Collector): Assignment {
  if (raw[name.length] === '[') found.opaqueSyntax.add('an element of an array');
  if (value.type === 'Word') {
    const word = readWord(value, '', found);
    const texts = word.pieces?.map(({ kind, text }) => (kind === 'text' ? text : '')) ?? [word.value];
    if (texts.some((text) => text.includes('~'))) found.features.add('assigned-tilde');
    return { name, raw, value: word };
  }
  found.opaqueSyntax.add('a compound command');
  found.descend(value);
  return { name, raw, value: undefined };
}

/** An argument of `export` and its kin. */
export function readDeclared(item: ParsedAssignment, found: Collector): Word {
  const { name, raw, value = plainWord('') } = readAssignment(item, found);
  const pieces = value.pieces?.map((piece) => (piece.kind === 'substitution' ? { ...piece, quoted: true } : piece));
  const lead = { kind: 'text', text: `${name}=`, quoted: true } as const;
  const { dynamic, glob } = value;
  return { value: lead.text + value.value, raw, gap: ' ', dynamic, glob, pieces: pieces && [lead, ...pieces] };
}
