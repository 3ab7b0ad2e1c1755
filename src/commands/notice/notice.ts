// Runs at every session's start, so it loads the rest of the program only for a release that it has not met.
import os from 'node:os';
import KNOWN from '../../../changelog-data/releases.json' with { type: 'json' };
import type { HookMode } from '../../model/hook-mode.js';
import path from '../../support/paths.js';
import { NoticeState } from './state.js';

export interface NoticeOptions {
  /** Default: the release that started the hook. */
  readonly to?: string;
  readonly project?: string;
  readonly home?: string;
  readonly managedDir?: string;
  readonly hooks?: HookMode;
}

/** All but the oldest releases name themselves, as in `claude-code_2-1-200_harness`. */
async function runningRelease(project: string): Promise<string | undefined> {
  const named = /^claude-code[_/](\d+[-.]\d+[-.]\d+)/.exec(process.env.AI_AGENT ?? '')?.[1];
  return named?.replaceAll('-', '.') ?? (await import('../../versions/named/installed.js')).installedVersion(project);
}

/** What to tell the person, the first time that a session starts under a release. It never rejects. */
export async function notice(options: NoticeOptions = {}): Promise<string | undefined> {
  try {
    const { CLAUDE_PROJECT_DIR, CLAUDE_CODE_ENTRYPOINT = '' } = process.env;
    const project = path.resolve(options.project ?? CLAUDE_PROJECT_DIR ?? '.');
    const release = /\d+\.\d+\.\d+/.exec(options.to ?? (await runningRelease(project)) ?? '')?.[0];
    if (!release) return undefined;
    // A script's start must not use up what a person should read.
    const surface = CLAUDE_CODE_ENTRYPOINT.startsWith('sdk') ? 'print' : 'interactive';
    const state = new NoticeState(options.home ?? os.homedir(), project, surface);
    const mark = KNOWN.includes(release) ? release : `${release}.unknown`;
    if (state.has(mark)) return undefined;
    return await state.once(mark, async () => {
      const { noticeOfUpdate } = await import('./update.js');
      return noticeOfUpdate(release, state, { ...options, project, surface });
    });
  } catch {
    // A session must start whatever goes wrong here.
    return undefined;
  }
}
