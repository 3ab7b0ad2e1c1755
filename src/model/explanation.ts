// The value that `explain` returns. Like a report, it is plain data with secrets masked.
import type { Mode, Surface } from './call.js';
import type { AssumedAnswer, HookAnswer, Outcome, Step } from './decision.js';
import type { Finding, ReportedCall, ReportedNote, SourceRef } from './report.js';

export interface ExplainedHook {
  readonly hook: SourceRef;
  readonly answer: HookAnswer | 'unknown';
  readonly reason?: string;
  /** The call after the hook's `updatedInput`. */
  readonly rewritesTo?: string;
}

/** What a release shows of a decision. */
export interface Seen {
  /** What happens in front of the user, or the program that drives the session. */
  readonly user: string;
  /** The start of the tool result that the model gets for a refusal, where its wording is known. */
  readonly model?: string;
  /** For a refusal on `print` and `sdk`: whether the stream has a `permission_denied` message. */
  readonly permissionDeniedMessage?: boolean;
  /** For a refusal on `print` and `sdk`: whether `permission_denials` lists it. */
  readonly inPermissionDenials?: boolean;
}

/** How one release decides a call. */
export interface ExplainedDecision {
  readonly release: string;
  readonly mode?: Mode;
  readonly outcome: Outcome;
  readonly hooks: readonly ExplainedHook[];
  /** The rules that match the call or a command in it, each taken alone. */
  readonly rules: readonly SourceRef[];
  readonly decidedAt?: Step;
  readonly by?: SourceRef;
  readonly reason?: string;
  readonly seen?: Seen;
}

export interface ExplainedChange
  extends Pick<Finding, 'cause' | 'release' | 'withdrawn' | 'announced' | 'title' | 'explanation' | 'remedy'> {
  /** The release in the range from which this change no longer moves the call. */
  readonly revertedIn?: string;
  /** Set when it moves nothing at first, and keeps the outcome once an earlier change is reverted. */
  readonly takesOver?: true;
}

/** A reason for an outcome that has nothing to do with the upgrade. */
export interface Diagnosis {
  readonly id: string;
  readonly source?: SourceRef;
  readonly cause: string;
  readonly fix: string;
}

/** How the call ends if a hook that was not run gives an answer. */
export interface Possibility {
  readonly hook: SourceRef;
  readonly answer: AssumedAnswer;
  readonly before: string;
  readonly after: string;
}

export interface ExplainedCall extends ReportedCall {
  readonly surface: Surface;
  /** `unknown` when a hook's answer or a release newer than the data leaves it open. */
  readonly verdict: 'changed' | 'same' | 'unknown';
  /** For a call from history: the refusal that the transcript shows. */
  readonly refused?: { readonly at?: string; readonly release?: string; readonly message: string };
  /** Set when sessions start in another mode on `to`, and the call was compared in the old one: how it ends in the new. */
  readonly inStartMode?: { readonly mode: Mode; readonly outcome: Outcome };
  /** One for each cause in the timeline, oldest first. */
  readonly changes: readonly ExplainedChange[];
  readonly before: ExplainedDecision;
  readonly after: ExplainedDecision;
  readonly possibilities: readonly Possibility[];
  readonly diagnoses: readonly Diagnosis[];
  /** The sources of rules that cannot be read from here. Empty when a rule or hook in a file accounts for the call. */
  readonly unseen: readonly string[];
}

/** One thing about a hook or a setting that is not the same on every release in the range. */
export interface ExplainedTrack {
  readonly text: string;
  /** On `from` and on `to`. */
  readonly before: string;
  readonly after: string;
  /** Oldest first. */
  readonly timeline: readonly { readonly since: string; readonly state: string }[];
  readonly changes: readonly ExplainedChange[];
}

/** A hook, or a setting in one file. */
export interface ExplainedSource {
  readonly text: string;
  /** Absent for a key that no file sets. */
  readonly source?: SourceRef;
  /** `same` speaks only of what was `compared`. */
  readonly verdict: 'changed' | 'same' | 'unknown';
  readonly compared: string;
  readonly notCompared?: string;
  readonly incomplete: readonly string[];
  readonly tracks: readonly ExplainedTrack[];
  /** What else a check finds on its account. */
  readonly findings: readonly Finding[];
  /** Announced changes that name it, and are not modelled. */
  readonly notes: readonly ReportedNote[];
  readonly diagnoses: readonly Diagnosis[];
}

export interface Explanation {
  readonly schemaVersion: 1;
  readonly from: string;
  readonly to: string;
  /** Where each release came from, in words that follow "2.1.200 is". Absent for one that was given by number. */
  readonly origins: { readonly from?: string; readonly to?: string };
  readonly project: string;
  /** The settings files that were read. */
  readonly files: readonly string[];
  readonly calls: readonly ExplainedCall[];
  readonly sources: readonly ExplainedSource[];
  readonly warnings: readonly string[];
}
