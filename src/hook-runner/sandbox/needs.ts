// What a hook's text says that it relies on. A hook that misses a file or a variable often does so without a word.
import path from 'node:path';
import { hookText } from '../../setup/hook-scripts.js';
import type { Hook } from '../../setup/types.js';
import { diskFiles } from '../../support/files.js';
import { withoutComments } from '../programs.js';
import { isCredentialName } from '../view/credentials.js';
import { homePathsIn } from '../view/scripts.js';

export interface Needs {
  /** False for a hook that only watches, as a logger does. */
  readonly canDecide: boolean;
  readonly files: readonly string[];
  readonly variables: readonly string[];
  /** It writes to a file and catches errors, so a write that fails may end it before it decides. */
  readonly hidesFailedWrites: boolean;
}

const DECIDES = /[dD]ecision|\bexit\W{0,2}2\b|\breturn 2\b/;
/** Code that the hook's text does not hold, and that may decide. */
const LOADS_OWN_CODE = /^[ \t]*(?:source|\.) +\S|\bsys\.path\b|(?:from|require\(|import\() *['"]\.|^from \./m;
const BEFORE_A_READ =
  /(?:\b(?:source|cat|jq|grep|open|expanduser|exec|bash|sh|python3?|node)\b[^\n|;)]*|(?:^|\s)(?:\.|-[efrsx]|<) +|= ?)["'(]*(?:\w+\.)?$/;
/** A folder that a hook names is there in the sandbox, but empty. For these, that will not do. */
const LIBRARY = /\/lib\/?$/;
const LOG_NAME = /log|audit|history|cache|\.jsonl$/i;
const VARIABLE_READ = /(?<!\\)\$\{?(\w+)|\b(?:environ(?:\.get)?|getenv|env(?:\.get)?|ENV)(?:\.|[[({]["']?)(\w+)/g;
/** `A=${A:-default}` still reads the variable. */
const VARIABLE_SET = /\b\w+(?==(?!"?\$\{?\w+:?-))/g;
const WRITES = /\b(?:mkdir|makedirs|write_text|(?:write|append)File)|\bopen\([^\n]*['"][wa]b?['"]|>>/;
const CATCHES_ERRORS = /\b(?:except|catch|rescue)\b|\btrap .*\b(?:ERR|EXIT)\b|\|\| *exit 0/;

/** The files beside a hook's scripts that its text names. Not `.env`, which a guard names to protect it. */
const namedNeighbours = ({ scripts }: Hook, text: string): string[] =>
  scripts.flatMap((script) =>
    diskFiles
      .list(path.dirname(script.path))
      .filter((name) => name.indexOf('.') > 0 && text.includes(name) && !LOG_NAME.test(name))
      .map((name) => path.join(path.dirname(script.path), name)),
  );

const codeIn = (folder: string): string[] =>
  diskFiles.list(folder).flatMap((name) => (isCredentialName(name) ? [] : path.join(folder, name)));

export function needsOf(hook: Hook, home: string): Needs {
  const text = withoutComments(hookText(hook));
  const assigned = new Set(text.match(VARIABLE_SET));
  const variables = [...text.matchAll(VARIABLE_READ)].map((match) => match[1] ?? match[2] ?? '');
  const inHome = homePathsIn(text, home);
  const libraries = inHome.map((found) => found.path).filter((folder) => LIBRARY.test(folder));
  const readInHome = inHome.filter(
    (found) => BEFORE_A_READ.test(found.before) && !LOG_NAME.test(found.path.slice(home.length)),
  );
  return {
    canDecide: DECIDES.test(text) || LOADS_OWN_CODE.test(text) || hook.scripts.some((script) => !script.text),
    files: [
      ...[...hook.scripts, ...readInHome].map((found) => found.path),
      ...namedNeighbours(hook, text),
      ...libraries.flatMap(codeIn),
    ],
    variables: [...new Set(variables)].filter((name) => !assigned.has(name)),
    hidesFailedWrites: WRITES.test(text) && CATCHES_ERRORS.test(text),
  };
}
