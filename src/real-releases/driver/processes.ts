// The sandbox has its own process numbers, so /proc shows the driver, the release and what it started.
import fs from 'node:fs';

const processIds = (): number[] => fs.readdirSync('/proc').map(Number).filter(Boolean);

function stateOf(id: number): string | undefined {
  try {
    return /\) (\w) /.exec(fs.readFileSync(`/proc/${id}/stat`, 'utf8'))?.[1];
  } catch {
    return undefined; // It has ended since the listing.
  }
}

/** Gives a test for whether a process that starts after this moment, such as a hook, is still there. */
export function watchNewProcesses(): () => boolean {
  const before = new Set(processIds());
  return () => processIds().some((id) => !before.has(id) && (stateOf(id) ?? 'Z') !== 'Z');
}

/** Whether anything but the driver is using the processor or the disk, or waiting for its turn to. */
export const isAnyRunning = (): boolean =>
  processIds().some((id) => id !== process.pid && /[RD]/.test(stateOf(id) ?? ''));
