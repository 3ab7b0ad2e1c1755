import type { Mode } from '../../model/call.js';

/** How a release is started. */
export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The user's first message. */
  readonly prompt: string;
}

export interface Closing {
  readonly mode?: Mode;
  /** The ids in `permission_denials`. Absent in a terminal, and when the release gave no result. */
  readonly denials?: ReadonlySet<string>;
}

/** The user's end of a running release. */
export interface Front {
  /** Sends the user's next message. */
  say(text: string): Promise<void>;
  /** Resolves once nothing of the last call is left that could be taken for the next one's. */
  settle(): Promise<void>;
  /** Has the end of a turn reported that the release began by itself. */
  expectTurnEnd(): void;
  /** Stops the turn, as a user would. */
  interrupt(): void;
  /** Sends a request of the SDK's control protocol, where there is one. */
  control(request: object): void;
  /** The lines shown since this was last asked. */
  newLines(): string[];
  /** Asks the release to end, as a user would. */
  quit(command?: string): Promise<void>;
  /** The release's last words, to explain a failure. */
  lastWords(): string;
  /** Ends the turn without running the user's Stop hooks. */
  close(): Promise<Closing>;
}

export const exitReason = (code: number | null, signal: string | null): string =>
  signal ? `was ended by ${signal}` : `exited with status ${code}`;
