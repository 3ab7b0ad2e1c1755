import { on } from 'node:events';
import { createRequire } from 'node:module';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { InputError } from './errors.js';

/** An error's class does not survive the way between threads. */
type Message<Part> = { readonly part: Part } | { readonly inputError: string } | { readonly done: true };

async function* partsOf<Part>(messages: AsyncIterable<Message<Part>[]>): AsyncIterable<Part> {
  for await (const [message] of messages) {
    if (!message || 'done' in message) return;
    if ('inputError' in message) throw new InputError(message.inputError);
    yield message.part;
  }
}

/** Starts a program that calls `serve` in a thread of its own. What it sends is kept until the caller takes it. */
export function inThread<Part>(program: '#history-thread' | '#fleet-thread', job: unknown): AsyncIterable<Part> {
  // The host's own flags, such as --input-type, need not suit a thread.
  const worker = new Worker(createRequire(import.meta.url).resolve(program), { workerData: job, execArgv: [] });
  return partsOf(on(worker, 'message'));
}

/** Does the job that this thread was started for. */
export async function serve<Job, Part>(work: (job: Job, send: (part: Part) => void) => unknown): Promise<void> {
  const post = (message: Message<Part>): void => parentPort?.postMessage(message);
  try {
    await work(workerData, (part) => post({ part }));
    post({ done: true });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    post({ inputError: error.message });
  }
}
