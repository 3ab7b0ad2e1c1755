// Whether the sandbox, by keeping something from a hook, may have changed its answer.
import path from 'node:path';
import type { HookLaunch, HookResult } from '../../engine/types.js';
import { ancestorsOf } from '../../setup/locations.js';
import type { Hook } from '../../setup/types.js';
import { diskFiles } from '../../support/files.js';
import { memoized } from '../../support/memo.js';
import { complaintsOf, decisionOf } from '../output.js';
import { foldersOf, programsOf } from '../programs.js';
import { dependenciesOf, locationOf } from '../quiet-failure.js';
import { isCredentialName } from '../view/credentials.js';
import { packageOf } from '../view/packages.js';
import { realPath, type View } from '../view/view.js';
import type { Environment } from './environment.js';
import { type Needs, needsOf } from './needs.js';
import type { Sandbox } from './types.js';

export interface Surroundings {
  readonly view: View;
  readonly home: string;
  readonly sandbox: Pick<Sandbox, 'takesWrites' | 'replacesFiles'>;
  /** Whether `--hook-folder` would take this folder. */
  readonly canShow: (folder: string) => boolean;
}

export interface ContainedRun {
  readonly launch: HookLaunch;
  readonly result: HookResult;
  readonly environment: Environment;
  readonly triedNetwork?: boolean;
}

export const RUN_UNCONTAINED = '(--hooks run runs it uncontained)';

const UV_OFFLINE = /network (?:connectivity is|was) disabled|uv is set to offline|not found in the cache/i;
const NO_NETWORK =
  /could(?:n't| not) (?:resolve|connect)|network is unreachable|name resolution|nodename nor servname|\b(?:ENOTFOUND|EAI_AGAIN|ENETUNREACH|EAFNOSUPPORT|ENOTCACHED)\b|address family not supported/i;
const REFUSED_WRITE = /read-only file system|\bEROFS\b|value too large for defined|invalid cross-device|resource busy/i;
const REFUSED = /operation not permitted|permission denied|\bE(?:PERM|ACCES)\b/i;
const NOT_THERE =
  /no such file|not found|ENOENT|can(?:no|')t (?:open|find|create|cd|access)|not a git repo|not permitted|No module named/i;
const FAILED_TO_CREATE = /create|ENOENT|Errno 2/;
/** Xcode's shims complain of their cache and go on. Current releases give a hook no terminal either. */
const HARMLESS = /couldn't create cache file .*xcrun_db|\/dev\/tty\b/;
const PROGRAM_NAME = /([\w.-]+)['’]?: (?:command )?(?:not found|No such file)/;
const MODULE_NAME = /(?:module|package) (?:named )?['"]([\w@./-]+)['"]/;
const PATH_LIKE = /(?<=['"])[^'"]+(?=['"])|[^\s'":]*\/[^\s'":]+/g;
const VARIABLE_NAME = /\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/g;

/** Where the file, program or module that a complaint is about may lie. */
function filesMeantBy(line: string, { launch, environment: { variables } }: ContainedRun): string[] {
  const scriptFolders = launch.hook.scripts.map((script) => path.dirname(script.path));
  const program = PROGRAM_NAME.exec(line)?.[1];
  const module = MODULE_NAME.exec(line)?.[1];
  const files: string[] = [...(line.match(PATH_LIKE) ?? [])];
  if (program)
    for (const folder of [...foldersOf(variables.PATH), ...scriptFolders]) files.push(path.join(folder, program));
  if (module) {
    const packageFolders = scriptFolders.flatMap(ancestorsOf).map((folder) => path.join(folder, 'node_modules'));
    const searched = [...foldersOf(variables.PYTHONPATH), ...foldersOf(variables.NODE_PATH)];
    for (const folder of [...scriptFolders, ...packageFolders, ...searched])
      files.push(...['', '.py', '.js'].map((ending) => path.resolve(launch.cwd, folder, module + ending)));
  }
  return files.map((file) => path.resolve(launch.cwd, file));
}

/** A file that a complaint misses, and that this machine has. */
function missedFile(complaints: readonly string[], run: ContainedRun, view: View): string | undefined {
  const isScript = (file: string): boolean => run.launch.hook.scripts.some((script) => script.path === file);
  for (const line of complaints.filter((each) => NOT_THERE.test(each)))
    for (const file of filesMeantBy(line, run)) {
      if (view.hides(file)) return file;
      if (FAILED_TO_CREATE.test(line) && !isScript(file) && view.hides(path.dirname(file))) return path.dirname(file);
    }
  return undefined;
}

function hiddenFileReason(file: string, { canShow }: Surroundings): string {
  const folder = packageOf(file) ?? (diskFiles.kind(file) === 'directory' ? file : path.dirname(file));
  const helps = canShow(realPath(folder) ?? folder) && !file.split('/').some(isCredentialName);
  return `it needs ${file}, which the sandbox hides ${helps ? `(--hook-folder ${folder} shows it)` : RUN_UNCONTAINED}`;
}

function outputOf(result: HookResult): string {
  if (result.kind === 'exited') return `${result.stderr}\n${result.stdout}`;
  return result.kind === 'not-started' ? result.reason : '';
}

/** An allow stands, and so does silence from a hook that never decides. */
function stands(result: HookResult, needs: Needs): boolean {
  if (result.kind !== 'exited' || result.code !== 0) return false;
  const decision = decisionOf(result);
  return decision ? decision === 'allow' : !needs.canDecide;
}

/** Gives, for a run, why its hook may have answered otherwise outside the sandbox, with the remedy. */
export function interferenceIn(surroundings: Surroundings): (run: ContainedRun) => string | undefined {
  const { view, home, sandbox } = surroundings;
  const unreadableGitConfigs = sandbox.replacesFiles ? [] : view.gitConfigs;
  const needsOfHook = memoized((hook: Hook) => {
    const needs = needsOf(hook, home);
    const files = [...needs.files, ...(programsOf(hook).includes('git') ? unreadableGitConfigs : [])];
    return { ...needs, hiddenFile: files.find((file) => view.hides(file)) };
  });

  return (run) => {
    const { launch, result, environment } = run;
    const needs = needsOfHook(launch.hook);
    const complaints = complaintsOf(outputOf(result), launch).filter((line) => !HARMLESS.test(line));
    const complains = (pattern: RegExp): boolean => complaints.some((line) => pattern.test(line));
    const missed = missedFile(complaints, run, view);
    if (missed && !(result.kind === 'exited' && decisionOf(result) === 'allow'))
      return hiddenFileReason(missed, surroundings);
    if (complains(UV_OFFLINE))
      return `uv would have to download what it needs; ${sandbox.takesWrites ? 'run it once to fill its cache ' : ''}${RUN_UNCONTAINED}`;
    const hidden = dependenciesOf(launch, result.kind === 'exited' && decisionOf(result) !== undefined)
      .map((dependency) => locationOf(dependency, launch))
      .find((file) => file && view.hides(file));
    if (hidden) return hiddenFileReason(hidden, surroundings);
    if (stands(result, needs)) return undefined;

    if (run.triedNetwork || complains(NO_NETWORK))
      return `it tried to use the network or a socket, and the sandbox has neither ${RUN_UNCONTAINED}`;
    if (needs.hiddenFile) return hiddenFileReason(needs.hiddenFile, surroundings);
    const named = complaints.flatMap((line) => line.match(VARIABLE_NAME) ?? []);
    const variable = [...needs.variables, ...named].find((name) => environment.withheld.has(name));
    if (variable) return `it reads $${variable}, which the sandbox withholds ${RUN_UNCONTAINED}`;

    const exited = result.kind === 'exited' ? result : undefined;
    const lacksRunBit = launch.hook.scripts.length > 0 && exited?.code === 126;
    const isSilent = exited?.code === 0 && !decisionOf(exited);
    const mayHaveFailedToWrite = (!lacksRunBit && complains(REFUSED)) || (isSilent && needs.hidesFailedWrites);
    if (complains(REFUSED_WRITE) || (!sandbox.takesWrites && mayHaveFailedToWrite))
      return `it writes or opens a file that the sandbox refuses it ${RUN_UNCONTAINED}`;
    return undefined;
  };
}
