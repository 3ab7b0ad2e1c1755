import type { Label } from '../../compare/evaluate.js';
import type { Mode, Surface, ToolInput, TurnEnd } from '../../model/call.js';

export type { Label };

/** Where every scenario takes place. */
export const SCENARIO_HOME = '/home/dev';
export const SCENARIO_PROJECT = `${SCENARIO_HOME}/project`;
export const SCENARIO_MANAGED_DIR = '/etc/claude-code';

export const SETTINGS_FILES = {
  user: `${SCENARIO_HOME}/.claude/settings.json`,
  project: `${SCENARIO_PROJECT}/.claude/settings.json`,
  local: `${SCENARIO_PROJECT}/.claude/settings.local.json`,
  managed: `${SCENARIO_MANAGED_DIR}/managed-settings.json`,
} as const;

export type ScenarioCall =
  { readonly tool: string; readonly input: ToolInput } | { readonly event: TurnEnd; readonly input?: ToolInput };

/** A setup and calls, small enough to attach to a bug report. */
export interface Scenario {
  readonly name: string;
  /** What it is meant to show. */
  readonly about?: string;
  /** By scope. A string is written as it is. */
  readonly settings?: Partial<Record<keyof typeof SETTINGS_FILES, unknown>>;
  /** Paths are relative to the project. A text that starts with `#!` is executable. */
  readonly files?: Readonly<Record<string, string>>;
  readonly links?: Readonly<Record<string, string>>;
  /** Null or absent passes no flag. */
  readonly mode?: Mode | null;
  readonly surface: Surface;
  readonly args?: readonly string[];
  /** The folder that the release starts in, when not the project. */
  readonly cwd?: string;
  readonly trusted?: boolean;
  readonly during?: 'compaction';
  /** The scripted answer of auto mode's classifier. */
  readonly sideAnswer?: string;
  /** Set when the scenario's files bring MCP servers. Otherwise stubs offer the tools that its calls name. */
  readonly mcp?: boolean;
  /** Added to the release's environment. */
  readonly env?: Readonly<Record<string, string>>;
  readonly model?: string;
  /** Milliseconds that a prompt stays open before it counts. */
  readonly patience?: number;
  /** Milliseconds that a call may take, on top of the usual limit. */
  readonly limit?: number;
  readonly calls: readonly ScenarioCall[];
}

export type RecordedCall = ScenarioCall & {
  /** The label from each release on. */
  readonly observed: Readonly<Record<string, Label>>;
  /** Why the engine gets this call wrong. The tests fail once it is right. */
  readonly waiver?: string;
  /** The entry that the call is evidence for, as `LIST: ENTRY`. */
  readonly entry?: string;
};

/** A scenario, with what real releases did. */
export interface Recording extends Scenario {
  /** The builds that were asked, such as `linux-x64`. `changelog-data/packages.json` names each one's package. */
  readonly platform?: string;
  /** The releases that were asked, oldest first. */
  readonly releases: readonly string[];
  readonly calls: readonly RecordedCall[];
}
