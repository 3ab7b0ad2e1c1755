// Finds, in a hook's text, what is missing when the hook throws its errors away or gives up without a word.
import type { HookLaunch } from '../engine/types.js';
import type { Hook } from '../setup/types.js';
import { diskFiles } from '../support/files.js';
import { memoized } from '../support/memo.js';
import path from '../support/paths.js';
import { findProgram, foldersOf, programsOf, shellTextOf } from './programs.js';
import { type Dependency, relianceOf } from './reliance/index.js';

const PARSER_CALL = /(?:\s\|\s+|\$\(\s*)(jq|yq|python3?|node|bun|deno|uv|ruby|perl|rg)\s/g;
const PROBE = String.raw`\b(?:command -v|which|type|hash) +([\w.-]+)[^\n;|]{0,40}`;
const ANY_PROBE = new RegExp(PROBE, 'g');
const THEN_EXIT = String.raw`(?:\s*(?:echo|printf|log)\b[^\n;]{0,200}[\n;])*\s*exit\b`;
const PROBE_OR_EXIT = new RegExp(String.raw`${PROBE}\|\| *\{?${THEN_EXIT}|if ! *${PROBE}[;\n]\s*then${THEN_EXIT}`, 'g');

/** After that, a relative path is not where it seems to be. */
const CHANGES_FOLDER = /\b(?:cd|pushd) |--(?:cwd|directory)\b/;
const STARTED_WORD = /(?<=^|[;&|]|\b(?:exec|then|\w*sh|python3?|node|bun|run|tsx|ruby|perl) ) *([^\s;&|]+)/gm;

/** What a hook starts, reads its input with, or gives up without. A program that has a fallback is not needed. */
const neededPrograms = memoized((hook: Hook): string[] => {
  const text = shellTextOf(hook);
  const named = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1] ?? match[2] ?? '');
  const probed = named(ANY_PROBE);
  const used = [...programsOf({ ...hook, scripts: [] }), ...named(PARSER_CALL)];
  return [...new Set([...used.filter((name) => !probed.includes(name)), ...named(PROBE_OR_EXIT)])];
});

export function missingProgram({ hook, env }: HookLaunch): string | undefined {
  // Git Bash adds folders of its own to the PATH.
  if (process.platform === 'win32') return undefined;
  const folders = foldersOf(env.PATH ?? process.env.PATH);
  return neededPrograms(hook).find((name) => !findProgram(name, folders));
}

/** The script that a command line starts, when none that it names exists. A guard may name one only to refuse it. */
export function missingScript({ command, scripts }: Hook): string | undefined {
  if (CHANGES_FOLDER.test(command) || scripts.some((script) => diskFiles.kind(script.path))) return undefined;
  const line = command.replace(/["']/g, '');
  const started = [...line.matchAll(STARTED_WORD)].map(([, word = '']) => path.basename(word));
  return scripts.find((script) => started.includes(path.basename(script.path)))?.path;
}

/** Where something that a hook relies on lies on this machine. */
export const locationOf = ({ name }: Dependency, { env }: HookLaunch): string | undefined =>
  path.isAbsolute(name) ? name : findProgram(name, foldersOf(env.PATH ?? process.env.PATH));

function isUsable(dependency: Dependency, launch: HookLaunch): boolean {
  const file = locationOf(dependency, launch);
  const kind = file && diskFiles.kind(file);
  return dependency.isStarted ? kind === 'executable' || kind === 'directory' : !!kind;
}

/** What the answer rests on. A decision is the hook's own, unless it prints one in place of what it lacks. */
export const dependenciesOf = (launch: HookLaunch, hasDecided: boolean): Dependency[] =>
  relianceOf(launch).dependencies.filter(({ hasStandIn }) => hasStandIn || !hasDecided);

export const missingDependency = (launch: HookLaunch, hasDecided: boolean): string | undefined =>
  dependenciesOf(launch, hasDecided).find((dependency) => !isUsable(dependency, launch))?.name;
