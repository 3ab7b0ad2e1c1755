// Tells a hook that answered from one that could not. The exit status does not: Python exits 2 for a missing script,
// as a shell does for a syntax error, and a script whose jq is missing often exits 0.
import { constants } from 'node:os';
import type { HookLaunch, HookResult } from '../engine/types.js';
import { canBlock } from '../setup/hook-scripts.js';
import type { Hook } from '../setup/types.js';
import { diskFiles } from '../support/files.js';
import { memoized } from '../support/memo.js';
import path from '../support/paths.js';
import { complaintsOf, decisionOf } from './output.js';
import { findProgram, foldersOf, interpreterOf, isShellScript, shellTextOf } from './programs.js';

type Exited = Extract<HookResult, { kind: 'exited' }>;

/** Words for what a complaint names. Undefined when it turns out to be no complaint. */
type Explain = (named: string, launch: HookLaunch) => string | undefined;

const BASH_WORD = /^(?:\[\[|source|declare|shopt|function|mapfile|let)$/;
const POWERSHELL_WORD = /^[A-Z][a-z]+-[A-Z]\w+$/;
const FOR_BASH = 'it is written for bash, and was started in sh';
const SIGNAL_BASE = 128;
const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGPIPE', 'SIGTERM'] as const;
const MAX_QUOTED = 120;

const shown = (file: string, { cwd }: HookLaunch): string =>
  file.startsWith(cwd + path.sep) ? file.slice(cwd.length + 1) : file;

function notFound(name: string, launch: HookLaunch): string {
  if (BASH_WORD.test(name)) return FOR_BASH;
  if (POWERSHELL_WORD.test(name)) return 'it is written for PowerShell';
  if (!name.includes('/')) return `${name} is not installed`;
  const file = path.resolve(launch.cwd, name);
  const kind = diskFiles.kind(file);
  if (!kind) return `${shown(name, launch)} does not exist`;
  if (kind !== 'executable') return `${shown(name, launch)} is not executable`;
  // A shell blames the script when it is the script's interpreter that is missing.
  const text = launch.hook.scripts.find((script) => script.path === file)?.text;
  return `${interpreterOf(text) ?? `the interpreter of ${shown(name, launch)}`} is not installed`;
}

const missingFile: Explain = (file, launch) =>
  diskFiles.kind(path.resolve(launch.cwd, file)) ? undefined : `${shown(file, launch)} does not exist`;
const missingModule: Explain = (name, launch) =>
  /^[./]/.test(name) ? `${shown(name, launch)} does not exist` : `the module ${name} is not installed`;
const notExecutable: Explain = (file, launch) =>
  diskFiles.kind(path.resolve(launch.cwd, file)) === 'file' ? `${shown(file, launch)} is not executable` : undefined;

/** How a shell starts a complaint: `guard.sh: line 3: `, `sh: 1: ` or `/bin/sh: `. */
const SHELL = String.raw`^(?:[^:]+: (?:-c: |eval: )?(?:line )?\d+|\S*sh): (?:exec: )?`;
const fromShell = (rest: RegExp): RegExp => new RegExp(SHELL + rest.source);

/** What could not be found or started, most telling first. */
const START_FAILURES: readonly (readonly [complaint: RegExp, explain: Explain])[] = [
  [fromShell(/([^:]+): (?:(?:command )?not found|cannot execute: required file not found)$/), notFound],
  [fromShell(/[^:]+: ([^:]+): bad interpreter/), (name) => `${name} is not installed`],
  [/^\S*env: ['‘]?([^'’:]+)['’]?: No such file/, notFound],
  [/The (?:term|argument) '(.+)' is not recognized as /, (name) => `PowerShell cannot find ${name}`],
  [/^zsh:\d+: command not found: (\S+)/, notFound],
  [/^(?:pyenv|rbenv|nodenv): (\S+): command not found/, notFound],
  [/^(?:pyenv|rbenv|nodenv): (version \S+) is not installed/, notFound],
  [/^error: Failed to spawn: `(.+)`/, notFound],
  [fromShell(/([^:]+): Permission denied$/), notExecutable],
  [fromShell(/([^:]+): (?:cannot execute binary|Exec format error)/), (file) => `${file} is built for another system`],
  [fromShell(/(?:\.: )?(?:cannot open|Can't open) ([^:]+)/), missingFile],
  [fromShell(/(?:\.: |source: )?([^:]+\.(?:\w*sh|py|[cm]?[jt]s)): No such file/), missingFile],
  [/^\S*[Pp]ython\S*: can't open file '(.+)': \[Errno 2\]/, missingFile],
  [/^Can't open perl script "(.+)"|^ruby: No such file or directory -- (.+) \(LoadError\)/, missingFile],
  [/No module named '?([\w.]+)/, missingModule],
  [/(?:Cannot find (?:module|package)|Module not found) ['"]([^'"]+)/, missingModule],
  [/cannot load such file -- (\S+)|^Can't locate (\S+) in @INC/, missingModule],
  [/error while loading shared libraries: ([^:]+)|Library not loaded: (\S+)/, (name) => `${name} is not installed`],
  [/^xcrun: error|^xcode-select: (?:error|note)|agreed to the Xcode/, () => "Xcode's command line tools do not start"],
  [
    fromShell(/(?:set: Illegal option -o pipefail|Bad substitution|Syntax error: (?:"\("|redirection) unexpected)/),
    () => FOR_BASH,
  ],
  [
    fromShell(/(?:declare|local|shopt): .*invalid|\$\{\w+(?:,,|\^\^)\}.*: bad substitution/),
    () => 'it needs a newer bash',
  ],
  [fromShell(/(?:[Ss]yntax error|unexpected EOF)/), () => 'it has a syntax error'],
];

const UNCAUGHT = /^Traceback \(most recent|^\s+File ".+", line \d+|^\s+at .+:\d+:\d+\)?$|^(?:Node\.js|Bun) v\d/;
const ERROR_LINE = /^(?:[\w.]*(?:Error|Exception)(?: \[\w+\])?|error)(?::|$)/;
const FATAL =
  /^panic: |^thread '.+'.* panicked|^jq: (?:parse )?error|^npm (?:error|ERR!) |: (?:unbound variable|parameter not set)$/;

function startFailure(complaints: readonly string[], launch: HookLaunch): string | undefined {
  for (const [pattern, explain] of START_FAILURES)
    for (const line of complaints) {
      const match = pattern.exec(line);
      const cause = match && explain(match[1] ?? match[2] ?? '', launch);
      if (cause) return cause;
    }
  return undefined;
}

function crash({ code }: Exited, complaints: readonly string[]): string | undefined {
  const error = complaints.some((line) => UNCAUGHT.test(line))
    ? (complaints.findLast((line) => ERROR_LINE.test(line)) ?? 'an uncaught error')
    : complaints.find((line) => FATAL.test(line));
  const detail = error ?? CRASH_SIGNALS.find((signal) => SIGNAL_BASE + constants.signals[signal] === code);
  return detail && `it crashed (${detail.slice(0, MAX_QUOTED)})`;
}

const PARSER_CALL = /(?:\s\|\s+|\$\(\s*)(jq|yq|python3?|node|bun|deno|uv|ruby|perl|rg)\s/g;
const PROBE = String.raw`\b(?:command -v|which|type|hash) +([\w.-]+)[^\n;|]{0,40}`;
const ANY_PROBE = new RegExp(PROBE, 'g');
const THEN_EXIT = String.raw`(?:\s*(?:echo|printf|log)\b[^\n;]{0,200}[\n;])*\s*exit\b`;
const PROBE_OR_EXIT = new RegExp(String.raw`${PROBE}\|\| *\{?${THEN_EXIT}|if ! *${PROBE}[;\n]\s*then${THEN_EXIT}`, 'g');

/** The programs that a shell hook reads its input with, or gives up without. One that has a fallback is not needed. */
const neededPrograms = memoized((hook: Hook): string[] => {
  const text = shellTextOf(hook);
  const named = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map((match) => match[1] ?? match[2] ?? '');
  const probed = named(ANY_PROBE);
  return [...new Set([...named(PARSER_CALL).filter((name) => !probed.includes(name)), ...named(PROBE_OR_EXIT)])];
});

/** Why a hook may have said nothing, where it sends its errors to /dev/null or gives up without a word. */
function quietFailure(launch: HookLaunch, { leftOpen }: Exited): string | undefined {
  const { hook, env } = launch;
  const [script] = hook.scripts;
  if (script && !hook.scripts.some((each) => diskFiles.kind(each.path))) return missingFile(script.path, launch);
  const folders = foldersOf(env.PATH ?? process.env.PATH);
  // Git Bash adds folders of its own to the PATH.
  const missing = process.platform !== 'win32' && neededPrograms(hook).find((name) => !findProgram(name, folders));
  if (missing) return `${missing} is not installed`;
  return leftOpen && canBlock(hook) ? 'a process that it left behind may not have finished its answer' : undefined;
}

function windowsLineEnds(launch: HookLaunch): string | undefined {
  const script = launch.hook.scripts.find(
    (each) => /^[^\n]*\r\n/.test(each.text ?? '') && (isShellScript(each) || interpreterOf(each.text)),
  );
  return script && `${shown(script.path, launch)} has Windows line ends (CRLF)`;
}

function exitCause(launch: HookLaunch, result: Exited): string | undefined {
  const complaints = complaintsOf(result.stderr, launch);
  const showsCarriageReturn = complaints.some((line) => /\r.|\\r['’]|\^M/.test(line));
  const failure = startFailure(complaints, launch);
  const cannotRun = result.code === 126 || result.code === 127;
  // Python and Node take CRLF, so that it breaks their scripts only in the first line.
  const mayBeLineEnds = showsCarriageReturn || cannotRun || (failure && launch.hook.scripts.every(isShellScript));
  const cause = (mayBeLineEnds && windowsLineEnds(launch)) || failure || crash(result, complaints);
  if (cause) return cause;
  if (result.code === 2 || (decisionOf(result) ?? 'allow') !== 'allow') return undefined;
  const quiet = quietFailure(launch, result);
  if (quiet || !cannotRun) return quiet;
  return `it could not start a program (${complaints.at(-1)?.slice(0, MAX_QUOTED) ?? `exit ${result.code}`})`;
}

/** Why a result is not the answer that the hook's author meant it to give, in a few plain words. */
export function whyNoAnswer(launch: HookLaunch, result: HookResult): string | undefined {
  if (result.kind === 'exited') return exitCause(launch, result);
  if (result.kind === 'timed-out') return `it timed out after ${launch.timeoutSeconds} s`;
  if (!/ENOENT|EACCES|not found|No such file|Permission denied/.test(result.reason)) return result.reason;
  return windowsLineEnds(launch) ?? notFound(launch.argv?.[0] ?? '', launch);
}
