import type { Call, Mode, Surface } from '../model/call.js';
import type { Outcome } from '../model/decision.js';
import type { Script } from './script.js';

/** What a real release did with a call. */
export interface Observation {
  readonly outcome: Outcome;
  /** For a `deny` on `print` and `sdk`: whether `permission_denials` lists it. */
  readonly reported?: boolean;
  /** The release's own words, or why the outcome is `unknown`. */
  readonly detail?: string;
  /** The mode that the session started in. */
  readonly mode?: Mode;
}

/** What a release finds when it starts. Paths are absolute, as the sandbox sees them. */
export interface Stage {
  readonly project: string;
  readonly home: string;
  /** Written inside the sandbox, over whatever is there. A text that starts with `#!` is executable. */
  readonly files: Readonly<Record<string, string>>;
  readonly links?: Readonly<Record<string, string>>;
  /** A folder to make a git repository of. */
  readonly repository?: string;
  /** The names of the setup's own agents. */
  readonly agents: readonly string[];
  /** Those of them that always run in the background. */
  readonly backgroundAgents: readonly string[];
  /** The release's state file, `.claude.json`, and what it holds beside a finished onboarding. */
  readonly state: { readonly file: string; readonly value: Readonly<Record<string, unknown>> };
  /** The settings and hook scripts, which must stay in place while a call is made. */
  readonly configuration: readonly string[];
  /** Flags of `claude`, other than those for the mode and the surface. */
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  /** Whether stubs stand in for MCP servers. A scenario may bring its own servers. */
  readonly stubMcp: boolean;
  readonly model?: string;
  /** What the model answers when auto mode asks it. By default it approves. */
  readonly sideAnswer?: string;
  /** How long a prompt stays open, so that a PermissionRequest hook can answer first. */
  readonly patienceMs: number;
  /** How long a release may take to start, or over one call. */
  readonly limitMs: number;
}

/** How a release is run. */
export interface Run {
  readonly stage: Stage;
  /** The command that starts the release. */
  readonly launcher: readonly string[];
  readonly surface: Surface;
  readonly mode?: Mode;
  /** Writes every event to standard error. */
  readonly trace?: boolean;
}

/** What the driver reads on standard input: calls to find the outcome of, or a script to perform. */
export type Job = Run & { readonly calls: readonly Call[] };
export type ScriptJob = Run & { readonly script: Script };

/** What the driver prints for calls. */
export interface JobResult {
  /** For the first calls of the job, at least one. The others need a new session. */
  readonly observations: readonly Observation[];
  /** Set when the release hung, crashed or did not start. */
  readonly failure?: string;
  /** Whether the release got as far as asking the model for a call. */
  readonly started: boolean;
}
