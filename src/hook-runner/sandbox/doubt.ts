import path from 'node:path';
import type { HookLaunch } from '../../engine/types.js';
import { hookText } from '../../setup/hook-scripts.js';
import type { Hook } from '../../setup/types.js';
import { diskFiles } from '../../support/files.js';
import { homePathsIn } from '../view/scripts.js';
import type { View } from '../view/view.js';
import type { Environment } from './environment.js';
import type { SandboxRun } from './types.js';

export interface Surroundings {
  readonly view: View;
  readonly home: string;
  readonly environment: Environment;
  readonly takesWrites: boolean;
}

const CAN_DECIDE = /[dD]ecision|\bexit\W{0,2}2\b|\breturn 2\b/;
const NO_NETWORK =
  /could(?:n't| not) (?:resolve|connect)|network is unreachable|name resolution|nodename nor servname|\b(?:ENOTFOUND|EAI_AGAIN|ENETUNREACH|EAFNOSUPPORT)\b|address family not supported/i;
const REFUSED_WRITE = /read-only file system|\bEROFS\b|value too large for defined|invalid cross-device|resource busy/i;
const REFUSED = /operation not permitted|permission denied|\bE(?:PERM|ACCES)\b/i;
const NOT_THERE =
  /no such file|not found|ENOENT|can(?:no|')t (?:open|find|create|cd|access)|not a git repo|not permitted/i;
const READING =
  /(?:\b(?:source|cat|jq|grep|open|expanduser|exec|bash|sh|python3?|node)\b[^\n|;)]*|(?:^|\s)(?:\.|-[efrsx]|<) +|= ?)["'(]*(?:\w+\.)?$/;
const LOG = /log|audit|history|cache|\.jsonl$/i;
const VARIABLE = /(?<!\\)\$\{?(\w+)|\b(?:environ(?:\.get)?|getenv|env(?:\.get)?|ENV)(?:\.|[[({]["']?)(\w+)/g;
const MAX_EXAMINED = 8000;

/** What a hook's text says that it reads. */
interface Needs {
  readonly canDecide: boolean;
  readonly hiddenFile?: string;
  readonly variables: readonly string[];
}

const needsByHook = new WeakMap<Hook, Needs>();

function needsOf(hook: Hook, { view, home }: Surroundings): Needs {
  const text = hookText(hook).replace(/^[ \t]*#.*/gm, '');
  const assigned = new Set(text.match(/\b\w+(?==(?!"?\$\{?\w+:?-))/g));
  const read = homePathsIn(text, home).filter(
    (found) => READING.test(found.before) && !LOG.test(found.path.slice(home.length)),
  );
  // A guard names .env to protect it.
  const neighbours = hook.scripts.flatMap((script) =>
    diskFiles
      .list(path.dirname(script.path))
      .filter((name) => !name.startsWith('.') && name.includes('.') && text.includes(name))
      .map((name) => path.join(path.dirname(script.path), name)),
  );
  const files = [
    ...[...hook.scripts, ...read].map((found) => found.path),
    ...neighbours.filter((file) => !LOG.test(path.basename(file))),
  ];
  return {
    canDecide: CAN_DECIDE.test(text) || hook.scripts.some((script) => !script.text),
    hiddenFile: files.find((file) => view.hides(file)),
    variables: [...new Set([...text.matchAll(VARIABLE)].map((match) => match[1] ?? match[2] ?? ''))].filter(
      (name) => !assigned.has(name),
    ),
  };
}

/** A file or program that an error message misses, and that this machine has. */
function missedFile(output: string, launch: HookLaunch, { view, environment }: Surroundings): string | undefined {
  const folders = [
    ...(environment.variables.PATH ?? '').split(':'),
    ...launch.hook.scripts.map((script) => path.dirname(script.path)),
  ];
  const candidatesIn = (line: string): string[] => {
    const name = /([\w.-]+)['’]?: (?:command )?(?:not found|No such file)|module (?:named )?'([\w./-]+)'/.exec(line);
    const names = name?.[1] ? [name[1]] : name?.[2] ? ['', '.py', '.js'].map((ending) => name[2] + ending) : [];
    return [
      ...(line.match(/(?<=['"])[^'"]+(?=['"])|[^\s'":]*\/[^\s'":]+/g) ?? []).map((file) =>
        path.resolve(launch.cwd, file),
      ),
      ...folders.flatMap((folder) => names.map((file) => path.resolve(launch.cwd, folder, file))),
    ];
  };
  const isUnwritable = (file: string): boolean =>
    /create|ENOENT|Errno 2/.test(output) &&
    !launch.hook.scripts.some((script) => script.path === file) &&
    view.hides(path.dirname(file));
  return output
    .split('\n')
    .filter((line) => NOT_THERE.test(line) || line.includes('No module named'))
    .flatMap((line) => candidatesIn(line.slice(0, 500)))
    .find((file) => view.hides(file) || isUnwritable(file));
}

/**
 * Why a contained hook may have answered otherwise outside the sandbox. A failure or a refusal is doubted when the
 * sandbox kept something from the hook, and so is silence from a hook that can decide. Any other answer stands.
 */
export function doubtAbout(
  launch: HookLaunch,
  { outcome, triedNetwork }: SandboxRun,
  surroundings: Surroundings,
): string | undefined {
  if (outcome.kind === 'unknown') return undefined;
  const needs = needsByHook.get(launch.hook) ?? needsOf(launch.hook, surroundings);
  needsByHook.set(launch.hook, needs);
  let output = outcome.kind === 'not-started' ? outcome.reason : '';
  if (outcome.kind === 'exited') {
    const decision = /"(?:permissionDecision|decision|behavior)"\s*:\s*"(\w+)"/.exec(outcome.stdout)?.[1];
    if (outcome.code === 0 && (decision ? /^(?:allow|approve)$/.test(decision) : !needs.canDecide)) return undefined;
    output = `${outcome.stderr.slice(-MAX_EXAMINED)}\n${outcome.stdout.slice(-MAX_EXAMINED)}`;
  }
  // A guard often repeats the call that it refuses, which is no complaint of its own.
  const call = JSON.stringify(launch.input);
  const complains = (pattern: RegExp): boolean => pattern.test(output) && !pattern.test(call);
  const { withheld } = surroundings.environment;

  if (triedNetwork || complains(NO_NETWORK))
    return 'it tried to use the network or a socket, and the sandbox has neither';
  const file = needs.hiddenFile ?? missedFile(output, launch, surroundings);
  if (file) return `it needs ${file}, which the sandbox hides`;
  const named = output.match(/\b[A-Z][A-Z\d]*_[A-Z\d_]+\b/g)?.filter((name) => !call.includes(name)) ?? [];
  const variable = [...needs.variables, ...named].find((name) => withheld.has(name));
  if (variable) return `it reads $${variable}, which the sandbox withholds`;
  const lacksRunBit = launch.hook.scripts.length > 0 && outcome.kind === 'exited' && outcome.code === 126;
  if (complains(REFUSED_WRITE) || (!surroundings.takesWrites && !lacksRunBit && complains(REFUSED)))
    return 'it tried a write that the sandbox refuses';
  return undefined;
}
