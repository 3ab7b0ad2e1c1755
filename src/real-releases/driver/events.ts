import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from './model.js';

export interface Prompt {
  readonly kind: 'prompt';
  readonly reason?: string;
  /** False once a hook has answered it. */
  isOpen(): boolean;
  /** With `any`, gives whichever answer lets the turn go on. */
  answer(wish: 'approve' | 'decline' | 'any'): void;
}

/** What the driver can see a release do. */
export type SessionEvent =
  | { readonly kind: 'request'; readonly request: ModelRequest }
  | Prompt
  | { readonly kind: 'idle'; readonly deferred?: string }
  | { readonly kind: 'failure'; readonly reason: string };

/** The release hung, crashed or did not start. */
export class SessionFailure extends Error {}

export type Emit = (event: SessionEvent) => void;

export class EventQueue {
  private readonly waiting: SessionEvent[] = [];
  private wake?: () => void;

  readonly emit: Emit = (event) => {
    this.waiting.push(event);
    this.wake?.();
  };

  get size(): number {
    return this.waiting.length;
  }

  shift(): SessionEvent | undefined {
    return this.waiting.shift();
  }

  /** Resolves once an event waits, or after `ms`. */
  async arrival(ms: number): Promise<void> {
    if (this.waiting.length > 0) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** The next event, or undefined once the clock passes `deadline`. */
  async next(deadline: number): Promise<SessionEvent | undefined> {
    await this.arrival(deadline - Date.now());
    return Date.now() > deadline ? undefined : this.shift();
  }
}

/** Polls until the condition holds, and says whether it did in time. */
export async function until(condition: () => boolean, limitMs: number): Promise<boolean> {
  const deadline = Date.now() + limitMs;
  while (!condition()) {
    if (Date.now() > deadline) return false;
    await sleep(20);
  }
  return true;
}
