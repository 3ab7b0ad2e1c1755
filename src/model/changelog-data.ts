// The format of changelog-data/. The build checks the files against it, with scripts/data-schema.ts.
import type { Mode, Surface } from './call.js';

export type Area = 'bash' | 'paths' | 'hooks' | 'tools' | 'settings' | 'modes' | 'reporting';

/**
 * A call that reveals a change. `{command}` and `{path}` stand for each command or file that the setup names.
 * Their parts are `{program}` and `{arguments}`; `{folder}`, `{name}`, `{pathInProject}` and `{pathInHome}`.
 * `{commandByPath}` starts with `/usr/bin/`, `{commandWithQuotes}` has its first argument quoted, and
 * `{commandWithPwd}` has `$PWD` for the project's folder.
 * `{word}` is each word that a hook looks for in any call. `{project}` is the project's folder, and
 * `{filedProject}` the name under which its memory is kept.
 */
export interface Shape {
  call: string;
  mode?: Mode;
  surface?: Surface;
  during?: 'compaction';
  /** Made by one of the setup's own subagents, if it has any. */
  inSubagent?: true;
  /** A model seldom writes a command so. Of many rules of one form, only a few are tried in it. */
  rare?: true;
  /** A dotted key, such as `sandbox.enabled`, without which the call shows nothing. */
  setting?: string;
}

/** Which way a call moved: towards a prompt or a refusal, or away from one. */
export type Direction = 'stricter' | 'looser';

/** What a person is told when a change starts to hold, or ends. */
export interface ChangeWording {
  title: string;
  explanation: string;
  remedy: string;
  /** Set when `remedy` suits only calls that moved this way. The others get `otherRemedy`, or advice that fits their rule. */
  remedyFor?: Direction;
  otherRemedy?: string;
  /** Set when an allow rule for the exact command can help. It is advised only where the engine finds that it does. */
  exactRuleHelps?: true;
}

export interface ChangeData extends ChangeWording {
  area: Area;
  /** `until` is the first release on which the change no longer holds. */
  holds: { since: string; until?: string }[];
  /** The release whose changelog entry announced it, which need not be the one that shipped it. */
  announced: string | null;
  /** What keeps a setup working on the releases before the change. */
  olderRemedy?: string;
  /** For a change with an `until`. */
  ended?: ChangeWording;
  /** Set when a rule stops refusing calls that it was never about, so that no guard is lost. */
  endsOverreach?: true;
  shapes: Shape[];
  /**
   * `census` holds regular expressions over `subject aspect`: the facts in changelog-data/census that move with it.
   * A change that `recurs` stands for each move of those facts that no other claims, and `holds` names the first.
   */
  evidence: { recordings: string[]; census?: string[]; recurs?: true; links?: string[] };
}

/** What the oldest release does, where later ones are told apart from it. */
export type BaselineData = Pick<ChangeData, 'title' | 'explanation' | 'evidence'>;

/** The releases on which something is so: all, or those on which `since` holds and `until` does not. */
export type PeriodData<Id = string> = true | { since?: Id; until?: Id };

/** An entry is listed when it is in `always` or a change that holds added it, and none that holds removed it. */
export interface ListData {
  description: string;
  always: string[];
  addedBy?: Record<string, string[]>;
  removedBy?: Record<string, string[]>;
}

/** An announced change that is not modelled. It is shown to setups that meet every condition in `touches`. */
export interface NoteData {
  release: string;
  summary: string;
  whyNotModelled: string;
  touches: {
    platforms?: ('darwin' | 'win32' | 'linux')[];
    /** A regular expression over the text of each rule. */
    rule?: string;
    /**
     * A regular expression over each hook, and the status line as one on `statusLine`: `Event matcher type command`, its
     * scripts, and a last line such as `scope:plugin async`.
     */
    hook?: string;
    /** Dotted keys, any of which is set, such as `sandbox.enabled`. */
    settings?: string[];
    /** Narrows `settings` to those that are written in one of these scopes. */
    scopes?: ('managed' | 'cli' | 'local' | 'project' | 'user')[];
    /** Narrows `settings` to those whose value, as JSON, fits a regular expression. */
    value?: string;
    modes?: Mode[];
    surfaces?: Surface[];
  };
}

/** A text matches when it fits one of the patterns that hold. */
export type DatedPatterns<Id = string> = readonly { pattern: RegExp; since?: Id; until?: Id }[];

/** A test of a program's arguments, which passes when every part that it has does. */
export interface ArgumentTest {
  /** One argument, without its quotes. The parts down to `beforeDashes` are about that same argument. */
  argument?: RegExp;
  /** With its quotes. */
  written?: RegExp;
  /** A `stripped-glob` is a quoted pattern whose quotes are lost as a release rebuilds the command. */
  is?: 'glob' | 'stripped-glob' | 'computed' | 'not-a-number';
  /** The argument before it. */
  after?: RegExp;
  notAfter?: RegExp;
  /** It stands before any `--`. */
  beforeDashes?: true;
  /** All arguments, joined by blanks. A blank within one reads as `\0`. */
  arguments?: RegExp;
  /** The parts from here on need a program with `flags`. One flag, as `name` or `name=value`. */
  flag?: RegExp;
  /** One flag before the first operand. */
  leadingFlag?: RegExp;
  operand?: RegExp;
  /** All operands, joined as `arguments` are. */
  operands?: RegExp;
  with?: ArgumentTest;
  without?: ArgumentTest;
}

/** Arguments that cost a command an approval, and the releases on which they cost it each. */
export interface HazardData<Id = string> extends ArgumentTest {
  /** Follows "PROGRAM with" in an explanation. */
  reason: string;
  /** It needs a rule. */
  notReadOnly?: PeriodData<Id>;
  /** It needs a rule that spells it out. */
  prompts?: PeriodData<Id>;
  /** It is a critical removal, which no rule approves. */
  critical?: PeriodData<Id>;
}

/** How a program that starts another takes its own arguments. */
export interface WrapperData<Id = string> {
  /** The flags that take the next word as their value. */
  valued?: DatedPatterns<Id>;
  /** How many operands come before the command. */
  operands?: number;
  /** Flags with which it starts nothing, or is not seen through. */
  stops?: RegExp;
  /** Flags with which only deny and ask rules see through it, and no wildcard rule approves it. */
  obscures?: RegExp;
  takesAssignments?: true;
  /** The command may come as one quoted word. */
  takesLine?: true;
  /** A read-only command stays so behind it. */
  keepsReadOnly?: PeriodData<Id>;
  /** Beside those that write, the programs that what it hands over, read as a flag or a script, can make do harm. */
  steers?: readonly string[];
}

/** Which arguments of a program are paths. By default, all that do not start with a dash. */
export interface FilesData<Id = string> {
  /** Flags whose value is the next word, and no path. */
  valued?: RegExp;
  /** Flags that supply the pattern or script, which is otherwise the first operand. */
  patternFrom?: RegExp;
  /** Flags whose value is a file of patterns. */
  patternFile?: RegExp;
  /** Arguments beside which the pattern or script counts as a path too. */
  patternAsPath?: DatedPatterns<Id>;
  /** Flags whose value older releases took for a path. */
  delimiters?: RegExp;
  /** Paths that are not checked. */
  ignores?: DatedPatterns<Id>;
  /** Without a path, it reads the working directory. */
  readsHere?: 'always' | 'recursively';
  /** It reads all that is below a folder. */
  searches?: 'always' | 'recursively';
}

/** An entry of `programs/`, without the keys that the build turns into lists (see scripts/program-data.ts). */
export interface ProgramData<Id = string> {
  /** Entries such as `git log` go by several words, and have this one's hazards too. */
  hasSubcommands?: true;
  /** `acceptEdits` approves it. */
  acceptedEdit?: PeriodData<Id>;
  /** Auto mode's classifier sees it, although `acceptEdits` would approve it. */
  reviewed?: PeriodData<Id>;
  /** Its files are checked when it is named as `/bin/NAME` too. */
  checkedByPath?: PeriodData<Id>;
  /** `sandbox.excludedCommands` does not let out a program of this name in any folder. */
  keepsNamesakesSandboxed?: PeriodData<Id>;
  /** It puts its other operands into the last. */
  transfers?: true;
  removes?: true;
  /** None of its arguments is a path. */
  opensNothing?: true;
  declares?: 'locals' | 'globals';
  /** The sandbox takes a `=` in its script, or a variable before it, for harmless. */
  isInterpreter?: true;
  /** It runs code from `-c`, `-e` or its input. */
  takesInlineCode?: true;
  /** Flags that it takes beside the listed ones. */
  numberFlags?: RegExp;
  /** `-A2` is `-A 2`. */
  attachesNumbers?: true;
  /** Flags go on after `--`. */
  ignoresDashes?: true;
  /** What kept it from being read-only before commands were parsed, where that is not the usual punctuation. */
  punctuation?: RegExp;
  wrapper?: WrapperData<Id>;
  files?: FilesData<Id>;
  hazards?: readonly HazardData<Id>[];
}
