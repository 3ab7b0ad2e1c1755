// From flags to the library's options.
import fs from 'node:fs';
import type { CheckOptions } from '../compare/comparison.js';
import type { Call } from '../model/call.js';
import { gitRootOf } from '../setup/locations.js';
import type { SetupOptions } from '../setup/types.js';
import { InputError } from '../support/errors.js';
import { diskFiles } from '../support/files.js';
import path from '../support/paths.js';
import type { ComparisonFlags, SetupFlags } from './flags.js';
import { showProgress, tell } from './terminal.js';

/** Either slip reads as a setup without settings, in which nothing ever changes. */
function warnOfWrongFolders({ project: [project = '.'] = [], home, managedDir }: SetupFlags): void {
  for (const [flag, folder] of Object.entries({ '--home': home, '--managed-dir': managedDir }))
    if (folder !== undefined && !fs.existsSync(folder)) tell(`warning: ${flag}: there is no folder ${folder}`);
  const has = (folder: string, name: string): boolean => fs.existsSync(path.join(folder, name));
  const start = path.resolve(project);
  if (!fs.existsSync(start) || has(start, '.claude')) return;
  const root = gitRootOf(start, diskFiles);
  if (root && has(root, '.claude/settings.json'))
    tell(
      `warning: this checks a session that starts in ${start}. For the repository's settings, add --project ${root}`,
    );
}

export function setupOptions(flags: SetupFlags): Partial<SetupOptions> {
  const { project = [], home, managedDir, settings, allowedTools, disallowedTools, addDir, pluginDir } = flags;
  if (project.length > 1) throw new InputError('This command takes one --project.');
  warnOfWrongFolders(flags);
  const mode = flags.dangerouslySkipPermissions ? 'bypassPermissions' : flags.mode;
  return {
    project: project[0],
    home,
    managedDir,
    settings,
    allowedTools,
    disallowedTools,
    addDirs: addDir,
    pluginDirs: pluginDir,
    mode,
  };
}

const MAX_CALLS_BYTES = 256 * 1024 * 1024;

async function readCalls(file: string, project = '.'): Promise<Call[]> {
  const { parseCallsFile } = await import('../calls/calls-file.js');
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // A stream, since the file may be a pipe.
    for await (const chunk of file === '-' ? process.stdin : fs.createReadStream(file)) {
      size += chunk.length;
      if (size > MAX_CALLS_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new InputError(`${file}: cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
  if (size > MAX_CALLS_BYTES) throw new InputError(`${file}: over the limit of ${MAX_CALLS_BYTES >> 20} MiB`);
  return parseCallsFile(
    Buffer.concat(chunks).toString(),
    file === '-' ? 'standard input' : file,
    path.resolve(project),
  );
}

export async function checkOptions(flags: ComparisonFlags): Promise<CheckOptions> {
  const { from, to, baseRef, toManagedDir, surface, history, since, hooks, hookBudget, hookFolder, strict, all } =
    flags;
  const setup = setupOptions(flags);
  const given = [
    ...(flags.call ?? []),
    ...(flags.calls === undefined ? [] : await readCalls(flags.calls, setup.project)),
  ];
  const calls = given.length > 0 ? given : undefined;
  const onProgress = (done: number, total: number): void =>
    showProgress(done < total ? `Running hooks: ${done} of ${total}, for at most ${hookBudget} s` : undefined);
  return {
    ...setup,
    from,
    to,
    baseRef,
    toManagedDir,
    surface,
    calls,
    history,
    since,
    hooks,
    hookBudgetSeconds: hookBudget,
    hookFolders: hookFolder,
    strict,
    all,
    onProgress,
  };
}
