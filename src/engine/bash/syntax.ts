import type { Word } from '../commands/types.js';

export interface Piece {
  readonly kind: 'text' | 'variable' | 'substitution';
  /** For a variable, as written: `$HOME`. */
  readonly text: string;
  readonly quoted: boolean;
}

export interface ShellWord extends Word {
  /** What stands between it and the word before: blanks, and any redirect. */
  readonly gap: string;
  /** Present when it has an expansion. */
  readonly pieces: readonly Piece[] | undefined;
}

export interface Assignment {
  readonly name: string;
  readonly raw: string;
  /** Absent when it is only known as the command runs. */
  readonly value?: ShellWord;
}

export interface Redirect {
  readonly access: 'read' | 'write';
  readonly target: ShellWord;
}

/** A simple command. With no words, its assignments last; a `for` loop's variable is given as such a command. */
export interface CommandParts {
  readonly assignments: readonly Assignment[];
  readonly words: readonly ShellWord[];
  /** Only those that open a file. */
  readonly redirects: readonly Redirect[];
  /** Set when a redirect stands before the program. */
  readonly opensWithRedirect?: boolean;
  /** Set when a release has written it anew from its arguments, without the quotes that it finds needless. */
  readonly rebuilt?: boolean;
  /** The text of its heredoc. */
  readonly heredoc?: string;
  /** Counts the pipes before it. */
  readonly stage: number;
  /** What comes directly before it: an operator, a line break, a keyword such as `do`, `#` for an opening comment, or nothing. */
  readonly after: string;
  /** The innermost construct that holds it. */
  readonly within?: 'substitution' | 'group' | 'control';
}

/** Made by `makeCommand`, which keeps what is derived in step with the words. */
export interface Command extends CommandParts {
  /** Its assignments and words, as written. */
  readonly text: string;
  /** The word that every spelling of it starts with. Absent behind a variable, a wrapper, quotes or a folder. */
  readonly program: string | undefined;
}

export type Feature =
  | 'background'
  | 'control'
  | 'subshell'
  | 'unread-subshell'
  | 'nested-pipe'
  | 'heredoc'
  | 'named-descriptor'
  | 'commented-redirect'
  | 'brace-like'
  | 'expansion'
  | 'dangling-operator'
  | 'open-quote';

/** Syntax whose effect releases do not work out. */
export type Obstacle =
  | 'a syntax error'
  | 'too much nesting'
  | 'a variable'
  | 'a lone $'
  | 'a lone ='
  | 'a substitution'
  | 'a brace expansion'
  | 'an escaped string'
  | 'a compound command'
  | 'several assignments'
  | 'an element of an array'
  | 'an unquoted heredoc'
  | 'text after a heredoc marker'
  | 'a redirect between arguments'
  | 'an unusual redirect';

/** From a position in the source, up to another. */
export type Span = readonly [number, number];

/** What a command line says, whatever the release. */
export interface Script {
  readonly source: string;
  /** In the order in which they would start. */
  readonly commands: readonly Command[];
  /** The source, cut at each pipe. */
  readonly stages: readonly string[];
  /** The stages that a backslash and a line break open or close, beside a pipe. */
  readonly continued: ReadonlyMap<number, 'opens' | 'closes'>;
  /** Where the markers and bodies of heredocs stand. */
  readonly heredocs: readonly Span[];
  /** Where each `$(cat <<'EOF' …)` stands. */
  readonly messages: readonly Span[];
  readonly features: ReadonlySet<Feature>;
  readonly obstacles: ReadonlySet<Obstacle>;
  /** Set when the parser keeps it for the next call that has this source. */
  readonly recurs: boolean;
}

/** A word that is written another way. Every word is built with these fields in this order, which V8 reads fastest. */
export const respelt = ({ value, dynamic, glob, pieces }: ShellWord, raw: string, gap: string): ShellWord => ({
  value,
  raw,
  gap,
  dynamic,
  glob,
  pieces,
});

export const plainWord = (text: string): ShellWord => ({
  value: text,
  raw: text,
  gap: ' ',
  dynamic: false,
  glob: false,
  pieces: undefined,
});
