export interface Piece {
  readonly kind: 'text' | 'variable' | 'substitution';
  /** For a variable, as written: `$HOME`. */
  readonly text: string;
  readonly quoted: boolean;
}

/** One word of a simple command. */
export interface Word {
  /** Unquoted. An expansion stays as it is written. */
  readonly value: string;
  readonly raw: string;
  /** It has an expansion: a variable, a substitution or arithmetic. */
  readonly dynamic: boolean;
  /** It has an unquoted `*`, `?` or `[`. */
  readonly glob: boolean;
  /** What stands between it and the word before: blanks, and any redirect. */
  readonly gap: string;
  /** Present when it has an expansion. */
  readonly pieces: readonly Piece[] | undefined;
}

export interface Assignment {
  readonly name: string;
  readonly raw: string;
  /** Absent when it is only known as the command runs. */
  readonly value?: Word;
}

export interface Redirect {
  readonly access: 'read' | 'write';
  readonly target: Word;
}

/** A simple command. With no words, its assignments last; a `for` loop's variable is given as such a command. */
export interface CommandParts {
  readonly assignments: readonly Assignment[];
  readonly words: readonly Word[];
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
  /** Its first word, unless that stands behind a variable, in quotes or after a folder. */
  readonly name: string | undefined;
}

export type Feature =
  | 'background'
  | 'control'
  | 'subshell'
  | 'unread-subshell'
  | 'nested-pipe'
  | 'heredoc'
  | 'chained-heredoc'
  | 'named-descriptor'
  | 'commented-redirect'
  | 'assigned-tilde'
  | 'brace-like'
  | 'braces-in-parts'
  | 'nested-braces-in-parts'
  | 'expansion'
  | 'dangling-operator'
  | 'open-quote';

/** Syntax whose effect releases do not work out. */
export type OpaqueSyntax =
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
  /** Where the redirects and heredocs stand that no construct holds. */
  readonly outerRedirects: readonly Span[];
  /** The text of each outermost loop and condition. */
  readonly blocks: readonly string[];
  readonly features: ReadonlySet<Feature>;
  readonly opaqueSyntax: ReadonlySet<OpaqueSyntax>;
}

/** A word that is written another way. Every word is built with these fields in this order, which V8 reads fastest. */
export const respelt = ({ value, dynamic, glob, pieces }: Word, raw: string, gap: string): Word => ({
  value,
  raw,
  gap,
  dynamic,
  glob,
  pieces,
});

export const plainWord = (text: string): Word => ({
  value: text,
  raw: text,
  gap: ' ',
  dynamic: false,
  glob: false,
  pieces: undefined,
});
