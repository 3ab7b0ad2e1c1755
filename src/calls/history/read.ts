import fs from 'node:fs';
import path from 'node:path';
import { InputError } from '../../support/errors.js';
import { readEntries } from './lines.js';
import { SessionReader } from './session.js';
import { Tally } from './tally.js';
import type { CountedCall, History, ReadingJob } from './types.js';

/** The calls are in the order in which they were found, and `onFound` gets each file's new ones. */
export function readTranscripts(
  { transcripts, checkouts, options }: ReadingJob,
  onFound?: (calls: CountedCall[]) => void,
): History {
  const tally = new Tally(options);
  const surroundings = {
    setup: options.setup,
    checkouts,
    tally,
    sessions: new Map(),
    wantsRefusals: options.refusals ?? true,
  };
  const named = new Set(options.paths?.map((file) => path.resolve(file)));
  let files = 0;
  let skippedLines = 0;
  for (const file of transcripts) {
    const known = tally.calls.length;
    try {
      const reader = new SessionReader(file, fs.statSync(file.path).mtime.toISOString(), surroundings);
      const { whole, skipped } = readEntries(file.path, reader);
      if (!reader.hasBegun && whole + skipped > 0 && named.has(file.path))
        throw new Error('is not a transcript or a stream-json log (UTF-8, one JSON object a line)');
      if (reader.hasBegun && !reader.done) files++;
      if (!reader.done) skippedLines += skipped;
    } catch (error) {
      // One bad file among those that were found must not stop the run. It counts as a skipped line.
      const { code, message } = error as NodeJS.ErrnoException;
      if (named.has(file.path)) throw new InputError(`${file.path}: ${code ? `cannot be read (${code})` : message}`);
      skippedLines++;
    }
    onFound?.(tally.calls.slice(known));
  }
  if (files === 0 && skippedLines > 0 && named.size > 0)
    throw new InputError(`${options.paths?.join(', ')}: holds no transcript or stream-json log that can be read`);
  return { ...tally.result, files, skippedLines };
}
