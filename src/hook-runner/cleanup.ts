import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { attempt } from '../support/files.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const actions = new Set<() => void>();

function runActions(): void {
  for (const action of [...actions].reverse()) action();
  actions.clear();
  listen('off');
}

function onSignal(signal: NodeJS.Signals): void {
  runActions();
  // Listening turned off the signal's default effect. A program with its own listener decides for itself.
  if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
}

function listen(method: 'on' | 'off'): void {
  process[method]('exit', runActions);
  for (const signal of SIGNALS) process[method](signal, onSignal);
}

/**
 * Runs `action` if this process ends or is interrupted, latest first. The result withdraws it. Do that soon:
 * until then, Ctrl-C has to wait for whatever this process is computing.
 */
export function onProcessEnd(action: () => void): () => void {
  if (actions.size === 0) listen('on');
  actions.add(action);
  return () => {
    if (actions.delete(action) && actions.size === 0) listen('off');
  };
}

export async function withTemporaryFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'cc-upgrade-check-')));
  const remove = (): void => attempt(() => fs.rmSync(folder, { recursive: true, force: true }));
  const withdraw = onProcessEnd(remove);
  try {
    return await use(folder);
  } finally {
    remove();
    withdraw();
  }
}
