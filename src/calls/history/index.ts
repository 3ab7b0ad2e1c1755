import fs from 'node:fs';
import {
  type CountedCall,
  type History,
  type HistoryOptions,
  hasTranscripts,
  latestFirst,
  type TranscriptFile,
  type TranscriptJob,
  type TranscriptPart,
  transcriptsFolder,
} from './types.js';

export type { History, HistoryOptions, Refusal, SearchedPlace } from './types.js';

export const NO_HISTORY: History = {
  calls: [],
  total: 0,
  files: 0,
  skippedLines: 0,
  searched: [],
  malformed: 0,
  tooOld: 0,
  versions: [],
  refusals: [],
};

/** Less is read sooner than a thread starts. */
export const WORTH_A_THREAD = 16 * 1024 * 1024;

const sizeOf = ({ path }: TranscriptFile): number => fs.statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** Gives the history once it is read. Meanwhile `onFound` may get calls, whose figures are not final yet. */
export type PendingHistory = (onFound?: (calls: readonly CountedCall[]) => void) => Promise<History>;

function mostFrequentFirst(history: History): History {
  history.calls.sort((a, b) => b.count - a.count || latestFirst(a.lastSeen, b.lastSeen));
  return history;
}

async function collect(parts: AsyncIterable<TranscriptPart>, onFound: Parameters<PendingHistory>[0]): Promise<History> {
  const calls: CountedCall[] = [];
  let history = NO_HISTORY;
  for await (const part of parts)
    if ('found' in part) {
      for (const call of part.found) calls.push(call);
      onFound?.(part.found);
    } else {
      calls.forEach((call, i) => {
        call.count = part.counts[i] as number;
        call.lastSeen = part.lastSeen[i] as string;
      });
      history = { ...part.summary, calls };
    }
  return mostFrequentFirst(history);
}

/** A short history is read at once. A long one is read in another thread, while the caller works on. */
export async function startReading(options: HistoryOptions): Promise<PendingHistory> {
  const own = transcriptsFolder(options.setup);
  if (!hasTranscripts(options))
    return async () => ({ ...NO_HISTORY, searched: [{ path: own, given: false, files: 0, calls: 0 }] });
  const { findTranscripts, readTranscripts } = await import('./read.js');
  const job: TranscriptJob = { ...findTranscripts(options), options };
  if (job.sources.flatMap(({ files }) => files).reduce((bytes, file) => bytes + sizeOf(file), 0) >= WORTH_A_THREAD) {
    const parts = (await import('../../support/threads.js')).inThread<TranscriptPart>('#history-thread', job);
    return (onFound) => collect(parts, onFound);
  }
  const history = readTranscripts(job);
  return async () => mostFrequentFirst(history);
}

/** The calls that were really made in a project. Transcripts are only read. */
export const readHistory = async (options: HistoryOptions): Promise<History> => (await startReading(options))();
