import fs from 'node:fs';
import { findTranscripts } from './find.js';
import { checkoutsOf } from './project.js';
import type { History, HistoryOptions, ReadingJob, TranscriptFile } from './types.js';

export type { History, HistoryOptions, Refusal } from './types.js';

const NO_HISTORY: History = { calls: [], total: 0, files: 0, skippedLines: 0, versions: [], refusals: [] };

/** Less is read sooner than a thread starts. */
const WORTH_A_THREAD = 16 * 1024 * 1024;

const sizeOf = ({ path }: TranscriptFile): number => fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** As `readHistory`, but a long one is read in another thread while the caller works on. */
export async function startReading(options: HistoryOptions): Promise<{ readonly history: History | Promise<History> }> {
  const checkouts = checkoutsOf(options.setup);
  const job: ReadingJob = { transcripts: findTranscripts(options, checkouts), checkouts, options };
  if (job.transcripts.length === 0) return { history: NO_HISTORY };
  if (job.transcripts.reduce((bytes, file) => bytes + sizeOf(file), 0) < WORTH_A_THREAD)
    return { history: (await import('./read.js')).readTranscripts(job) };
  return { history: (await import('../../threads.js')).inThread('#history-thread', job) };
}

/** The calls that were really made in a project. Transcripts are only read. */
export const readHistory = async (options: HistoryOptions): Promise<History> => (await startReading(options)).history;
