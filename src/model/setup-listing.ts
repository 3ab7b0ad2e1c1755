import type { Mode, Surface } from './call.js';
import type { SourceRef } from './report.js';
import type { RuleList, Scope } from './source.js';

export interface ListedDrop {
  readonly extent: 'entry' | 'file';
  readonly reason: string;
  readonly source: SourceRef;
  readonly change?: string;
  readonly lost: readonly SourceRef[];
}

export interface SetupListing {
  readonly schemaVersion: 1;
  readonly release: string;
  readonly surface: Surface;
  readonly filter?: string;
  readonly mode: Mode;
  readonly modeSource?: SourceRef;
  /** Set when the release refuses to start. */
  readonly refusal?: ListedDrop;
  readonly files: readonly { readonly scope: Scope; readonly file: string }[];
  /** Deny, then ask, then allow; in each, the highest scope first. */
  readonly rules: readonly (SourceRef & { readonly list: RuleList; readonly rule: string })[];
  /** `owner` is the skill or agent that must be active. */
  readonly hooks: readonly (SourceRef & { readonly event: string; readonly owner?: string })[];
  readonly directories: readonly SourceRef[];
  readonly dropped: readonly ListedDrop[];
  readonly warnings: readonly string[];
}
