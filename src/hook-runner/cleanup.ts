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

/** Runs `action` if this process ends or is interrupted, latest first. The result withdraws it. */
export function onProcessEnd(action: () => void): () => void {
  if (actions.size === 0) listen('on');
  actions.add(action);
  return () => {
    if (actions.delete(action) && actions.size === 0) listen('off');
  };
}
