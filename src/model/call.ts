export const MODES = ['default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions'] as const;
export type Mode = (typeof MODES)[number];

/** A terminal; `claude -p`, where nobody can be asked; headless with a prompt tool. */
export const SURFACES = ['interactive', 'print', 'sdk'] as const;
export type Surface = (typeof SURFACES)[number];

export const TURN_ENDS = ['Stop', 'SubagentStop'] as const;
export type TurnEnd = (typeof TURN_ENDS)[number];

export type ToolInput = Readonly<Record<string, unknown>>;

/** A tool call, or the end of a turn. What is left out comes from the session. */
export interface Call {
  /** The tool's name. For the end of a turn, the same as `event`. */
  readonly tool: string;
  readonly input: ToolInput;
  readonly event?: TurnEnd;
  readonly mode?: Mode;
  readonly surface?: Surface;
  readonly cwd?: string;
  /** Set when a background task makes the call. */
  readonly during?: 'compaction';
  /** Set for an MCP tool that its server marks so, which no file shows. */
  readonly requiresUserInteraction?: boolean;
  /** Set for an MCP tool that its server marks with `readOnlyHint`. */
  readonly readOnly?: boolean;
  /** The skill that is running, or the subagent that makes the call: its frontmatter then applies. */
  readonly active?: string;
}

/** How often in a row a hook has already kept this turn from ending. */
export const earlierBlocks = ({ input }: Call): number =>
  Number(input.earlier_blocks ?? input.stop_hook_active === true);

/** How likely it is that anyone makes a generated call. With neither `plain` nor `rate`, it is a rare spelling. */
export interface Likelihood {
  /** It is the plain form of one of the user's rules or hooks. */
  readonly plain?: true;
  /** The share of all real calls that it stands for. No real call is counted in two, so rates add up. */
  readonly rate?: number;
  /** Set when `rate` is an estimate, since transcripts cannot show the shape. */
  readonly estimated?: true;
  /** The rules and hooks that it was made to try, each as its file and the keys that lead to it. */
  readonly madeFor?: readonly string[];
}

export type GeneratedCall = Call & Likelihood;

/** A call and where it came from. */
export type SourcedCall = Call &
  (
    | { readonly origin: 'given' }
    | ({ readonly origin: 'generated' } & Likelihood)
    | { readonly origin: 'history'; readonly count: number; readonly lastSeen?: string }
  );
