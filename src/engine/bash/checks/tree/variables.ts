import type { Behaviour } from '../../../../versions/behaviour.js';
import type { OpaqueSyntax, Piece, Word } from '../../parse/syntax.js';

const ZSH_MODIFIER = /^(\[|:[A-Za-z&])/;
const ONE_PLAIN_WORD = /^[^\s*?[]+$/;

/** The shell's own variables, which may stand inside a longer quoted string. */
const SHELL_VARIABLES = new Set(
  `HOME PWD OLDPWD USER LOGNAME SHELL PATH HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR BASH_VERSION BASHPID
  SHLVL HISTFILE IFS ? $ ! # -`.split(/\s+/),
);

/** The most text that a release reads, in a command line or in one argument. */
export const LONGEST_TEXT = 10_000;

/** What a release knows of the variables at a point in a command line. */
export class Variables {
  opaque?: OpaqueSyntax;
  /** Whether a variable's known value has been filled in. */
  readsKnown = false;
  /** Whether a variable has been read in a later stage of the pipeline than the one that set it. */
  crossesPipe = false;
  /** The stage of the command at hand. */
  stage = 0;
  /** Undefined for a variable that is set, but to a value that is only known as the command runs. */
  private readonly values = new Map<string, string | undefined>();
  private readonly stages = new Map<string, number>();
  private readonly loops = new Set<string>();

  constructor(
    private readonly home: string,
    private readonly behaviour: Behaviour,
  ) {}

  set(name: string, value: string | undefined): void {
    // The cut keeps `A=$A$A; A=$A$A; …` from growing without bound.
    this.values.set(name, value?.slice(0, LONGEST_TEXT + 1));
    this.stages.set(name, this.stage);
  }

  /** A change of directory overwrites these, whatever they were set to. */
  noteMove(): void {
    for (const name of ['PWD', 'OLDPWD', 'DIRSTACK'])
      if (this.values.has(name) && this.behaviour.has('directory-variables-forgotten')) this.set(name, undefined);
  }

  setByLoop(name: string): void {
    this.set(name, undefined);
    this.loops.add(name);
  }

  /** Fills in what is known. What is not may only be part of a longer quoted string, or all of an assigned value. */
  fill(word: Word, isAssigned: boolean): Word {
    if (!word.pieces) return word;
    const hasText = word.pieces.some(({ kind, quoted }) => kind === 'text' && quoted);
    let value = '';
    let dynamic = false;
    let knownLength = 0;
    for (const [i, piece] of word.pieces.entries()) {
      if (piece.kind === 'variable' && this.readsOn(word.pieces[i + 1], piece)) this.opaque ??= 'a variable';
      const known = piece.kind === 'variable' ? this.valueOf(piece, isAssigned) : undefined;
      if (value.length <= LONGEST_TEXT) value += known ?? piece.text;
      if (known !== undefined || piece.kind === 'text') {
        if (piece.quoted) knownLength += (known ?? piece.text).length;
        continue;
      }
      dynamic = true;
      const isTolerated = piece.quoted ? hasText : isAssigned && word.pieces.length === 1;
      if (!isTolerated || (piece.kind === 'variable' && !this.isSet(piece.text.slice(1))))
        this.opaque ??= piece.kind === 'variable' ? 'a variable' : 'a substitution';
    }
    if (dynamic && knownLength === 1 && this.behaviour.has('one-character-beside-variables-prompts'))
      this.opaque ??= 'a variable';
    return { value, raw: word.raw, gap: word.gap, dynamic, glob: word.glob, pieces: word.pieces };
  }

  /** Whether zsh would take the text after a variable for more of it. */
  private readsOn(next: Piece | undefined, variable: Piece): boolean {
    if (next?.kind !== 'text' || next.quoted !== variable.quoted) return false;
    if (ZSH_MODIFIER.test(next.text)) return this.behaviour.has('zsh-modifiers-prompt');
    return /^\P{ASCII}/u.test(next.text) && this.behaviour.has('ambiguous-variable-names-prompt');
  }

  private valueOf({ text, quoted }: Piece, isAssigned: boolean): string | undefined {
    const name = text.slice(1);
    if (!this.values.has(name))
      return name === 'HOME' && this.behaviour.has('home-variable-resolved') ? this.home : undefined;
    const value = this.values.get(name);
    this.readsKnown ||= value !== undefined;
    this.crossesPipe ||= this.stages.get(name) !== this.stage;
    return quoted || isAssigned || ONE_PLAIN_WORD.test(value ?? '') ? value : undefined;
  }

  private isSet(name: string): boolean {
    if (this.loops.has(name)) return !this.behaviour.has('loop-variables-prompt');
    return this.values.has(name) || SHELL_VARIABLES.has(name);
  }
}
