import type { HookLaunch, HookResult } from '../engine/types.js';
import type { HookMode } from '../model/hook-mode.js';

/**
 * A hook's result, or why it has none. `noAnswer` says why a result that was seen here, such as exit 127 or a time-out,
 * is not what the hook's author meant it to answer, and may differ on the user's machine.
 */
export type HookOutcome =
  (HookResult & { readonly noAnswer?: string }) | { readonly kind: 'unknown'; readonly reason: string };

export interface HookRunnerOptions {
  /** More folders for contained hooks to read, as absolute paths. They come from a flag, never from a settings file. */
  readonly folders?: readonly string[];
}

export interface HookRunner {
  /** What it really does: `assume` when `contain` was asked for and this machine has no sandbox. */
  readonly mode: HookMode;
  /** Why `mode` is not the one asked for, and how to get that one. */
  readonly fallback?: string;
  /** Never rejects. It limits its own concurrency, and starts launches in the order given. */
  run(launch: HookLaunch): Promise<HookOutcome>;
  /** Ends whatever still runs and removes what it made. */
  close(): Promise<void>;
}

/** One way of starting hooks. The runner adds the queue. */
export interface Executor {
  execute(launch: HookLaunch, argv: readonly string[]): Promise<HookOutcome>;
  close(): Promise<void>;
}
