import fs from 'node:fs';
import type { SetupOptions } from '../../setup/types.js';
import { InputError } from '../../support/errors.js';
import { diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import { checkoutsOf, nameTestOf, realFolder } from './project.js';
import { removedWorktrees } from './removed-worktrees.js';
import { type FoundTranscripts, type HistoryOptions, type TranscriptFile, transcriptsFolder } from './types.js';

const TRANSCRIPT = /\.jsonl$/;
const FILE_KINDS = ['file', 'executable'];
const LOG = /(?<!\.meta)\.(?:jsonl|ndjson|json|log)$/;
/** A folder that is named after a path. Any other has the name that CLAUDE_CODE_PROJECT_DIR_NAME gave it. */
const NAMED_AFTER_PATH = /^(?:-|[A-Za-z]--)/;

/** A folder that cannot be read must not pass for one without history. */
function namesIn(folder: string): string[] {
  try {
    return diskFiles.kind(folder) === 'directory' ? fs.readdirSync(folder).sort() : [];
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new InputError(`${folder}: cannot be read (${code}). Pass --no-history to check without it.`);
  }
}

/** A folder's own files come first, so that a session is read before its subagents. Linked folders are not entered. */
function filesIn(folder: string, name: RegExp): string[] {
  const entries = namesIn(folder).map((entry) => path.join(folder, entry));
  const folders = entries.filter((entry) => diskFiles.kind(entry) === 'directory');
  const files = entries.filter((entry) => name.test(entry) && FILE_KINDS.includes(diskFiles.kind(entry) ?? ''));
  const isAgent = (file: string): number => Number(path.basename(file).startsWith('agent-'));
  return [
    ...files.sort((a, b) => isAgent(a) - isAgent(b)),
    ...folders.filter((entry) => !diskFiles.linkTarget(entry)).flatMap((entry) => filesIn(entry, name)),
  ];
}

/**
 * The transcripts that may be this project's, in a folder that has a subfolder for each project. The removed worktrees
 * that it shows are added to `checkouts`.
 */
function filedIn(projects: string, setup: SetupOptions, checkouts: Set<string>): TranscriptFile[] {
  const folders = namesIn(projects);
  const ofPaths = folders
    .filter((folder) => NAMED_AFTER_PATH.test(folder))
    .map((folder) => path.join(projects, folder));
  for (const worktree of removedWorktrees(realFolder(setup.project), ofPaths, [...checkouts])) checkouts.add(worktree);
  const isOurs = nameTestOf([...checkouts]);
  const mayHaveChosenNames = projects === transcriptsFolder(setup);
  return folders
    .filter((folder) => isOurs(folder) || (mayHaveChosenNames && !NAMED_AFTER_PATH.test(folder)))
    .flatMap((folder) => filesIn(path.join(projects, folder), TRANSCRIPT).map((file) => ({ path: file, folder })));
}

function givenAt(given: string, setup: SetupOptions, checkouts: Set<string>): TranscriptFile[] {
  const file = path.resolve(given);
  if (!fs.existsSync(file)) throw new InputError(`${given}: no such file or folder`);
  if (diskFiles.kind(file) !== 'directory') {
    const subagents = filesIn(path.join(file.replace(TRANSCRIPT, ''), 'subagents'), TRANSCRIPT);
    return [file, ...subagents].map((found) => ({ path: found }));
  }
  const filed = [file, path.join(file, 'projects')].flatMap((folder) => filedIn(folder, setup, checkouts));
  const found = filed.length > 0 ? filed : filesIn(file, LOG).map((log) => ({ path: log }));
  if (found.length === 0) throw new InputError(`${given}: holds no transcript or log (.jsonl, .ndjson, .json or .log)`);
  return found;
}

export function findTranscripts({ setup, paths }: Pick<HistoryOptions, 'setup' | 'paths'>): FoundTranscripts {
  const checkouts = new Set(checkoutsOf(setup));
  const own = transcriptsFolder(setup);
  const sources = paths?.length
    ? paths.map((given) => ({ path: given, given: true, files: givenAt(given, setup, checkouts) }))
    : [{ path: own, given: false, files: filedIn(own, setup, checkouts) }];
  return { sources, checkouts: [...checkouts].sort((a, b) => b.length - a.length) };
}
