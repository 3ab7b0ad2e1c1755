import { remembering } from '../../setup/reading.js';
import { diskFiles } from '../../support/files.js';
import { serve } from '../../support/threads.js';
import { PassedOn, type Queue, type Result, workThrough } from './fleet-queue.js';

// Only the main thread hears of Ctrl-C, and so only it can make sure that no hook outlives the run.
const createRunner = (): Promise<never> => Promise.reject(new PassedOn());

void serve<Queue, Result>((queue, send) => workThrough(queue, { files: remembering(diskFiles), createRunner }, send));
