// Smaller forms of a command line. Whether one still shows what the whole did is for the caller to find out.
import { parseScript } from '../engine/bash/parse/script.js';

const HEREDOC = /(<<-? *['"]?(\w+)['"]?[^\n]*\n)(.*?)(\n\s*\2(?=\n|$))/gs;
const QUOTED = /'[^']*'|"(?:\\.|[^"\\])*"/gs;
const ESCAPED = /\\./gs;
const PARENTHESES = /\([^()]*\)/g;
/** An operator or a line break, with the blanks around it. */
const SEPARATOR = /\s*(?:&&|\|\||;|\||\n)\s*/g;
const KEPT_OF_TEXT = 24;

const blanked = (text: string): string => '_'.repeat(text.length);

/** The command at the same length, with everything blanked out in which an operator is only text. */
const outline = (command: string): string =>
  [HEREDOC, QUOTED, ESCAPED, PARENTHESES].reduce((text, pattern) => text.replace(pattern, blanked), command);

interface Part {
  /** The separator before it. */
  readonly joint: string;
  readonly text: string;
}

function partsOf(command: string): Part[] {
  const parts: Part[] = [];
  let joint = '';
  let start = 0;
  for (const { 0: separator, index } of outline(command).matchAll(SEPARATOR)) {
    parts.push({ joint, text: command.slice(start, index) });
    joint = separator;
    start = index + separator.length;
  }
  return [...parts, { joint, text: command.slice(start) }];
}

const joined = (parts: readonly Part[]): string => parts.map(({ joint, text }, i) => (i ? joint : '') + text).join('');

/** The items without one half of them, then without each quarter, and so on. The end goes first. */
function* withRunsLeftOut<T>(items: readonly T[]): Generator<T[]> {
  for (let size = items.length >> 1; size > 0; size >>= 1)
    for (let end = items.length; end > 0; end -= size)
      yield [...items.slice(0, Math.max(end - size, 0)), ...items.slice(end)];
}

const replaced = (text: string, { 0: found, index }: RegExpExecArray, by: string): string =>
  text.slice(0, index) + by + text.slice(index + found.length);

function* withLessText(command: string): Generator<string> {
  for (const match of command.matchAll(HEREDOC)) {
    const [, opening, , body = '', closing] = match;
    const lines = body.split('\n');
    for (const kept of [lines.slice(0, 1), ...withRunsLeftOut(lines)])
      yield replaced(command, match, opening + kept.join('\n') + closing);
  }
  for (const match of command.replace(HEREDOC, blanked).matchAll(QUOTED)) {
    const text = command.slice(match.index + 1, match.index + match[0].length - 1);
    const quote = match[0].charAt(0);
    const start = `${text.trimStart().slice(0, KEPT_OF_TEXT).split('\n')[0]}...`;
    yield replaced(command, match, quote + start + quote);
    if (text.includes('<<')) continue;
    for (const kept of withRunsLeftOut(text.split('\n')))
      yield replaced(command, match, quote + kept.join('\n') + quote);
  }
}

function* cutsOf(command: string): Generator<string> {
  const parts = partsOf(command);
  const keepsItsInput = (part: Part, i: number, kept: readonly Part[]): boolean =>
    part.joint.trim() !== '|' || kept[i - 1] === parts[parts.indexOf(part) - 1];
  for (const kept of withRunsLeftOut(parts)) if (kept.every(keepsItsInput)) yield joined(kept);
  yield* withLessText(command);
}

function isWellFormed(command: string): boolean {
  const { opaqueSyntax, features } = parseScript(command);
  return !opaqueSyntax.has('a syntax error') && !features.has('open-quote') && !features.has('dangling-operator');
}

/** Commands that are shorter and still parse: with fewer parts first, then with less text. */
export function* shorterCommands(command: string): Generator<string> {
  for (const cut of cutsOf(command)) if (cut.length < command.length && isWellFormed(cut)) yield cut;
}
