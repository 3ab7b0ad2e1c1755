import { InputError } from '../support/errors.js';
import type { Files } from '../support/files.js';
import { withoutBom } from '../support/files.js';
import { cached } from '../support/memo.js';

/** For files that a session does without: one that cannot be read is as good as missing. */
export function readIfAble(file: string, files: Files): string | undefined {
  try {
    return files.read(file);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A session may have rights that this run lacks, so what is closed to us must not pass for missing. */
export function requireAccess(path: string, files: Files): void {
  const code = files.denial?.(path);
  if (code) throw new InputError(`${path}: cannot be read (${code})`);
}

/** For files that may hold rules or hooks. Undefined when there is no such file. */
export function readSource(file: string, files: Files): string | undefined {
  const text = readIfAble(file, files);
  if (text === undefined) requireAccess(file, files);
  return text;
}

/** For folders that may hold rules or hooks. */
export function listSources(folder: string, files: Files): readonly string[] {
  const names = files.list(folder);
  if (names.length === 0) requireAccess(folder, files);
  return names;
}

/** A folder of settings may be missing, but nothing else may stand in its place. */
export function requireFolderOrNothing(folder: string, files: Files): void {
  const kind = files.kind(folder);
  if (kind === 'directory') return;
  if (kind) throw new InputError(`${folder}: not a folder`);
  requireAccess(folder, files);
  if (files.linkTarget(folder) !== undefined) throw new InputError(`${folder}: a link that leads to no folder`);
}

const MAX_REMEMBERED = 2000;

/** Parses a file again only when its text has changed: the projects of one run share the user's and managed files. */
export function parseOnce<T>(): (key: string, text: string, parse: () => T) => T {
  const known = new Map<string, { readonly text: string; readonly value: T }>();
  return (key, text, parse) => {
    const hit = known.get(key);
    if (hit?.text === text) return hit.value;
    if (known.size === MAX_REMEMBERED) known.clear();
    const value = parse();
    known.set(key, { text, value });
    return value;
  };
}

const parsedData = parseOnce<unknown>();

/** A JSON file that Claude Code or a plugin's author maintains. Undefined when it is missing or broken. */
export function readData(file: string, files: Files): unknown {
  const text = readIfAble(file, files);
  if (text === undefined) return undefined;
  return parsedData(file, text, () => {
    try {
      return JSON.parse(withoutBom(text));
    } catch {
      return undefined;
    }
  });
}

/** As `readData`, for a file that leads to rules or hooks. */
export function readSourceData(file: string, files: Files): unknown {
  const data = readData(file, files);
  if (data === undefined) requireAccess(file, files);
  return data;
}

/** A view that asks the disk about each path once, for all the projects of one run. */
export const remembering = ({ read, list, kind, linkTarget, denial }: Files): Files => ({
  read: cached(read),
  list: cached(list),
  kind: cached(kind),
  linkTarget: cached(linkTarget),
  denial: denial && cached(denial),
});
