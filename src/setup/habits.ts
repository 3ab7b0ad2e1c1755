// What past sessions show of the start mode, where settings and the release do not settle it.
import type { Mode } from '../model/call.js';
import { behaviourOf } from '../versions/behaviour.js';
import { NOTES } from '../versions/data.generated.js';
import { compareReleases, positionOf, RELEASES } from '../versions/releases.js';
import type { Setup } from './types.js';

/** A session, with the mode of its first prompt. */
export interface PastSession {
  readonly version: string;
  readonly mode: Mode;
  readonly entrypoint?: string;
}

export interface Habits {
  /** The position of the release from which this account starts in auto mode, when that is earlier than for all. */
  readonly autoFrom?: number;
  /** VS Code's extension takes no mode from a project's files. */
  readonly usesOnlyEditor: boolean;
}

const EDITOR = 'claude-vscode';

export function withHabits(setup: Setup, sessions: readonly PastSession[]): Setup {
  const attended = sessions.filter(({ entrypoint }) => entrypoint === 'cli' || entrypoint === EDITOR);
  const note = NOTES[setup.options.platform === 'win32' ? 'plans-start-in-auto-on-windows' : 'plans-start-in-auto'];
  if (attended.length === 0 || !note) return setup;
  const telling = attended.filter(
    ({ version }) =>
      RELEASES.includes(version) &&
      compareReleases(version, note.release) >= 0 &&
      !behaviourOf(version).has('terminal-starts-in-auto'),
  );
  const startsInAuto = telling.filter(({ mode }) => mode === 'auto').length > telling.length / 2;
  const habits: Habits = {
    autoFrom: startsInAuto ? positionOf(note.release) : undefined,
    usesOnlyEditor: attended.every(({ entrypoint }) => entrypoint === EDITOR),
  };
  return { ...setup, habits };
}
