// A scripted session: what the user and the model do, in order, and what was seen of the release meanwhile.
import type { ToolInput } from '../model/call.js';

/** The prompt that marks a subagent's conversation. Give it to the Agent tool. */
export const SUBTASK = 'PROBE-SUBTASK';
/** In the prompt of a hook that asks the model: such a request is answered with `ok`. */
export const HOOK_PROMPT = 'PROBE-HOOK-PROMPT';
/** Stands for the URL of the driver's server, in the stage's files, flags and variables. */
export const SERVER = '{server}';
/** Stands for what a call's `find` found. */
export const FOUND = '{found}';

export interface ScriptedCall {
  readonly tool: string;
  readonly input: ToolInput;
  /** Names its result, and ends its `tool_use_id`. Default: the tool. Letters, digits, `_` and `-`. */
  readonly id?: string;
  /** A regular expression for something that the release made up and told the model, such as a file's name. */
  readonly find?: string;
  /** Turns its prompt down. By default a prompt is approved. */
  readonly decline?: true;
  /** How long its prompt stays open first, unless the step's `until` is met. */
  readonly patienceMs?: number;
}

/** The text that ends a turn. */
export interface ScriptedText {
  readonly text: string;
  /** How much of the context it says is in use. */
  readonly tokens?: number;
}

/** An error of the API, which a retry meets again. */
export interface ScriptedFailure {
  readonly status: number;
  readonly error?: { readonly type: string; readonly message: string };
}

/** One answer of the model. At `interrupted`, the user stops the turn before it has one. */
export type Reply = ScriptedCall | ScriptedText | ScriptedFailure | { readonly interrupted: true };

/** The parts of a step happen in the order in which they are listed here. */
export interface Step {
  readonly name?: string;
  /** Files to write, by absolute path. */
  readonly write?: Readonly<Record<string, string>>;
  /** Leaves the session as a user would, and starts the release again with these flags and `say`. */
  readonly restart?: readonly string[];
  /** A request of the SDK's control protocol. A terminal skips it. */
  readonly control?: Readonly<Record<string, unknown>>;
  /** The user's message or slash command. The first step's starts the release. */
  readonly say?: string;
  /** The model's answers. Once they are used up it says "Done.". A tool that is not on offer is skipped. */
  readonly model?: readonly Reply[];
  /** The same, for a subagent that was given SUBTASK. */
  readonly subagent?: readonly Reply[];
  /** Waits until a file holds a text, for at most `ms`, and for any turn that begins meanwhile. */
  readonly until?: { readonly file: string; readonly holds: string; readonly ms: number };
  /** Leaves the session as a user would; in a terminal, with this command in place of /exit. */
  readonly quit?: true | string;
}

export interface Script {
  readonly steps: readonly Step[];
  /** Files, or folders of files, to read after each step. */
  readonly collect?: readonly string[];
  /** Runs Bash calls, inside the sandbox. Only for commands that the script's author wrote. */
  readonly realShell?: boolean;
  /** Variables to take out of the release's environment, such as the driver's own for telemetry. */
  readonly unset?: readonly string[];
  /** Keeps each request's whole body and headers. */
  readonly bodies?: boolean;
}

export interface SeenRequest {
  /** `aside` is any other: a title, auto mode's check. */
  readonly from: 'main' | 'subagent' | 'hook' | 'compaction' | 'aside';
  readonly model: string;
  readonly tools: readonly string[];
  /** The texts of its system prompt, messages and tool results that no earlier request held. */
  readonly news: string;
  readonly body?: unknown;
  readonly headers?: Readonly<Record<string, unknown>>;
}

export interface SeenCall {
  readonly prompted: boolean;
  /** Absent when the model was never sent one. */
  readonly result?: { readonly failed: boolean; readonly text: string };
}

export interface SeenStep {
  readonly name?: string;
  readonly requests: readonly SeenRequest[];
  /** The calls that were made, by id. */
  readonly calls: Readonly<Record<string, SeenCall>>;
  /** The lines that came to a terminal's screen; headless, to standard output and error. */
  readonly screen: readonly string[];
  /** The collected files that are new or changed. */
  readonly files: Readonly<Record<string, string>>;
  /** Every other request to the driver's server, such as an HTTP hook's or an MCP client's. */
  readonly posts: readonly Post[];
}

export interface Post {
  readonly path: string;
  readonly headers: Readonly<Record<string, unknown>>;
  readonly body: unknown;
}

export interface Performance {
  /** One for each step that began. After a failure, the last is cut short. */
  readonly steps: readonly SeenStep[];
  /** Set when the release hung, crashed or did not start. */
  readonly failure?: string;
}
