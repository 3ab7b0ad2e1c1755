// What transcripts record of the sessions themselves: their releases, and the modes that they started in.
import fs from 'node:fs';
import type { Mode, Surface } from '../../model/call.js';
import { attempt, diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import { firstEntry, lastEntry, visitEntries } from './entries.js';
import { folderIn, modeIn, releaseIn, surfaceOf } from './fields.js';
import { findTranscripts } from './find.js';
import { checkoutOfSession } from './project.js';
import { type Entry, type HistoryOptions, latestFirst, textIn, transcriptsFolder } from './types.js';

type Where = Pick<HistoryOptions, 'setup' | 'paths'>;

const RECENT_SESSIONS = 20;
const SESSIONS_OF_OTHER_PROJECTS = 300;

/** A release, and a moment at which it was in use. */
export interface Sighting {
  readonly version: string;
  readonly at: string;
}

export interface SessionStart extends Sighting {
  /** That of the first prompt, whether a flag, a setting, the account or a key press chose it. */
  readonly mode: Mode;
  /** As recorded: `cli`, `claude-vscode`, `sdk-ts`. Older releases record none, and so no surface. */
  readonly entrypoint?: string;
  readonly surface?: Surface;
}

interface SessionFile {
  readonly path: string;
  readonly modified: string;
}

/** Latest first. A subagent's file is no session, and a pipe can be read only once. */
function sessionsAmong(files: readonly string[]): SessionFile[] {
  return files
    .filter((file) => !path.basename(file).startsWith('agent-'))
    .flatMap((file) => {
      const stats = attempt(() => fs.statSync(file));
      return stats?.isFile() ? { path: file, modified: stats.mtime.toISOString() } : [];
    })
    .sort((a, b) => latestFirst(a.modified, b.modified));
}

function sessionsOfProject(where: Where, limit = Number.POSITIVE_INFINITY): SessionFile[] {
  const { sources, checkouts } = findTranscripts(where);
  const folderOf = new Map(sources.flatMap(({ files }) => files).map((file) => [file.path, file.folder]));
  const isOurs = ({ path: file }: SessionFile): boolean => {
    const folder = folderOf.get(file);
    const start = folder && folderIn(firstEntry(file, folderIn) ?? {});
    return !start || checkoutOfSession(start, folder, checkouts, where.setup) !== undefined;
  };
  return sessionsAmong([...folderOf.keys()])
    .slice(0, limit)
    .filter(isOurs);
}

function sessionsOfAllProjects({ setup }: Where, limit: number): SessionFile[] {
  const inside = (folder: string): string[] => diskFiles.list(folder).map((name) => path.join(folder, name));
  const files = inside(transcriptsFolder(setup)).flatMap(inside);
  return sessionsAmong(files.filter((file) => file.endsWith('.jsonl'))).slice(0, limit);
}

/** A file is read through only when its ends differ, as after a session was resumed on another release. */
function sightingsIn({ path: file, modified }: SessionFile): Sighting[] {
  const sighting = (entry: Entry | undefined): Sighting[] => {
    const version = entry && releaseIn(entry);
    return version ? [{ version, at: textIn(entry.timestamp) ?? modified }] : [];
  };
  const [first] = sighting(firstEntry(file, releaseIn));
  const [last] = sighting(lastEntry(file, releaseIn));
  if (!first || first.version === last?.version) return first && last ? [first, last] : [];
  const all: Sighting[] = [];
  visitEntries(file, (entry) => {
    all.push(...sighting(entry));
    return false;
  });
  return all;
}

const sightingsOf = (sessions: readonly SessionFile[]): Sighting[] =>
  sessions.flatMap((session) => sightingsIn(session).reverse()).sort((a, b) => latestFirst(a.at, b.at));

/** In the project's transcripts, or in `paths`. Latest first. */
export const sightingsInProject = (where: Where): Sighting[] => sightingsOf(sessionsOfProject(where));

/** In the user's latest sessions, in whatever project. Latest first. */
export const sightingsAnywhere = (where: Where): Sighting[] =>
  sightingsOf(sessionsOfAllProjects(where, SESSIONS_OF_OTHER_PROJECTS));

/** How the project's latest sessions started, latest first. Only the start of each transcript is read. */
export function recentSessions(where: Where): SessionStart[] {
  const isFirstTurn = (entry: Entry): unknown =>
    releaseIn(entry) && (entry.permissionMode || entry.type === 'assistant');
  return sessionsOfProject(where, RECENT_SESSIONS)
    .flatMap(({ path: file, modified }) => {
      const entry = firstEntry(file, isFirstTurn) ?? {};
      const [version, mode, entrypoint] = [releaseIn(entry), modeIn(entry), textIn(entry.entrypoint)];
      const surface = entrypoint === undefined ? undefined : surfaceOf(entrypoint);
      return version && mode ? { version, at: textIn(entry.timestamp) ?? modified, mode, entrypoint, surface } : [];
    })
    .sort((a, b) => latestFirst(a.at, b.at));
}
