import { createRequire } from 'node:module';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError } from './errors.js';

/** An error's class does not survive the way between threads. */
type Reply<Result> = { readonly result: Result } | { readonly inputError: string };

/** Runs a program that calls `serve` in a thread of its own. The build makes one file for each. */
export function inThread<Result>(program: '#history-thread' | '#fleet-thread', job: unknown): Promise<Result> {
  // The host's own flags, such as --input-type, need not suit a thread.
  const worker = new Worker(createRequire(import.meta.url).resolve(program), { workerData: job, execArgv: [] });
  const reply = new Promise<Result>((resolve, reject) => {
    worker.once('message', (sent: Reply<Result>) =>
      'result' in sent ? resolve(sent.result) : reject(new InputError(sent.inputError)),
    );
    worker.once('error', reject).once('messageerror', reject);
  });
  // The caller works on, and hears of a failure when it awaits the reply.
  reply.catch(() => {});
  return reply;
}

/** Does the job that this thread was started for. */
export async function serve<Job, Result>(work: (job: Job) => Result | Promise<Result>): Promise<void> {
  try {
    parentPort?.postMessage({ result: await work(workerData) });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    parentPort?.postMessage({ inputError: error.message });
  }
}
