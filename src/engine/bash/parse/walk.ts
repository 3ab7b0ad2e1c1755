import type * as Bash from 'unbash';
import { forEachChild } from 'unbash';
import { makeCommand } from './command.js';
import {
  type Assignment,
  type Command,
  type Feature,
  type OpaqueSyntax,
  plainWord,
  type Redirect,
  type Span,
  type Word,
} from './syntax.js';
import { type Collector, readAssignment, readDeclared, readWord } from './words.js';

const BEFORE_TERMINATOR = /^[ \t]*[;&]/;
const BEFORE_LINE_BREAK = /^[ \t]*\n/;
const BEFORE_COMMENT = /^[ \t]+#/;
const AT_LINE_END = /^[ \t]*(\n|$)/;
const CHAIN_OPERATOR = /^(&&|\|\|?)$/;
const DESCRIPTOR = /^(\d+|-)$/;

const MAX_DEPTH = 60;

const terminatorOf = ({ background }: Bash.Statement): string => (background ? '&' : ';');

/** Flattens a syntax tree into its simple commands. */
export class Walk implements Collector {
  readonly commands: Command[] = [];
  readonly features = new Set<Feature>();
  readonly opaqueSyntax = new Set<OpaqueSyntax>();
  /** Where each stage of a pipeline ends and the next begins. */
  readonly pipes: Span[] = [];
  readonly heredocs: Span[] = [];
  readonly messages: Span[] = [];
  readonly outerRedirects: Span[] = [];
  readonly blocks: string[] = [];
  private within: Command['within'];
  private after: string;
  private lead: Word[] = [];
  private depth = 0;

  constructor(private source: string) {
    this.after = /^\s*#/.test(source) ? '#' : '';
  }

  descend(node: Bash.SyntaxNode): void {
    forEachChild(node, (child) => this.visit(child));
  }

  private visit(node: Bash.SyntaxNode): void {
    if (++this.depth > MAX_DEPTH) this.opaqueSyntax.add('too much nesting');
    else this.dispatch(node);
    this.depth--;
  }

  private dispatch(node: Bash.SyntaxNode): void {
    switch (node.type) {
      case 'Script':
        this.substitution(node);
        break;
      case 'Statement':
        if (node.background) this.features.add('background');
        this.visit(node.command);
        if (this.within === 'group' && BEFORE_TERMINATOR.test(this.source.slice(node.command.end)))
          this.features.add('unread-subshell');
        this.after = BEFORE_LINE_BREAK.test(this.source.slice(node.end)) ? '\n' : terminatorOf(node);
        break;
      case 'AndOr':
        node.commands.forEach((command, i) => {
          this.after = node.operators[i - 1] ?? this.after;
          // Releases take an operator that a comment follows for one that nothing does.
          if (
            i > 0 &&
            this.source.slice(node.commands[i - 1]?.end, command.pos).includes('#') &&
            !this.features.has('heredoc')
          )
            this.features.add('dangling-operator');
          this.visit(command);
        });
        break;
      case 'Pipeline':
        this.pipeline(node);
        break;
      case 'Command':
        this.command(node);
        break;
      case 'TestCommand':
        this.test(node);
        break;
      case 'Redirected':
        if (node.command.type === 'Subshell') this.features.add('unread-subshell');
        else this.opaqueSyntax.add('a compound command');
        this.visit(node.command);
        this.add([], [], this.redirects(node.redirects));
        break;
      case 'Subshell':
        this.features.add('subshell');
        this.inside('group', node);
        break;
      case 'For':
        for (const word of node.wordlist ?? []) this.loopItem(word);
        this.add([{ name: node.name.text, raw: '', value: undefined }], [], []);
        this.features.add('control');
        this.inside('control', { ...node, wordlist: undefined });
        break;
      case 'If':
      case 'While':
        this.features.add('control');
        this.inside('control', node);
        break;
      case 'CompoundList':
        if (this.within === 'control') this.after = 'do';
        this.descend(node);
        break;
      case 'Coproc':
        this.opaqueSyntax.add('a compound command');
        break;
      case 'BraceGroup':
      case 'Case':
      case 'Function':
      case 'Select':
      case 'ArithmeticFor':
      case 'ArithmeticCommand':
        this.opaqueSyntax.add('a compound command');
        this.inside(node.type === 'BraceGroup' ? (this.within ?? 'group') : 'control', node);
        break;
      default:
        this.descend(node);
    }
  }

  private substitution(node: Bash.ParsedScript): void {
    const { source, after, lead } = this;
    if (node.errors) this.opaqueSyntax.add('a syntax error');
    Object.assign(this, { source: node.source ?? source, after: '', lead: [] });
    this.inside('substitution', node);
    Object.assign(this, { source, after, lead });
  }

  private inside(construct: Command['within'], node: Bash.SyntaxNode): void {
    const outer = this.within;
    if (!outer && construct === 'control') this.blocks.push(this.source.slice(node.pos, node.end));
    if (outer !== 'substitution') this.within = construct;
    this.descend(node);
    this.within = outer;
  }

  private pipeline({ prefixes, commands }: Bash.Pipeline): void {
    for (const prefix of prefixes)
      if (prefix.type === 'Negation') this.after = '!';
      else this.lead = (prefix.posix ? ['time', '-p'] : ['time']).map(plainWord);
    commands.forEach((command, i) => {
      const previous = commands[i - 1];
      if (previous) this.after = '|';
      if (previous && this.within && this.within !== 'group') this.features.add('nested-pipe');
      if (previous && this.within !== 'substitution') this.pipes.push([previous.end, command.pos]);
      this.visit(command);
    });
  }

  private loopItem(word: Bash.Word): void {
    const { pieces = [] } = readWord(word, ' ', this);
    if (pieces.some(({ kind }) => kind === 'variable')) this.opaqueSyntax.add('a variable');
  }

  private test(node: Bash.TestCommand): void {
    const words = [plainWord('[[')];
    const collect = (child: Bash.SyntaxNode): void => {
      if (child.type === 'TestUnary') words.push(plainWord(child.operator));
      if (child.type === 'Word') words.push(readWord(child, ' ', this));
      else forEachChild(child, collect);
    };
    collect(node);
    this.add([], [...words, plainWord(']]')], []);
  }

  private command(node: Bash.Command): void {
    const words = this.lead;
    this.lead = [];
    const assignments = node.prefix
      .filter((item) => item.type === 'Assignment')
      .map((item) => readAssignment(item, this));
    let end = -1;
    for (const item of node.name ? [node.name, ...node.args] : []) {
      const gap = end < 0 ? ' ' : this.source.slice(end, item.pos);
      if (gap.length > 1 && /[<>]/.test(gap)) this.opaqueSyntax.add('a redirect between arguments');
      words.push(item.type === 'Word' ? readWord(item, gap, this) : readDeclared(item, this));
      end = item.end;
    }
    if (words[0]?.raw !== '[' && words.some(({ raw }) => raw === '=')) this.opaqueSyntax.add('a lone =');
    if (words.length === 0 && assignments.length > 1) this.opaqueSyntax.add('several assignments');
    this.add(assignments, words, this.redirects(node.redirects), node);
  }

  private redirects(nodes: readonly Bash.Redirection[]): Redirect[] {
    const redirects: Redirect[] = [];
    for (const node of nodes) {
      if (!this.within && node.type !== 'HereString') this.outerRedirects.push([node.pos, node.end]);
      if (node.type === 'HereDoc') {
        if (!this.within && node.closing) this.outerRedirects.push([node.body.pos, node.closing.end]);
        if (node !== nodes[0] && CHAIN_OPERATOR.test(this.after)) this.features.add('chained-heredoc');
        this.heredoc(node);
        continue;
      }
      if (this.source[node.pos] === '{') this.features.add('named-descriptor');
      const target = node.target && readWord(node.target, ' ', this);
      const duplicates = node.operator.endsWith('&');
      if (node.type !== 'HereString' && BEFORE_COMMENT.test(this.source.slice(node.end)))
        this.features.add('commented-redirect');
      if (!target || node.operator === '<>' || (duplicates && target.value === '-'))
        this.opaqueSyntax.add('an unusual redirect');
      if (target && node.type !== 'HereString' && !(duplicates && DESCRIPTOR.test(target.value)))
        redirects.push({ access: node.operator === '<' ? 'read' : 'write', target });
    }
    return redirects;
  }

  private heredoc(node: Bash.HereDoc): void {
    this.features.add('heredoc');
    if (!node.delimiter?.quoted) this.opaqueSyntax.add('an unquoted heredoc');
    if (node.delimiter && node.closing && this.within !== 'substitution')
      this.heredocs.push([node.pos, node.delimiter.end], [node.body.pos - 1, node.closing.end]);
    if (!AT_LINE_END.test(this.source.slice(node.delimiter?.end))) this.opaqueSyntax.add('text after a heredoc marker');
    this.descend(node);
  }

  private add(assignments: Assignment[], words: Word[], redirects: Redirect[], node?: Bash.Command): void {
    const { after, within } = this;
    const heredoc = node?.redirects.find((each) => each.type === 'HereDoc')?.body.text;
    const opensWithRedirect = !!node?.name && node.prefix.length > assignments.length;
    const stage = this.pipes.length;
    this.commands.push(
      makeCommand({ assignments, words, redirects, opensWithRedirect, heredoc, stage, after, within }),
    );
  }
}
