// The value that `supports` returns: the releases on which a setup works as on one of them.
import type { Example, ReleaseSpan, SourceRef } from './report.js';

/** Releases on which something of the setup does not work as on `to`, for one cause. */
export interface Shortfall extends ReleaseSpan {
  readonly cause: string;
  /** The change that makes the difference. */
  readonly title: string;
  readonly sources: readonly SourceRef[];
  /** `before` is on `to`. */
  readonly example: Example;
}

/** Something of the setup that works only from a release on. */
export interface Need extends Shortfall {
  readonly release: string;
}

export interface Support {
  readonly schemaVersion: 1;
  readonly project: string;
  /** The release that the others are held against. */
  readonly to: string;
  /** From this one on, every release but those in `avoid` works as `to` does. */
  readonly oldest: string;
  /** Newest first: the first is the reason for `oldest`. Empty when the oldest known release works. */
  readonly needs: readonly Need[];
  readonly avoid: readonly Shortfall[];
  /** The minimum that was promised, and whether it works. */
  readonly promised?: { readonly release: string; readonly holds: boolean };
  readonly incomplete: readonly string[];
  readonly caveats: readonly string[];
  readonly warnings: readonly string[];
}
