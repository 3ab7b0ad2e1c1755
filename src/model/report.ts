// The one value that every format is rendered from. It is plain data, with secrets masked and no file contents.
import type { Mode, Surface, ToolInput, TurnEnd } from './call.js';
import type { AssumedAnswer, Outcome, Step } from './decision.js';
import type { HookMode } from './hook-mode.js';
import type { Scope } from './source.js';

/** Worst first. */
export const KINDS = [
  'guard-lost',
  'stops-working',
  'newly-blocked',
  'newly-prompts',
  'newly-active',
  'newly-allowed',
  'reporting-only',
  'unknown',
] as const;
export type Kind = (typeof KINDS)[number];

/** How much a finding matters, most first. `--strict` changes what counts, and leaves the level as it is. */
export const LEVELS = ['breaks', 'worth-knowing', 'rare'] as const;
export type Level = (typeof LEVELS)[number];

/** Why a finding counts or does not. */
export const STANDINGS = ['counts', 'conditional', 'accepted', 'minor', 'built-in', 'elsewhere'] as const;
export type Standing = (typeof STANDINGS)[number];

/** A rule, hook or setting of the user's. */
export interface SourceRef {
  readonly type: 'rule' | 'hook' | 'setting';
  /** Such as `deny Bash(git push *)`. */
  readonly text: string;
  readonly scope: Scope;
  /** Relative to the project when inside it, and from `~` inside the home folder. */
  readonly file: string;
  readonly line: number;
}

export interface ReportedStep {
  readonly since: string;
  readonly outcome: Outcome;
  readonly reported?: boolean;
  /** The changes that brought this step about. Absent on the first. */
  readonly causes?: readonly string[];
  readonly decidedAt?: Step;
  readonly by?: SourceRef;
  /** What decided, in a few words; for `unknown`, why it is. */
  readonly reason?: string;
  /** For `unknown`: the outcomes it could be. */
  readonly possible?: readonly Outcome[];
}

export interface ReportedCall {
  readonly tool: string;
  readonly input: ToolInput;
  readonly event?: TurnEnd;
  /** As `Tool(argument)`. */
  readonly text: string;
  readonly mode?: Mode;
  readonly surface?: Surface;
  readonly cwd?: string;
  readonly during?: 'compaction';
  readonly origin: 'generated' | 'given' | 'history';
  readonly count?: number;
  readonly lastSeen?: string;
  readonly changed: boolean;
  /** How it changed; for one that came and went, how it did meanwhile. */
  readonly kind?: Kind;
  /** Set when it ends alike on both releases, and otherwise on some between them. */
  readonly cameAndWent?: true;
  /** Oldest first. */
  readonly timeline: readonly ReportedStep[];
  /** From `verify`. */
  readonly observed?: Observed;
}

/** What the real releases did with a call. */
export interface Observed {
  readonly from: Outcome;
  readonly to: Outcome;
  /** For a `deny` on `print` and `sdk`: whether `permission_denials` lists it. */
  readonly reported?: { readonly from?: boolean; readonly to?: boolean };
  /** The release's own words; for `unknown`, why it is. */
  readonly reason?: { readonly from?: string; readonly to?: string };
  readonly changed: boolean;
  /** Whether both ended as predicted. Absent when the engine or a release left an outcome open. */
  readonly agrees?: boolean;
  /** With `--bisect`, oldest first. `after` is the last release seen to do otherwise. */
  readonly steps?: readonly { readonly since: string; readonly after: string; readonly outcome: Outcome }[];
}

/** A call that a release did not end as predicted. */
export interface Disagreement {
  readonly call: string;
  readonly release: string;
  readonly predicted: string;
  readonly observed: string;
  /** A file to attach to a bug report, and whether the release was seen to do the same with it. */
  readonly scenario?: string;
  readonly reproduces?: boolean;
}

/** Numbers of calls, unless said. */
export interface Verification {
  readonly asked: number;
  readonly skipped: number;
  readonly changed: number;
  readonly agreed: number;
  readonly unknown: number;
  readonly startMode?: { readonly from?: Mode; readonly to?: Mode };
  /** How many of the user's hooks each release was seen to start. */
  readonly hooksStarted?: { readonly from: number; readonly to: number };
  readonly disagreements: readonly Disagreement[];
}

export interface Example {
  /** Absent when what changed is not a call: the start mode, a hook, a file or a setting. */
  readonly call?: ReportedCall;
  readonly text: string;
  /** On `from` and on `to`. For a conditional finding, when its condition holds. */
  readonly before: string;
  readonly after: string;
}

export interface Condition {
  readonly hook: SourceRef;
  readonly answers: readonly AssumedAnswer[];
  /** Why its answer is unknown. */
  readonly reason: string;
}

/** The calls that changed for one cause, on account of one rule, hook or setting. */
export interface Finding {
  /** The same wherever the source is written in its file. */
  readonly id: string;
  /** The worst of `kinds`. */
  readonly kind: Kind;
  readonly kinds: readonly Kind[];
  readonly counts: boolean;
  readonly standing: Standing;
  readonly level: Level;
  readonly cause: string;
  /** The first release with the newer behaviour. */
  readonly release: string;
  /** True when the move takes the change away: it was reverted, or this is a downgrade. */
  readonly withdrawn: boolean;
  /** The release whose changelog entry announced it; null when none did. */
  readonly announced: string | null;
  readonly title: string;
  readonly explanation: string;
  readonly remedy: string;
  readonly source?: SourceRef;
  /** What decided on the other side of the change. */
  readonly related: readonly SourceRef[];
  readonly conditions?: readonly Condition[];
  readonly callCount: number;
  readonly examples: readonly Example[];
  /** How many of the user's real calls it would have met. */
  readonly history?: { readonly count: number; readonly lastSeen?: string };
  /** The share of calls in public transcripts that it would meet under this setup. */
  readonly typical?: { readonly rate: number; readonly estimated: boolean };
  /** Set when only spellings that real use does not produce show it. */
  readonly rareSpellings?: true;
  /** The release after `to` from which on its calls end as they did on `from`. */
  readonly undoneIn?: string;
}

export interface ReleaseSpan {
  readonly first: string;
  readonly last: string;
}

/** Releases between `from` and `to` with a break that came and went. */
export interface Detour extends ReleaseSpan {
  readonly kind: Kind;
  readonly cause: string;
  readonly title: string;
  readonly example: Example;
}

export interface Target {
  /** The newest release up to `to` on which nothing would count. */
  readonly safe: string;
  /** The worst of what counts on the next release. Absent when `to` is safe. */
  readonly heldBy?: Pick<Finding, 'cause' | 'release' | 'title'>;
  /** All the releases up to `to` on which something would count. */
  readonly unsafe: readonly ReleaseSpan[];
  readonly avoid: readonly Detour[];
}

/** A guard that works on neither release. */
export interface BrokenGuard {
  readonly source: SourceRef;
  readonly problem: string;
  readonly remedy: string;
}

/** Something written that one of the two releases does not load. */
export interface Ignored {
  readonly source: SourceRef;
  readonly extent: 'entry' | 'file';
  readonly reason: string;
  readonly on: readonly string[];
}

export interface ReportedNote {
  readonly id: string;
  readonly release: string;
  readonly summary: string;
}

export interface Checked {
  readonly files: readonly string[];
  readonly rules: number;
  readonly hooks: number;
  /** The events with a hook of which less was compared than for a tool call. */
  readonly partlyCompared: readonly string[];
  /** The setup's keys and variables whose effect was not compared, such as `theme` or `env.DISABLE_TELEMETRY`. */
  readonly uncomparedSettings?: readonly string[];
  /** Whether every spelling was tried, and counts. */
  readonly strict: boolean;
  /** Whether `calls` keeps the unchanged ones. */
  readonly listsAll: boolean;
  /** The modelled changes between the two releases. */
  readonly changes: number;
  readonly calls: { readonly generated: number; readonly given: number; readonly history: number };
  /** The calls in history, with repeats. */
  readonly historyTotal: number;
  /** False when no history was looked for, or `since` left calls out. */
  readonly historySought: boolean;
  /** Lines of history that were torn, too long or not JSON. */
  readonly skippedLines: number;
  readonly hookMode: HookMode;
  readonly hookRuns: number;
  readonly hookBudgetSeconds: number;
}

/** Calls whose outcome could not be worked out, for one reason. */
export interface Unchecked {
  readonly reason: string;
  readonly calls: number;
  readonly hook?: SourceRef;
}

/** One finding that a baseline accepts. */
export interface BaselineEntry {
  readonly id: string;
  readonly kind: string;
  readonly cause: string;
  readonly source?: string;
  /** Free text for whoever accepted it. */
  readonly reason?: string;
}

export interface Report {
  readonly schemaVersion: 1;
  readonly from: string;
  readonly to: string;
  /** Where a release came from that was not given by its number, in words that follow "2.1.200 is". */
  readonly origins?: { readonly from?: string; readonly to?: string };
  /** Set when no release is ahead, so that the range is that of the last update. */
  readonly looksBack?: true;
  /** Set when a base ref has the same pins: the sentence that says so. */
  readonly noPinMoved?: string;
  readonly project: string;
  readonly surface: Surface;
  /** The mode that generated calls were compared in. */
  readonly mode: Mode;
  /** `changed` when a finding counts; else `incomplete` when `incomplete` has an entry. */
  readonly status: 'unchanged' | 'changed' | 'incomplete';
  readonly incomplete: readonly string[];
  /** What takes away from the verdict, and so stands in the headline: no settings, or a file that neither release loads. */
  readonly caveats: readonly string[];
  readonly calls: readonly ReportedCall[];
  readonly findings: readonly Finding[];
  /** Absent for a downgrade, and when `from` is newer than the data. */
  readonly target?: Target;
  readonly brokenGuards: readonly BrokenGuard[];
  readonly ignored: readonly Ignored[];
  /** Announced changes that are not modelled and could touch this setup. */
  readonly notes: readonly ReportedNote[];
  readonly staleBaseline: readonly BaselineEntry[];
  readonly checked: Checked;
  readonly unchecked: readonly Unchecked[];
  readonly warnings: readonly string[];
  /** From `verify`. */
  readonly verification?: Verification;
}

/** The projects that one cause breaks in one way. */
export interface CauseSummary {
  readonly cause: string;
  readonly kind: Kind;
  readonly release: string;
  readonly title: string;
  readonly remedy: string;
  readonly example?: Example;
  /** The managed rules, hooks and settings among those responsible, which no project can change. */
  readonly managed: readonly SourceRef[];
  readonly projects: readonly string[];
}

/** Several projects in one run. */
export interface FleetReport {
  readonly schemaVersion: 1;
  readonly to: string;
  readonly summary: readonly CauseSummary[];
  /** The newest release up to `to` that every project can go to, if there is one. */
  readonly safe?: string;
  readonly projects: readonly Report[];
  readonly failures: readonly { readonly project: string; readonly error: string }[];
}

/** What `--format json` writes: for one project, or for several. */
export type AnyReport = Report | FleetReport;
