import { setTimeout as sleep } from 'node:timers/promises';
import type { ModelRequest } from './model.js';

export interface Prompt {
  readonly kind: 'prompt';
  readonly reason?: string;
  /** False once a hook has answered it. */
  isOpen(): boolean;
  /** With `any`, gives whichever answer lets the turn go on. */
  answer(wish: 'approve' | 'any'): void;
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

  /** The next event, or undefined once the clock passes `deadline`. */
  async next(deadline: number): Promise<SessionEvent | undefined> {
    if (this.waiting.length === 0)
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, deadline - Date.now());
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    return Date.now() > deadline ? undefined : this.waiting.shift();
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
