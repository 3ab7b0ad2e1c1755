import type { HookOutcome } from '../types.js';

export interface SandboxRequest {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string>>;
  /** One line, without its line break. */
  readonly stdin: string;
  readonly timeoutSeconds: number;
}

export interface SandboxRun {
  readonly outcome: HookOutcome;
  /** Set when the sandbox saw an attempt to reach the network. */
  readonly triedNetwork?: boolean;
}

export interface Sandbox {
  /** Whether a write to the project succeeds. Where it fails instead, the hook's failure may be ours. */
  readonly takesWrites: boolean;
  /** Whether it can show a cleaned text in place of a file. Otherwise such a file cannot be read. */
  readonly replacesFiles: boolean;
  /** Never rejects. Several runs may be under way at once. */
  run(request: SandboxRequest): Promise<SandboxRun>;
  close(): Promise<void>;
}
