import type { Rule } from '../../../../setup/types.js';
import { cached } from '../../../../support/memo.js';
import { compilePieces } from '../../../wildcard.js';

const UNESCAPED_STAR = /(?<!\\)\*/;
const ESCAPE = /\\([*\\])/g;

/** What the parentheses of a Bash rule hold, compiled. */
export interface Pattern {
  /** `prefix` ends in `:*`, and takes any other `*` literally. */
  readonly kind: 'exact' | 'prefix' | 'wildcard';
  /** The text before the first wildcard. */
  readonly stem: string;
  /** Whether it is a command, followed by any arguments or none. */
  readonly takesArguments: boolean;
  matches(text: string): boolean;
}

export const squeezeBlanks = (text: string): string => text.replace(/[ \t]+/g, ' ');

function withArguments(kind: Pattern['kind'], stem: string): Pattern {
  const matches = (text: string): boolean =>
    text.startsWith(stem) && (text.length === stem.length || text[stem.length] === ' ');
  return { kind, stem, takesArguments: true, matches };
}

export function compilePattern(content: string): Pattern {
  if (content.endsWith(':*') && content.length > 2) return withArguments('prefix', content.slice(0, -2));
  const pieces = content
    .trim()
    .split(UNESCAPED_STAR)
    .map((piece) => piece.replace(ESCAPE, '$1'));
  const [stem = '', rest] = pieces;
  if (rest === undefined)
    return { kind: 'exact', stem: content, takesArguments: false, matches: (text) => text === content };
  if (pieces.length === 2 && rest === '' && stem.endsWith(' ')) return withArguments('wildcard', stem.slice(0, -1));
  return { kind: 'wildcard', stem, takesArguments: false, matches: compilePieces(pieces) };
}

export interface CompiledRule {
  readonly rule: Rule;
  readonly pattern: Pattern;
}

export interface RuleIndex {
  /** The rule that covers every Bash call. */
  readonly whole?: Rule;
  /** The rules without a wildcard, and those that end in `:*`, by the text that they spell out. */
  readonly spelledOut: ReadonlyMap<string, Rule>;
  readonly isEmpty: boolean;
  /** The rules that could match a text, or a longer one, going by how it starts. */
  near(text: string): readonly CompiledRule[];
}

/** Enough to tell `git status` from `git stash`, and few enough to recur. */
const START_LENGTH = 8;

/** Such as `*` and `git*`. A rule that names the whole program is the better one to report. */
const leavesProgramOpen = ({ pattern: { kind, stem, takesArguments } }: CompiledRule): boolean =>
  kind === 'wildcard' && !takesArguments && !/\s/.test(stem);

export function indexRules(rules: readonly Rule[]): RuleIndex {
  const compiled: CompiledRule[] = [];
  const spelledOut = new Map<string, Rule>();
  let whole: Rule | undefined;
  for (const rule of rules) {
    if (rule.tool !== 'Bash') continue;
    if (rule.content === undefined) {
      whole ??= rule;
      continue;
    }
    const pattern = compilePattern(rule.content);
    if (pattern.kind !== 'wildcard' && !spelledOut.has(pattern.stem)) spelledOut.set(pattern.stem, rule);
    compiled.push({ rule, pattern });
  }
  compiled.sort((a, b) => Number(leavesProgramOpen(a)) - Number(leavesProgramOpen(b)));
  const byStart = cached((start): readonly CompiledRule[] => {
    if (start === '') return compiled;
    const wider = byStart(start.slice(0, start.length >> 2));
    return wider.filter(({ pattern: { stem } }) => stem.startsWith(start) || start.startsWith(stem));
  });
  const near: RuleIndex['near'] = (text) => byStart(text.slice(0, START_LENGTH));
  return { whole, spelledOut, isEmpty: compiled.length === 0, near };
}
