import { InputError } from '../support/errors.js';
import type { Files } from '../support/files.js';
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

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

/** A view that asks the disk about each path once, for all the projects of one run. */
export const remembering = ({ read, list, kind, linkTarget }: Files): Files => ({
  read: cached(read),
  list: cached(list),
  kind: cached(kind),
  linkTarget: cached(linkTarget),
});
