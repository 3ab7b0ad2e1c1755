import fs from 'node:fs';
import { InputError } from '../../support/errors.js';
import path from '../../support/paths.js';
import { readEntries } from './lines.js';
import { SessionReader, type Surroundings } from './session.js';
import { Tally } from './tally.js';
import type { CountedCall, History, TranscriptFile, TranscriptJob } from './types.js';

export { findTranscripts } from './find.js';

interface FileCounts {
  /** 1 for a transcript or log of this project. */
  readonly files: number;
  readonly calls: number;
  readonly skippedLines: number;
}

const sumOf = (counts: readonly FileCounts[], field: keyof FileCounts): number =>
  counts.reduce((sum, count) => sum + count[field], 0);

function readFile(file: TranscriptFile, isNamed: boolean, surroundings: Surroundings): FileCounts {
  try {
    const reader = new SessionReader(file, fs.statSync(file.path).mtime.toISOString(), surroundings);
    const { whole, skipped } = readEntries(file.path, reader);
    if (!reader.hasBegun && whole + skipped > 0 && isNamed)
      throw new Error('is not a transcript or a stream-json log (UTF-8, one JSON object a line)');
    if (reader.done) return { files: 0, calls: 0, skippedLines: 0 };
    return { files: Number(reader.hasBegun), calls: reader.callCount, skippedLines: skipped };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (isNamed) throw new InputError(`${file.path}: ${code ? `cannot be read (${code})` : message}`);
    // One bad file among those that were found must not stop the run. It counts as a skipped line.
    return { files: 0, calls: 0, skippedLines: 1 };
  }
}

/** The calls are in the order in which they were found, and `onFound` gets each file's new ones. */
export function readTranscripts(
  { sources, checkouts, options }: TranscriptJob,
  onFound?: (calls: CountedCall[]) => void,
): History {
  const tally = new Tally(options);
  const { setup, paths, refusals: wantsRefusals = true } = options;
  const surroundings = { setup, checkouts, tally, sessions: new Map(), wantsRefusals };
  const named = new Set(paths?.map((file) => path.resolve(file)));
  const countsByFile = new Map<string, FileCounts>();
  const readOnce = (file: TranscriptFile): FileCounts => {
    const known = tally.calls.length;
    const counts = countsByFile.get(file.path) ?? readFile(file, named.has(file.path), surroundings);
    countsByFile.set(file.path, counts);
    onFound?.(tally.calls.slice(known));
    return counts;
  };
  const searched = sources.map((source) => {
    const counts = source.files.map(readOnce);
    return { ...source, files: sumOf(counts, 'files'), calls: sumOf(counts, 'calls') };
  });
  const files = sumOf([...countsByFile.values()], 'files');
  const skippedLines = sumOf([...countsByFile.values()], 'skippedLines');
  if (files === 0 && skippedLines > 0 && named.size > 0)
    throw new InputError(`${paths?.join(', ')}: holds no transcript or stream-json log that can be read`);
  return { ...tally.result, files, skippedLines, searched };
}
