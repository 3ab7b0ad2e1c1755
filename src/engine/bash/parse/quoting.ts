import { quote } from '../../../support/shell-quote.js';
import type { Word } from './syntax.js';

const ESCAPE_OR_QUOTED = /\\.|'[^']*'|"[^"\\]*(?:\\.[^"\\]*)*"/gs;
/** As a release cuts up text that it takes for Bash: a quote may stay open, and one in a comment opens nothing. */
export const QUOTED_OR_COMMENT = /\\.|'[^']*'?|"[^"\\]*(?:\\.[^"\\]*)*"?|(?<![^\s;&|()])#[^\n]*/gs;
const WILDCARD = /[*?]|\[[^[]*\]/;
const NEEDS_QUOTES = /[\s"'\\$`;|&<>(){}~#]/;

/** The text with each escape and quoted string replaced. Like the releases' own scans, it knows no heredocs. */
export const maskQuoted = (source: string, mask: (quoted: string) => string): string =>
  source.replace(ESCAPE_OR_QUOTED, mask);

export const quoteWord = (value: string, special: RegExp): string =>
  value === '' || special.test(value) ? quote(value) : value;

/** In a rebuilt command, a wildcard has lost its quotes unless something else in the word needs them. */
export const seemsGlob = ({ value }: Word): boolean => WILDCARD.test(value) && !NEEDS_QUOTES.test(value);
