import type { Mode, Surface } from '../model/call.js';
import type { RuleList, Scope } from '../model/source.js';
import type { Files } from '../support/files.js';
import type { Behaviour, ChangeId } from '../versions/behaviour.js';
import type { Agent, Skill } from './components.js';
import type { Habits } from './habits.js';
import type { ManagedSource } from './managed-sources.js';

/** Where a setup is, and the flags that `claude` would be started with. Paths are absolute. */
export interface SetupOptions {
  readonly project: string;
  readonly home: string;
  /** `CLAUDE_CONFIG_DIR`, when set. */
  readonly configDir?: string;
  /** `CLAUDE_CODE_PLUGIN_CACHE_DIR`, when set. */
  readonly pluginCacheDir?: string;
  readonly managedDir: string;
  /** Where managed settings are looked for besides `managedDir`. */
  readonly managedSources?: readonly ManagedSource[];
  readonly platform: NodeJS.Platform;
  /** A file's path or JSON text, as `claude --settings` takes it. */
  readonly settings?: string;
  readonly allowedTools?: readonly string[];
  readonly disallowedTools?: readonly string[];
  readonly addDirs?: readonly string[];
  /** `--plugin-dir`: folders of plugins that are loaded without being installed. */
  readonly pluginDirs?: readonly string[];
  /** `--permission-mode`; `--dangerously-skip-permissions` is `bypassPermissions`. */
  readonly mode?: Mode;
}

/** Where something is written. */
export interface Origin {
  readonly scope: Scope;
  /** An absolute path, or the flag that gave it. */
  readonly file: string;
  readonly line: number;
  /** The keys that lead to it in the file, such as `['permissions', 'deny', 2]`. */
  readonly path: readonly (string | number)[];
}

/** `Bash(git push *)`, taken apart. */
export interface RulePattern {
  readonly tool: string;
  /** What the parentheses hold, unescaped. Absent when the rule covers every call of the tool. */
  readonly content?: string;
}

/** The same object on every release that loads it, so compiled forms can be cached by identity. */
export interface Rule extends RulePattern {
  readonly kind: 'rule';
  readonly list: RuleList;
  readonly text: string;
  /** The folder at which a `/path` pattern is anchored. */
  readonly root: string;
  readonly origin: Origin;
}

/** One handler, as written. The engine decides which of its fields a release understands. */
export interface Hook {
  readonly kind: 'hook';
  readonly event: string;
  readonly matcher?: string;
  /** `command`, `http`, `prompt`, `agent` or `mcp_tool`. */
  readonly type: string;
  /** The command line; for other types, the URL, prompt or tool. */
  readonly command: string;
  readonly args?: readonly string[];
  readonly shell?: string;
  readonly if?: string;
  readonly timeoutSeconds?: number;
  readonly async?: boolean;
  readonly onFailure?: string;
  /** The folder at which a `/path` pattern in `if` is anchored. */
  readonly root: string;
  /** Variables that its source adds, such as `CLAUDE_PLUGIN_ROOT`. */
  readonly env?: Readonly<Record<string, string>>;
  /** The id of the plugin that brings it, under which `pluginConfigs` holds its options. */
  readonly plugin?: string;
  /** The skill or agent that must be active, for a hook from frontmatter. */
  readonly owner?: string;
  /** The files that the command line names. `text` is absent for one that is missing or not text. */
  readonly scripts: readonly { readonly path: string; readonly text?: string }[];
  readonly origin: Origin;
}

/** A value that is neither a rule nor a hook. */
export interface Setting<T = unknown> {
  readonly kind: 'setting';
  /** Dotted, such as `sandbox.enabled`. */
  readonly key: string;
  readonly value: T;
  readonly origin: Origin;
}

/** A part of the setup that a decision can rest on. */
export type Source = Rule | Hook | Setting;

/** Something written that a release does not load. */
export interface Dropped {
  /** The entry at fault, or the one that is ignored. */
  readonly entry: Source;
  readonly extent: 'entry' | 'file';
  readonly reason: string;
  /** The change whose presence or absence drops it, unless every release does. */
  readonly change?: ChangeId;
  /** The change with which less is lost over the same fault. */
  readonly softenedBy?: ChangeId;
  /** The rules and hooks that are lost. */
  readonly lost: readonly (Rule | Hook)[];
}

/** Its command and URL may hold credentials: they are matched against the lists of servers, and never reported. */
export interface McpServer {
  /** As `deniedMcpServers` names it: `db`, or `plugin:kit:db`. */
  readonly name: string;
  /** `unknown` for one that a call names and no file does, as with `--mcp-config`. */
  readonly source: 'managed' | 'project' | 'user' | 'plugin' | 'unknown';
  /** The program and its arguments. */
  readonly command?: readonly string[];
  readonly url?: string;
  readonly hasVariablesInEnv?: boolean;
  /** Where it is defined, without its value. Absent for an `unknown` one. */
  readonly entry?: Setting;
  /** The variables that its definition names as `${NAME}`. */
  readonly placeholders?: readonly { readonly place: 'args' | 'env' | 'url' | 'headers'; readonly name: string }[];
}

/** `managed-mcp.json`, which shuts out the servers of every other file. */
export interface ManagedMcpFile {
  readonly entry: Setting;
  readonly isValid: boolean;
}

/** A setup as one release loads and merges it. */
export interface Policy {
  readonly rules: Readonly<Record<RuleList, readonly Rule[]>>;
  readonly hooks: readonly Hook[];
  /** The top-level keys that some scope sets. */
  readonly keys: readonly string[];
  /** The value that wins for a dotted key. Lists and objects are merged across scopes. */
  setting(key: string): Setting | undefined;
  /** Each scope's own value for a dotted key, in rising precedence. */
  settingInEachScope(key: string): readonly Setting[];
  /** Absolute. */
  readonly additionalDirectories: readonly Setting<string>[];
  /** The settings' `env`, merged. */
  readonly env: Readonly<Record<string, string>>;
  readonly dropped: readonly Dropped[];
  /** Set when the release refuses to start with this setup. */
  readonly refusal?: Dropped;
}

/** Everything that was read, for every release. */
export interface Setup {
  readonly options: SetupOptions;
  readonly files: Files;
  /** The settings, plugin and frontmatter files that were found. */
  readonly documents: readonly {
    readonly scope: Scope;
    readonly file: string;
    readonly managedSource?: ManagedSource;
  }[];
  /** Every rule and hook that is written down, whether or not a release loads it. */
  readonly rules: readonly Rule[];
  readonly hooks: readonly Hook[];
  /** By the name that their tools carry. */
  readonly mcpServers: ReadonlyMap<string, McpServer>;
  readonly managedMcpFile?: ManagedMcpFile;
  readonly skills: ReadonlyMap<string, Skill>;
  readonly agents: ReadonlyMap<string, Agent>;
  /** Plugins that are enabled but not installed on this machine, so that their hooks are not known. */
  readonly missingPlugins: readonly string[];
  /** What a session is given as `--plugin-dir` to load what was read: those folders, or the project's own plugins. */
  readonly pluginDirs: readonly string[];
  /** Absent unless transcripts were consulted. */
  readonly habits?: Habits;
  /** Pure, and cached with `perBehaviour`. Which files count, and trust, can depend on the surface. */
  policy(behaviour: Behaviour, surface: Surface): Policy;
}
