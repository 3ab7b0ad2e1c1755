import { serve } from '../../support/threads.js';
import { readTranscripts } from './read.js';
import type { TranscriptJob, TranscriptPart } from './types.js';

void serve<TranscriptJob, TranscriptPart>((job, send) => {
  const { calls, ...summary } = readTranscripts(job, (found) => send({ found }));
  send({ summary, counts: calls.map(({ count }) => count), lastSeen: calls.map(({ lastSeen }) => lastSeen) });
});
