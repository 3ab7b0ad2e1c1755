// Works out the paths that a shell text spells with variables, as far as that needs no run.
import type { Statement, Word } from 'unbash';
import path from '../../support/paths.js';
import { wordsOf } from './steps.js';

const QUOTES = /["']/g;
const OWN_PATH = /\$\{BASH_SOURCE(?:\[0\])?(?::-\$0)?\}|\$BASH_SOURCE\b/g;
const VARIABLE = /\$\{(\w+)(?::?-(?:[^{}]|\{\w+\})*)?\}|\$(\w+)/g;
const PROJECT_LOOKUP = /\$\(git rev-parse --show-toplevel[^()]*\)/g;
const DIRNAME = /\$\(dirname (?:-- )?([^$()]+)\)/g;
const ENTERED = /\$\(cd (?:-- )?([^$()&>]+?) *(?:&?>[^()]*)?&& *pwd[^()]*\)/g;
const UNSETTLED = /[$`*?\\]/;
const HOME = /^~(?=\/)/;
const DECLARES = /^(?:export|readonly|declare)$/;

/** For a script's text that is given to `sh -c`, with its path as `$0`. */
export const withOwnPathAsArgument = (text: string): string => text.replace(OWN_PATH, '$${0}');

/** The variables and the folder of a shell, followed from one top-level statement to the next. */
export class Places {
  private readonly variables: Map<string, string | undefined>;

  constructor(
    private readonly source: string,
    variables: Readonly<Record<string, string | undefined>>,
    public folder: string | undefined,
  ) {
    this.variables = new Map(Object.entries(variables));
  }

  /** Undefined when only a run would tell. */
  valueOf({ text }: Word): string | undefined {
    const value = withOwnPathAsArgument(text.replace(QUOTES, ''))
      .replace(HOME, '$HOME')
      .replace(PROJECT_LOOKUP, '$${CLAUDE_PROJECT_DIR}')
      .replace(VARIABLE, (whole, braced, bare) => this.variables.get(braced ?? bare) ?? whole)
      .replace(DIRNAME, (_, file) => path.dirname(file))
      .replace(ENTERED, '$1');
    return UNSETTLED.test(value) ? undefined : value;
  }

  pathOf(word: Word): string | undefined {
    const value = this.valueOf(word);
    if (!value) return undefined;
    return path.isAbsolute(value) ? path.resolve(value) : this.folder && path.resolve(this.folder, value);
  }

  follow({ command: node, pos, end }: Statement): void {
    const text = this.source.slice(pos, end);
    const first = node.type === 'AndOr' ? node.commands[0] : node;
    const [name, target] = first?.type === 'Command' ? wordsOf(first) : [];
    if (name?.value === 'cd') this.folder = target && this.pathOf(target);
    else if (node.type !== 'Command' && /\b(?:cd|pushd) /.test(text)) this.folder = undefined;

    if (node.type !== 'Command' || (name && !DECLARES.test(name.value))) {
      for (const [, assigned = ''] of text.matchAll(/\b(\w+)=/g)) this.variables.delete(assigned);
      return;
    }
    for (const item of [...node.prefix, ...node.args])
      if (item.type === 'Assignment')
        this.variables.set(item.name, item.value.type === 'Word' ? this.valueOf(item.value) : undefined);
  }
}
