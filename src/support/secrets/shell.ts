// The commands in a text, with the place of each word's written-out parts. The text need not be valid shell.
import { type Command, type CommandArgument, parse, type Redirection, type SyntaxNode, type Word } from 'unbash';
import type { Span } from './spans.js';

export interface ShellWord {
  /** Without its quotes. */
  readonly value: string;
  readonly span: Span;
  /** The parts that are written out, a variable's default and what `$(echo …)` prints included. */
  readonly literals: readonly Span[];
  readonly variables: readonly string[];
}

export interface ShellCommand {
  /** Assignments, the program and its arguments. */
  readonly words: readonly ShellWord[];
  /** What a here-document, an `echo` earlier in the pipeline or `<(echo …)` gives it to read. */
  readonly input: readonly ShellWord[];
}

/** How many times quoted text is parsed in its turn, as `ssh host "sh -c '…'"` needs. */
const MAX_QUOTING = 3;
/** The parser scans each level of `$(…)` anew. */
const MAX_BRACKETS = 32;
const MAX_PIPELINE_REACH = 3;
const COMMAND_CHILDREN = ['commands', 'command', 'clause', 'then', 'elif', 'else', 'body', 'items'];
const CHILDREN = [
  ...COMMAND_CHILDREN,
  ...['wordlist', 'redirects'],
  ...['parts', 'script', 'operation', 'operand', 'value', 'elements', 'target', 'expression', 'left', 'right'],
];
const PRINTS = /^(?:echo|printf|yes)$/;
const FLAG_OR_FORMAT = /^(?:-[neE]+|(?:%s|\\n)+)$/;
const PLAIN_COMMAND = /(?:\\\n|[^\n;&|])+/g;
const PLAIN_WORD = /[^\s'"`()\\]+/g;

const plainWord = (value: string, start: number): ShellWord => {
  const span = [start, start + value.length] as const;
  return { value, span, literals: value.startsWith('$') ? [] : [span], variables: [] };
};

const childrenOf = (node: SyntaxNode, fields: readonly string[]): SyntaxNode[] =>
  fields.flatMap((field) => {
    const children = (node as unknown as Record<string, SyntaxNode | SyntaxNode[] | string | undefined>)[field];
    return typeof children === 'object' ? children : [];
  });

/** The words that the `echo`s of a command, a group or a script print. */
function printedBy(node: SyntaxNode | undefined): CommandArgument[] {
  if (!node || (node.type === 'Script' && node.source !== undefined)) return [];
  if (node.type !== 'Command') return childrenOf(node, COMMAND_CHILDREN).flatMap(printedBy);
  return PRINTS.test(node.name?.value ?? '')
    ? node.args.filter((word) => word.type !== 'Word' || !FLAG_OR_FORMAT.test(word.value))
    : [];
}

/** What `<(echo …)` in a word prints. */
const substitutedIn = (word: SyntaxNode): CommandArgument[] =>
  childrenOf(word, ['parts']).flatMap((part) => (part.type === 'ProcessSubstitution' ? printedBy(part.script) : []));

function isTooNested(text: string): boolean {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[(){}]/g)) {
    depth = '({'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1);
    if (depth > MAX_BRACKETS) return true;
  }
  return false;
}

/** Finds the commands of one piece of the text, which starts at `offset`. */
class Finder {
  constructor(
    private readonly source: string,
    private readonly offset: number,
    private readonly quoting: number,
    private readonly found: ShellCommand[],
  ) {}

  find(): void {
    const script = isTooNested(this.source) ? undefined : parse(this.source);
    if (script) this.visit(script);
    if (script && !script.errors?.length) return;
    // Prose, another language, or nesting past a limit: its words are taken as they stand.
    for (const { 0: command, index: start } of this.source.matchAll(PLAIN_COMMAND)) {
      const words = [...command.matchAll(PLAIN_WORD)];
      this.found.push({
        words: words.map(({ 0: word, index }) => plainWord(word, this.offset + start + index)),
        input: [],
      });
    }
  }

  private visit(node: SyntaxNode): void {
    if (node.type === 'Pipeline') {
      node.commands.forEach((stage, i) => {
        if (stage.type === 'Command') this.add(stage, node.commands.slice(Math.max(0, i - MAX_PIPELINE_REACH), i));
        else this.visit(stage);
      });
    } else if (node.type === 'Command') this.add(node, []);
    else if (!this.parsedAgain(node)) this.visitChildren(node);
  }

  private visitChildren(node: SyntaxNode): void {
    // A script in escaped backticks has positions of its own.
    if (node.type === 'Script' && node.source !== undefined) return;
    for (const child of childrenOf(node, CHILDREN)) this.visit(child);
  }

  /** Quoted text and a here-document may be a script for another shell. */
  private parsedAgain(node: SyntaxNode): boolean {
    const isQuoted = node.type === 'SingleQuoted' || node.type === 'DoubleQuoted';
    if (!(isQuoted || node.type === 'HereDocBody') || this.quoting === MAX_QUOTING || !/\s/.test(node.text))
      return false;
    const [start, end] = isQuoted ? [node.pos + 1, node.end - 1] : [node.pos, node.end];
    new Finder(this.source.slice(start, end), this.offset + start, this.quoting + 1, this.found).find();
    return true;
  }

  private add(command: Command, earlier: readonly SyntaxNode[]): void {
    const { prefix, name, args, redirects } = command;
    const words = [...prefix.filter((item) => item.type === 'Assignment'), ...(name ? [name] : []), ...args];
    const fed = [command, ...earlier].flatMap((stage) => (stage.type === 'Command' ? stage.redirects : []));
    this.found.push({
      words: words.map((word) => this.wordOf(word)),
      input: [
        ...[
          ...earlier.flatMap(printedBy),
          ...[...args, ...redirects.flatMap((redirect) => childrenOf(redirect, ['target']))].flatMap(substitutedIn),
        ].map((word) => this.wordOf(word)),
        ...fed.flatMap((redirect) => this.inputOf(redirect)),
      ],
    });
    for (const child of [...words, ...redirects]) this.visit(child);
  }

  private inputOf(redirect: Redirection): ShellWord[] {
    if (redirect.type === 'HereDoc') return [plainWord(redirect.body.text.trimEnd(), this.offset + redirect.body.pos)];
    return redirect.type === 'HereString' && redirect.target ? [this.wordOf(redirect.target)] : [];
  }

  private wordOf(word: CommandArgument): ShellWord {
    const literals: Span[] = [];
    const variables: string[] = [];
    const collect = (part: SyntaxNode): void => {
      const [start, end] = [this.offset + part.pos, this.offset + part.end];
      if (part.type === 'Word' && part.parts) part.parts.forEach(collect);
      else if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') part.parts.forEach(collect);
      else if (part.type === 'Assignment') collect(part.value);
      else if (part.type === 'SingleQuoted') literals.push([start + 1, end - 1]);
      else if (part.type === 'AnsiCQuoted') literals.push([start + 2, end - 1]);
      else if (part.type === 'SimpleExpansion') variables.push(part.text.slice(1));
      else if (part.type === 'ParameterExpansion') {
        variables.push(part.parameter);
        if (part.operation?.type === 'Default' && /[-=]$/.test(part.operation.operator))
          collect(part.operation.operand);
      } else if (part.type === 'CommandExpansion') printedBy(part.script).forEach(collect);
      else if (part.type !== 'ProcessSubstitution' && part.type !== 'ArithmeticExpansion') literals.push([start, end]);
    };
    collect(word);
    const value = word.type === 'Word' ? word.value : `${word.name}=${(word.value as Word).value ?? ''}`;
    return { value, span: [this.offset + word.pos, this.offset + word.end], literals, variables };
  }
}

export function commandsIn(text: string): ShellCommand[] {
  const found: ShellCommand[] = [];
  new Finder(text, 0, 0, found).find();
  return found;
}
