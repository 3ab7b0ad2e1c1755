import fs from 'node:fs';
import { isObject } from '../../setup/tree.js';
import type { Entry } from './types.js';

export const MAX_LINE_BYTES = 64 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 10;
const [OPEN, CLOSE] = Buffer.from('{}');

/**
 * Most of a transcript is tool output. Only a line with one of these can hold a call, a mode or a refusal. Node
 * searches fastest for text under eight bytes that starts with a rare character.
 */
const OF_CALLS = ['_use"', 'Mode"'].map((text) => Buffer.from(text));
const WITH_REFUSALS = [...OF_CALLS, ...['ror":t', ' true', 'ials":'].map((text) => Buffer.from(text))];

export interface EntryReader {
  /** While this is set, every line is parsed. */
  readonly wantsAll: boolean;
  readonly wantsRefusals: boolean;
  /** Once this is set, the rest of the file is left unread. */
  readonly done: boolean;
  read(entry: Entry): void;
}

export interface LineCounts {
  whole: number;
  skipped: number;
}

function parseInto(reader: EntryReader, text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    if (isObject(value)) reader.read(value);
    else if (Array.isArray(value)) for (const entry of value.filter(isObject)) reader.read(entry);
    return true;
  } catch (error) {
    // A RangeError is nesting past the limit.
    if (error instanceof SyntaxError || error instanceof RangeError) return false;
    throw error;
  }
}

function readLines(bytes: Buffer, reader: EntryReader, counts: LineCounts): void {
  const find = (what: Buffer | number, from: number): number => {
    const at = bytes.indexOf(what, from);
    return at < 0 ? bytes.length : at;
  };
  const markers = reader.wantsRefusals ? WITH_REFUSALS : OF_CALLS;
  const nextOf = markers.map((marker) => find(marker, 0));
  for (let start = 0, end = 0; start < bytes.length && !reader.done; start = end + 1) {
    end = find(NEWLINE, start);
    let marked = reader.wantsAll;
    for (let i = 0; i < markers.length; i++) {
      if ((nextOf[i] as number) >= end) continue;
      nextOf[i] = find(markers[i] as Buffer, end);
      marked = true;
    }
    if (!marked && bytes[start] === OPEN && bytes[end - 1] === CLOSE) continue;
    // trim() takes a byte order mark too.
    const text = bytes.toString('utf8', start, end).trim();
    if (text) counts[parseInto(reader, text) ? 'whole' : 'skipped']++;
  }
}

/** `--output-format json --verbose` and the GitHub action write one array, which may span lines. */
const isArray = (bytes: Buffer): boolean => /^\s*\[\s*\{/.test(bytes.toString('utf8', 0, 100));

let sharedBuffer: Buffer | undefined;

/** Hands the lines of a file, or pipe, that may matter to `reader`, holding little of it in memory. */
export function readEntries(file: string, reader: EntryReader, chunkBytes = CHUNK_BYTES): LineCounts {
  const counts = { whole: 0, skipped: 0 };
  const descriptor = fs.openSync(file, 'r');
  sharedBuffer ??= Buffer.allocUnsafe(CHUNK_BYTES);
  let buffer = sharedBuffer.subarray(0, chunkBytes);
  let held = 0;
  let inArray: boolean | undefined;
  try {
    while (!reader.done) {
      if (held > MAX_LINE_BYTES) throw new Error(`has a line or array over the limit of ${MAX_LINE_BYTES >> 20} MiB`);
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(held * 2, MAX_LINE_BYTES + 1));
      const size = fs.readSync(descriptor, buffer, held, buffer.length - held, null);
      const bytes = buffer.subarray(0, held + size);
      inArray ??= isArray(bytes);
      if (size === 0) {
        if (inArray && parseInto(reader, bytes.toString().trim())) counts.whole++;
        else readLines(bytes, reader, counts);
        break;
      }
      const lastBreak = inArray ? -1 : bytes.subarray(held).lastIndexOf(NEWLINE);
      const complete = lastBreak < 0 ? 0 : held + lastBreak + 1;
      readLines(bytes.subarray(0, complete), reader, counts);
      held = bytes.length - complete;
      if (complete > 0) bytes.copy(buffer, 0, complete);
    }
  } finally {
    fs.closeSync(descriptor);
  }
  return counts;
}
