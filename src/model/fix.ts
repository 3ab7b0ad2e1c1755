import type { Kind, SourceRef } from './report.js';

/** An edit to one file that might undo a finding. */
export interface Candidate {
  /** Begins its id. */
  readonly action: string;
  readonly summary: string;
  readonly file: string;
  readonly edits: readonly JsonEdit[];
  /** Set when it is the user's decision even if no call that was tried gets through. */
  readonly caution?: string;
}

/** What an edit does to one call, hook or setting on one release. */
export interface Effect {
  readonly text: string;
  /** Set for what is not a call: a hook's start, a setting, the start mode. */
  readonly isState?: true;
  readonly release: string;
  /** Without the edit, and with it. */
  readonly before: string;
  readonly after: string;
}

export interface Proposal {
  readonly id: string;
  readonly summary: string;
  readonly file: string;
  /** True when it loosens something or is otherwise the user's decision: it is applied only when taken by id. */
  readonly choice: boolean;
  readonly applied: boolean;
  readonly caution?: string;
  /** The ids of the findings that it answers. */
  readonly findings: readonly string[];
  /** Calls that end on `to` as they did on `from` again. */
  readonly restores: readonly Effect[];
  /** Every other difference that it makes, on either release. */
  readonly alsoChanges: readonly Effect[];
  /** Of both, the calls that meet less resistance than without it. */
  readonly letsThrough: readonly Effect[];
}

/** What to do about a finding that no proposal undoes in full. */
export interface Advice {
  readonly finding: string;
  readonly kind: Kind;
  readonly release: string;
  readonly title: string;
  readonly source?: SourceRef;
  readonly remedy: string;
}

export interface FixPlan {
  readonly schemaVersion: 1;
  readonly from: string;
  readonly to: string;
  /** Of the applied proposals together. Empty when there are none. */
  readonly diff: string;
  /** True when the diff no longer applies, as a secret or a CI runner's command in it is masked. `patches` are whole. */
  readonly masked: boolean;
  readonly patches: readonly FilePatch[];
  readonly proposals: readonly Proposal[];
  /** What the applied proposals do together. */
  readonly restores: readonly Effect[];
  readonly alsoChanges: readonly Effect[];
  readonly advice: readonly Advice[];
  readonly incomplete: readonly string[];
}

export interface FilePatch {
  readonly file: string;
  /** Undefined for a new file. */
  readonly before?: string;
  readonly after: string;
}

export type JsonPath = readonly (string | number)[];

export type JsonEdit =
  | { readonly op: 'set' | 'append'; readonly path: JsonPath; readonly value: string | boolean }
  | { readonly op: 'remove'; readonly path: JsonPath };
