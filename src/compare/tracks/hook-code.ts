// The code of a hook, for learning what it relies on: its command line, its scripts, and those that they use.
import { type Script, scriptsAndHelpers } from '../../calls/generate/helpers.js';
import { readIfAble } from '../../setup/reading.js';
import type { Hook, Setup } from '../../setup/types.js';
import { memoized } from '../../support/memo.js';
import path from '../../support/paths.js';

export interface HookCode {
  readonly hook: Hook;
  /** Without comments, and without the backslashes before quotes. The command line has no path. */
  readonly parts: readonly Script[];
  /** All the parts. */
  readonly text: string;
  readonly words: ReadonlySet<string>;
}

const MAX_SCRIPTS = 32;
const DATA_FILE = /\.(?:json|ya?ml|toml|txt|conf|list)$/;
/** The end of a script's path, after whatever variable stands for its folder. */
const SCRIPT_PATH = /(?<![\w$.-])[\w.-]{1,80}(?:\/[\w.-]{1,80}){0,3}\.(?:sh|bash|py|[cm]?[jt]s)\b/g;
const PYTHON_MODULE = /(?<=^[ \t]{0,40}(?:from|import) )[\w.]{1,80}/gm;
const RELATIVE_MODULE = /(?<=(?:require\(|import[( ]|from )["'])\.[\w./-]{1,160}/g;

const HAS_SLASH_COMMENTS = /\.(?:[cm]?[jt]s|php|go|rs|swift)$/;
const RUNS_JAVASCRIPT = /^#!.*\b(?:node|bun|deno|tsx)\b/;
const SLASH_COMMENT = /^[ \t]*(?:\/\/|\/?\*+ ).*$|\s\/\/ .*$/gm;
const HASH_COMMENT = /^[ \t]*#.*$|\s# .*$/gm;
const QUOTE_ESCAPE = /(?<!\\)\\+(?=["'])/g;

/** Elsewhere `//` is no comment: it gives a fallback in jq. */
const withoutComments = ({ path: file, text }: Script): string =>
  text.replace(HAS_SLASH_COMMENTS.test(file) || RUNS_JAVASCRIPT.test(text) ? SLASH_COMMENT : HASH_COMMENT, '');

function pathsNamedIn(script: Script): string[] {
  const text = withoutComments(script);
  const found = (pattern: RegExp): string[] => text.match(pattern) ?? [];
  return [
    ...found(SCRIPT_PATH),
    ...found(PYTHON_MODULE).map((name) => `${name.replaceAll('.', '/')}.py`),
    ...found(RELATIVE_MODULE).flatMap((name) => [`${name}.js`, `${name}.ts`]),
  ].map((name) => path.join(path.dirname(script.path), name));
}

/** The search for helpers lists neither the top of the project nor folders above a script: there, names are followed. */
function scriptsUsedBy(hook: Hook, setup: Setup): Script[] {
  const scripts = scriptsAndHelpers(hook, setup).filter((script) => !DATA_FILE.test(script.path));
  const tried = new Set(scripts.map((script) => script.path));
  // The loop goes on to the scripts that it adds.
  for (const script of scripts)
    for (const file of pathsNamedIn(script)) {
      const text = scripts.length < MAX_SCRIPTS && !tried.has(file) && readIfAble(file, setup.files);
      tried.add(file);
      if (text) scripts.push({ path: file, text });
    }
  return scripts;
}

const codeIn = memoized((setup: Setup) =>
  memoized((hook: Hook): HookCode => {
    const line = { path: '', text: [hook.command, ...(hook.args ?? [])].join(' ') };
    const parts = [line, ...scriptsUsedBy(hook, setup)].map((script) => ({
      path: script.path,
      text: withoutComments(script).replace(QUOTE_ESCAPE, ''),
    }));
    const text = parts.map((part) => part.text).join('\n');
    return { hook, parts, text, words: new Set(text.split(/\W+/)) };
  }),
);

export const codeOf = (hook: Hook, setup: Setup): HookCode => codeIn(setup)(hook);

/** The command line and the scripts that it names. */
export const namedPartsOf = ({ hook, parts }: HookCode): Script[] =>
  parts.filter((part) => !part.path || hook.scripts.some((script) => script.path === part.path));

/** Those, and the helpers that they name in turn. Others may only lie in a folder that a script lists. */
export function nearTextOf(code: HookCode): string {
  const named = namedPartsOf(code);
  const isNamed = (part: Script): boolean => named.some(({ text }) => text.includes(path.parse(part.path).name));
  return code.parts.flatMap((part) => (named.includes(part) || isNamed(part) ? part.text : [])).join('\n');
}
