// Looks into a transcript without replaying it. A file that cannot be read has no entries.

import fs from 'node:fs';
import { isObject } from '../../setup/tree.js';
import { attempt } from '../../support/files.js';
import { readEntries } from './lines.js';
import type { Entry } from './types.js';

const HEAD_BYTES = 8 * 1024;
const TAIL_BYTES = 32 * 1024;

type Test = (entry: Entry) => unknown;

/** Hands each entry to `visit`, until that returns true. */
export function visitEntries(file: string, visit: (entry: Entry) => boolean): void {
  const reader = {
    wantsAll: true,
    wantsRefusals: false,
    done: false,
    read(entry: Entry): void {
      reader.done ||= visit(entry);
    },
  };
  attempt(() => readEntries(file, reader, HEAD_BYTES));
}

export function firstEntry(file: string, test: Test): Entry | undefined {
  let found: Entry | undefined;
  visitEntries(file, (entry) => {
    if (test(entry)) found = entry;
    return found !== undefined;
  });
  return found;
}

function tailOf(file: string): string {
  const descriptor = fs.openSync(file, 'r');
  try {
    const tail = Buffer.allocUnsafe(TAIL_BYTES);
    const start = Math.max(0, fs.fstatSync(descriptor).size - TAIL_BYTES);
    return tail.toString('utf8', 0, fs.readSync(descriptor, tail, 0, TAIL_BYTES, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Undefined when there is none near the end. */
export function lastEntry(file: string, test: Test): Entry | undefined {
  for (const line of (attempt(() => tailOf(file)) ?? '').split('\n').reverse()) {
    const entry: unknown = line && attempt(() => JSON.parse(line));
    if (isObject(entry) && test(entry)) return entry;
  }
  return undefined;
}
