import type { Call, Mode, Surface, ToolInput } from '../model/call.js';
import type { HookAnswer, Outcome, Step } from '../model/decision.js';
import type { Hook, Policy, Setting, Setup, Source } from '../setup/types.js';
import type { Behaviour } from '../versions/behaviour.js';

/** All that a check may look at. */
export interface Context {
  readonly setup: Setup;
  readonly policy: Policy;
  readonly behaviour: Behaviour;
  readonly mode: Mode;
  /** A subagent's `permissionMode`, where that has replaced the session's mode. */
  readonly modeBy?: Setting;
  readonly surface: Surface;
  /** The call's working directory. The session started in `setup.options.project`. */
  readonly cwd: string;
  /** Where the call began, once a `cd` in its command has moved `cwd`. */
  readonly startCwd?: string;
  /** Set while a call is judged as in `acceptEdits` only to see whether it can skip the classifier. */
  readonly beforeClassifier?: true;
}

/** Beside those named after a step, the prompts for a `&` alone and for asking to run outside the sandbox. */
export type Priority = Step | 'background' | 'not-plain' | 'leaves-sandbox';

/** What rules and built-in checks say of a call, before hooks, the bypass, `dontAsk` and the surface have their say. */
export interface Verdict {
  readonly outcome: 'allow' | 'ask' | 'deny' | 'unknown';
  /** Why, for the reader. */
  readonly step: Step;
  /** How it weighs in `precedence.ts`, where that is not as its step usually does. */
  readonly priority?: Priority;
  /** The user's rule or setting that it rests on. Absent for built-in behaviour. */
  readonly by?: Source;
  /** A few words for `explain`, such as the part of a chain or the path that decided. */
  readonly detail?: string;
  /** False for a `deny` that the tool itself makes as it runs: no approval helps, and `permission_denials` leaves it out. */
  readonly reported?: false;
}

/** How a release would start a hook. */
export interface HookLaunch {
  readonly hook: Hook;
  /** Absent for a hook that is not a local program: http, prompt, agent, mcp_tool. */
  readonly argv?: readonly string[];
  readonly cwd: string;
  /** What the release adds to the environment. */
  readonly env: Readonly<Record<string, string>>;
  /** The JSON object on standard input. */
  readonly input: Readonly<Record<string, unknown>>;
  readonly timeoutSeconds: number;
}

export type HookResult =
  | {
      readonly kind: 'exited';
      readonly code: number;
      readonly stdout: string;
      readonly stderr: string;
      /** Set when a child of the hook kept its output open long after it had exited. */
      readonly leftOpen?: true;
    }
  | { readonly kind: 'timed-out' }
  | { readonly kind: 'not-started'; readonly reason: string };

/** Always answers: for a hook that has not run, the caller supplies each possible result in turn. */
export type HookResults = (launch: HookLaunch) => HookResult;

/** A mistake that makes a hook's result mean something else than it seems to. */
export type HookFault =
  | 'wrong-exit'
  | 'exit-2-overrides'
  | 'timed-out'
  | 'not-found'
  | 'not-executable'
  | 'misplaced-decision'
  | 'invalid-output'
  | 'wrong-event'
  | 'not-json';

export interface HookRun {
  readonly launch: HookLaunch;
  readonly result: HookResult;
  readonly answer: HookAnswer;
  /** The hook's own reason, or why its output was not understood. */
  readonly reason?: string;
  readonly fault?: HookFault;
  readonly updatedInput?: ToolInput;
  /** It printed `"continue": false`, which ends the turn. */
  readonly halts?: boolean;
}

export interface Decision {
  readonly outcome: Outcome;
  /** For a `deny` on `print` and `sdk`: whether `permission_denials` lists it. */
  readonly reported?: boolean;
  readonly step: Step;
  /** The user's rule, hook or setting that it rests on. Absent for built-in behaviour. */
  readonly by?: Source;
  readonly detail?: string;
  readonly mode: Mode;
  /** The hooks that matched, in order. */
  readonly hooks: readonly HookRun[];
}

/** How a step of the pipeline settles a call. */
export type Ruling = Omit<Decision, 'mode' | 'hooks'>;

/** A call with its surface settled. Without a `mode`, it is made in the mode that the release starts in. */
export type PlacedCall = Call & { readonly surface: Surface };
