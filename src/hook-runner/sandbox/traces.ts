import fs from 'node:fs';
import { attempt } from '../../support/files.js';
import type { View } from '../view/view.js';

/** Counters that the kernel keeps of a sandbox, read from outside it. Undefined where they cannot be read. */
export interface Traces {
  /** Moves when a file is made or changed. */
  readonly files?: string;
  /** Moves when a packet is sent, or fails to be. */
  readonly network?: string;
}

/** One folder on each of a sandbox's writable file systems. */
export const writableFolders = (view: View): string[] => [
  '/',
  '/dev',
  ...view.mounts.flatMap(({ kind, path }) =>
    kind === 'discard-writes' || (kind === 'empty-folder' && view.showsAround(path)) ? path : [],
  ),
];

export function tracesOf(pid: number, folders: readonly string[]): Traces {
  const freeInodes = (folder: string): number => fs.statfsSync(`/proc/${pid}/root${folder}`).ffree;
  return {
    files: attempt(() => folders.map(freeInodes).join()),
    network: attempt(() => fs.readFileSync(`/proc/${pid}/net/snmp`, 'latin1')),
  };
}
