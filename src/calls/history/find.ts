import fs from 'node:fs';
import path from 'node:path';
import { userDir } from '../../setup/locations.js';
import { InputError } from '../../support/errors.js';
import { diskFiles } from '../../support/files.js';
import { mayBeInside } from './project.js';
import type { HistoryOptions, TranscriptFile } from './types.js';

const TRANSCRIPT = /\.jsonl$/;
const LOG = /(?<!\.meta)\.(?:jsonl|ndjson|json|log)$/;

/** A folder's own files come first, so that a session is read before its subagents. Linked folders are not entered. */
function filesIn(folder: string, name: RegExp): string[] {
  const entries = diskFiles.list(folder).map((entry) => path.join(folder, entry));
  const folders = entries.filter((entry) => diskFiles.kind(entry) === 'directory');
  const files = entries.filter(
    (entry) => name.test(entry) && /^(?:file|executable)$/.test(diskFiles.kind(entry) ?? ''),
  );
  const isAgent = (file: string): number => Number(path.basename(file).startsWith('agent-'));
  return [
    ...files.sort((a, b) => isAgent(a) - isAgent(b)),
    ...folders.filter((entry) => !diskFiles.linkTarget(entry)).flatMap((entry) => filesIn(entry, name)),
  ];
}

/** The transcripts that may be this project's, in a folder that has a subfolder for each project. */
const filedIn = (projects: string, checkouts: readonly string[]): TranscriptFile[] =>
  diskFiles
    .list(projects)
    .filter((folder) => checkouts.some((checkout) => mayBeInside(folder, checkout)))
    .flatMap((folder) => filesIn(path.join(projects, folder), TRANSCRIPT).map((file) => ({ path: file, folder })));

function givenAt(given: string, checkouts: readonly string[]): TranscriptFile[] {
  const file = path.resolve(given);
  if (!fs.existsSync(file)) throw new InputError(`${given}: no such file or folder`);
  if (diskFiles.kind(file) !== 'directory') {
    const subagents = filesIn(path.join(file.replace(TRANSCRIPT, ''), 'subagents'), TRANSCRIPT);
    return [file, ...subagents].map((found) => ({ path: found }));
  }
  const filed = [file, path.join(file, 'projects')].flatMap((folder) => filedIn(folder, checkouts));
  const found = filed.length > 0 ? filed : filesIn(file, LOG).map((log) => ({ path: log }));
  if (found.length === 0) throw new InputError(`${given}: holds no transcript or log (.jsonl, .ndjson, .json or .log)`);
  return found;
}

export function findTranscripts({ setup, paths }: HistoryOptions, checkouts: readonly string[]): TranscriptFile[] {
  if (!paths?.length) return filedIn(path.join(userDir(setup), 'projects'), checkouts);
  return [...new Map(paths.flatMap((given) => givenAt(given, checkouts)).map((file) => [file.path, file])).values()];
}
