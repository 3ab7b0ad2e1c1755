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
  /** `census` holds regular expressions over `subject aspect`: the facts in changelog-data/census that move with it. */
  evidence: { recordings: string[]; census?: string[]; links?: string[] };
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
    /** A regular expression over each hook, written as `Event matcher type command`. */
    hook?: string;
    /** Dotted keys, any of which is set, such as `sandbox.enabled`. */
    settings?: string[];
    modes?: Mode[];
    surfaces?: Surface[];
  };
}
