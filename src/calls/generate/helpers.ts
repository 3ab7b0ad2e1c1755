// The files that a hook's script hands its work to: modules, pattern lists, and the checks that a dispatcher runs.
import { readIfAble } from '../../setup/reading.js';
import type { Hook, Setup } from '../../setup/types.js';
import type { Files } from '../../support/files.js';
import path from '../../support/paths.js';
import { escapeRegex } from './regex.js';

export interface Script {
  readonly path: string;
  readonly text: string;
}

const MAX_HELPERS = 16;
const MAX_ENTRIES = 100;
const MAX_DEPTH = 2;
const MAX_CHARACTERS = 256 * 1024;

const MODULE = /\.(py|[cm]?[jt]s)$/;
const CODE = /\.(sh|bash|py|[cm]?[jt]s|rb|jq)$/;
const PATTERN_LIST = /\.(json|ya?ml|toml|txt|conf|list)$/;
const NO_HELPER = /^(\.|node_modules$|__pycache__$|__tests__$|tests?$|settings|package)|[._-]test\.|^test[_-]/;
const COMMENT_LINE = /^\s*(#|\/\/|\*).*$/gm;
const LISTS_A_FOLDER = /\/\*|\b(glob|listdir|iterdir|iter_modules|readdir(Sync)?|run-parts)\b/;

function filesBelow(folder: string, depth: number, files: Files): string[] {
  const names = files.list(folder).filter((name) => !NO_HELPER.test(name));
  return names.slice(0, MAX_ENTRIES).flatMap((name) => {
    const file = path.join(folder, name);
    if (CODE.test(name) || PATTERN_LIST.test(name)) return file;
    return depth > 0 && files.kind(file) === 'directory' ? filesBelow(file, depth - 1, files) : [];
  });
}

const hasWord = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(`(?<![\\w-])${escapeRegex(word)}(?![\\w-])`).test(text);

/** Tells whether a script names a file, imports it, or runs all that its folder holds. */
function usedBy(script: Script): (file: string) => boolean {
  const text = script.text.replace(COMMENT_LINE, '');
  const imports = text.match(/^.*\b(import|from|require)\b.*$/gm)?.join('\n') ?? '';
  const listsFolders = LISTS_A_FOLDER.test(text);
  return (file) => {
    const { dir, base, name } = path.parse(file);
    if (hasWord(text, base) || (MODULE.test(base) && hasWord(imports, name))) return true;
    return listsFolders && dir !== path.dirname(script.path) && hasWord(text, path.basename(dir));
  };
}

/** A hook's scripts, then their helpers from the same folder and below. A dispatcher may get a helper's name as an argument. */
export function scriptsAndHelpers(hook: Hook, { files, options }: Setup): Script[] {
  const scripts = hook.scripts.flatMap(({ path, text }) => (text ? { path, text } : []));
  const folders = new Set(scripts.map((script) => path.dirname(script.path)));
  const unread = new Set(
    [...folders].flatMap((folder) =>
      folder === options.project || folder === options.home ? [] : filesBelow(folder, MAX_DEPTH, files),
    ),
  );
  for (const script of scripts) unread.delete(script.path);
  const words = [hook.command, ...(hook.args ?? [])].join(' ').split(/[\s"']+/);
  const limit = scripts.length + MAX_HELPERS;
  // The loop goes on to the helpers that it adds.
  for (const script of scripts) {
    const isUsed = usedBy(script);
    for (const file of unread) {
      if (scripts.length === limit) return scripts;
      if (!isUsed(file) && !words.includes(path.parse(file).name)) continue;
      unread.delete(file);
      const text = readIfAble(file, files);
      if (text && text.length <= MAX_CHARACTERS) scripts.push({ path: file, text });
    }
  }
  return scripts;
}
