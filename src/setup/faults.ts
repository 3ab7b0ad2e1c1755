import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import type { Node, ParsedFile } from './tree.js';

/** Something in a file that at least one release does not load. It voids the file, unless it is skipped. */
export interface Fault {
  readonly at: Node;
  readonly reason: string;
  /** Absent when every release objects. */
  readonly applies?: (behaviour: Behaviour) => boolean;
  /** The change whose presence or absence makes it a fault. */
  readonly change?: ChangeId;
  /** Whether `at` is skipped alone: always, or while a change holds. */
  readonly skipped?: true | ChangeId;
  /** Set when the file cannot be parsed. */
  readonly isSyntax?: true;
}

export const syntaxFault = (tree: Node, { line, reason }: NonNullable<ParsedFile['error']>): Fault => ({
  at: { ...tree, origin: { ...tree.origin, line } },
  reason,
  isSyntax: true,
});

const limited = (fault: Fault, change: ChangeId, holds: boolean): Fault => ({
  ...fault,
  change: fault.change ?? change,
  applies: (behaviour) => (fault.applies?.(behaviour) ?? true) && behaviour.has(change) === holds,
});

/** A fault only on releases that have the change. */
export const faultSince = (change: ChangeId, fault: Fault): Fault => limited(fault, change, true);

/** A fault only on releases that lack the change. */
export const faultUntil = (change: ChangeId, fault: Fault): Fault => limited(fault, change, false);
