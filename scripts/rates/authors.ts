// The calls of each author, moved into one made-up project.
import fs from 'node:fs';
import path from 'node:path';
import { CONTENT_FIELDS } from '../../src/calls/history/content-fields.js';
import { findTranscripts, readTranscripts } from '../../src/calls/history/read.js';
import type { Call, ToolInput } from '../../src/model/call.js';
import { filedAs } from '../../src/setup/locations.js';
import { PLACE } from './probes.js';

/** A call and its share of all calls, when each author weighs alike. */
export interface RealCall {
  readonly call: Call;
  readonly author: string;
  readonly share: number;
}

export interface Corpus {
  /** The names of the authors' folders. */
  readonly authors: readonly string[];
  readonly total: number;
  readonly calls: readonly RealCall[];
}

const MEMORY_FOLDER = /(?<=\.claude\/projects\/)[\w.-]+(?=\/memory)/g;

/** A project's memory is filed under its path, so it moves with the project. */
const withOurMemory = (input: ToolInput): ToolInput =>
  JSON.parse(JSON.stringify(input).replace(MEMORY_FOLDER, filedAs(PLACE.project)));

/** Each folder in `root` holds the transcripts of one author. The mode and surface that a call was made in are left out. */
export function readCorpus(root: string): Corpus {
  const folders = fs
    .readdirSync(root)
    .sort()
    .map((name) => fs.realpathSync(path.join(root, name)));
  let total = 0;
  const calls = folders.flatMap((folder) => {
    const options = { setup: PLACE, paths: [folder], unhooked: [...CONTENT_FIELDS.keys()], refusals: false };
    const history = readTranscripts({ ...findTranscripts(options), options });
    total += history.total;
    return history.calls.map(({ tool, input, cwd, count }) => ({
      call: { tool, input: withOurMemory(input), cwd },
      author: path.basename(folder),
      share: count / history.total / folders.length,
    }));
  });
  return { authors: folders.map((folder) => path.basename(folder)), total, calls };
}
