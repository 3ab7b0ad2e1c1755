import fs from 'node:fs';
import type { Call } from '../../model/call.js';
import { userDir } from '../../setup/locations.js';
import type { SetupOptions } from '../../setup/types.js';
import path from '../../support/paths.js';

export const transcriptsFolder = (setup: SetupOptions): string => path.join(userDir(setup), 'projects');

/** Where there are none, the code that reads them is not loaded. */
export const hasTranscripts = ({ setup, paths }: Pick<HistoryOptions, 'setup' | 'paths'>): boolean =>
  Boolean(paths?.length) || fs.existsSync(transcriptsFolder(setup));

export interface HistoryOptions {
  readonly setup: SetupOptions;
  /** Transcripts, stream-json logs or folders of them. Default: this project's transcripts. */
  readonly paths?: readonly string[];
  readonly since?: Date;
  /** The tools whose input no hook will be given, so that their `CONTENT_FIELDS` can be dropped. */
  readonly unhooked?: readonly string[];
  /** False leaves `refusals` empty, which spares a search of all tool output. */
  readonly refusals?: boolean;
}

/** A call that Claude Code or a hook refused. One that the user turned down at a prompt is not among them. */
export interface Refusal {
  readonly call: Call;
  readonly at: string;
  readonly version?: string;
  /** What the model was told, cut short and not masked. */
  readonly text: string;
}

export interface VersionSeen {
  readonly version: string;
  readonly firstSeen: string;
  readonly lastSeen: string;
}

/** A call has no mode or surface where its transcript gives none. */
export type CountedCall = Call & { readonly origin: 'history'; count: number; lastSeen: string };

/** A place in which history was looked for, and what it held. */
export interface SearchedPlace {
  /** As the user gave it, or else Claude Code's own folder of transcripts. */
  readonly path: string;
  readonly given: boolean;
  /** Transcripts and logs of this project. */
  readonly files: number;
  /** Before `since` is applied, and repeats are left out. */
  readonly calls: number;
}

export interface History {
  /** Distinct, most frequent first. */
  readonly calls: CountedCall[];
  readonly total: number;
  readonly files: number;
  /** Lines that are torn, too long or not JSON. */
  readonly skippedLines: number;
  readonly searched: readonly SearchedPlace[];
  /** Calls that lack their main argument, which every release rejects before any rule or hook sees them. */
  readonly malformed: number;
  /** Calls that `since` left out. */
  readonly tooOld: number;
  /** In the order of their first use. */
  readonly versions: VersionSeen[];
  /** Latest first. */
  readonly refusals: Refusal[];
}

export interface TranscriptFile {
  readonly path: string;
  /** The name of the folder that Claude Code filed it under. Absent for a file that the user gave. */
  readonly folder?: string;
}

export interface FoundTranscripts {
  readonly sources: readonly (Pick<SearchedPlace, 'path' | 'given'> & { readonly files: readonly TranscriptFile[] })[];
  /** The folders that are, or were, this project. Longest first. */
  readonly checkouts: readonly string[];
}

export interface TranscriptJob extends FoundTranscripts {
  readonly options: HistoryOptions;
}

/** What the thread that reads sends: each file's new calls, and at the end the final figures of all, in that order. */
export type TranscriptPart =
  | { readonly found: CountedCall[] }
  | { readonly summary: Omit<History, 'calls'>; readonly counts: number[]; readonly lastSeen: string[] };

/** A line of a transcript, or a part of one. Nothing about its fields is certain. */
export type Entry = Readonly<Record<string, unknown>>;

/** Orders ISO timestamps. */
export const latestFirst = (a: string, b: string): number => Number(a < b) - Number(a > b);

export const textIn = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
