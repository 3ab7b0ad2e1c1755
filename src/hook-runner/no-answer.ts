// Tells a hook that answered from one that could not. The exit status does not: Python exits 2 for a missing script,
// as a shell does for a syntax error, and a script whose jq is missing often exits 0.
import { constants } from 'node:os';
import type { HookLaunch, HookResult } from '../engine/types.js';
import { canBlock } from '../setup/hook-scripts.js';
import type { Hook } from '../setup/types.js';
import { diskFiles } from '../support/files.js';
import path from '../support/paths.js';
import { maskSecrets } from '../support/secrets/mask.js';
import { complaintsOf, decisionOf } from './output.js';
import { interpreterOf, isShellScript } from './programs.js';
import { missingDependency, missingProgram, missingScript } from './quiet-failure.js';

type Exited = Extract<HookResult, { kind: 'exited' }>;
type Script = Hook['scripts'][number];

/** Words for what a complaint names. Undefined when it turns out to be no complaint. */
type Explain = (named: string, launch: HookLaunch) => string | undefined;

const BASH_WORD = /^(?:\[\[|source|declare|shopt|function|mapfile|let)$/;
const POWERSHELL_WORD = /^[A-Z][a-z]+-[A-Z]\w+$/;
const FOR_BASH = 'it is written for bash, and was started in sh';
const SIGNAL_BASE = 128;
const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGPIPE', 'SIGTERM'] as const;
const CANNOT_RUN = [126, 127];
const NOT_RUNNABLE = /ENOENT|EACCES|not found|No such file|Permission denied/;
const FIRST_LINE_IN_CRLF = /^[^\n]*\r\n/;
/** As shells and env print one. */
const CARRIAGE_RETURN = /\r.|\\r['’]|\^M/;
const MAX_QUOTED = 120;

const quoted = (message: string): string => maskSecrets(message).slice(0, MAX_QUOTED);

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
  const script = launch.hook.scripts.find((each) => each.path === file);
  const interpreter = interpreterOf(script?.text) ?? `the interpreter of ${shown(name, launch)}`;
  return windowsLineEnds(script, launch) ?? `${interpreter} is not installed`;
}

const missingFile: Explain = (file, launch) =>
  diskFiles.kind(path.resolve(launch.cwd, file)) ? undefined : `${shown(file, launch)} does not exist`;
const missingModule: Explain = (name, launch) =>
  /^[./]/.test(name) ? `${shown(name, launch)} does not exist` : `the module ${name} is not installed`;
const notExecutable: Explain = (file, launch) =>
  diskFiles.kind(path.resolve(launch.cwd, file)) === 'file' ? `${shown(file, launch)} is not executable` : undefined;

/** How a shell starts a complaint: `guard.sh: line 3: `, `sh: 1: ` or `/bin/sh: `. */
const SHELL_PREAMBLE = String.raw`^(?:.+?: (?:-c: |eval: )?(?:line )?\d+|\S*sh): (?:exec: )?`;
const fromShell = (rest: RegExp): RegExp => new RegExp(SHELL_PREAMBLE + rest.source);

/** What could not be found or started, most telling first. */
const START_FAILURES: readonly (readonly [complaint: RegExp, explain: Explain])[] = [
  [fromShell(/(.+?): (?:(?:command )?not found|cannot execute: required file not found)$/), notFound],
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
  [fromShell(/(?:\.: |source: )?(.+?\.(?:\w*sh|py|[cm]?[jt]s)): No such file/), missingFile],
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
  /^(?:panic|Exception|ParserError): |^thread '.+'.* panicked|^jq: (?:parse )?error|^npm (?:error|ERR!) |: (?:unbound variable|parameter not set)$/;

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
  return detail && `it crashed (${quoted(detail)})`;
}

function windowsLineEnds(script: Script | undefined, launch: HookLaunch): string | undefined {
  const hasThem = script && FIRST_LINE_IN_CRLF.test(script.text ?? '');
  return hasThem ? `${shown(script.path, launch)} has Windows line ends (CRLF)` : undefined;
}

/** What the hook's own messages say went wrong. */
function statedFailure(launch: HookLaunch, result: Exited, complaints: readonly string[]): string | undefined {
  const failure = startFailure(complaints, launch);
  const showsCarriageReturn = complaints.some((line) => CARRIAGE_RETURN.test(line));
  // A shell stumbles over CRLF in many ways. Python and Node take it, except in the first line.
  const suspects = launch.hook.scripts.filter((script) => showsCarriageReturn || (failure && isShellScript(script)));
  const lineEnds = suspects.map((script) => windowsLineEnds(script, launch)).find(Boolean);
  return lineEnds ?? failure ?? crash(result, complaints);
}

/** What may lie behind a result that comes with no message. */
function unstatedFailure(launch: HookLaunch, result: Exited): string | undefined {
  const decision = decisionOf(result);
  const refuses = result.code === 2;
  if ((decision && decision !== 'allow') || (refuses && result.stderr)) return undefined;
  const script = missingScript(launch.hook);
  if (script || refuses) return script && missingFile(script, launch);
  const program = missingProgram(launch);
  if (program) return `${program} is not installed`;
  const dependency = missingDependency(launch, decision !== undefined);
  if (dependency) return notFound(dependency, launch);
  const mayAnswerLate = result.leftOpen && !decision && canBlock(launch.hook);
  return mayAnswerLate ? 'a process that it left behind may not have finished its answer' : undefined;
}

function exitCause(launch: HookLaunch, result: Exited): string | undefined {
  const { code, stdout, stderr } = result;
  // A command line may end in 2>&1.
  const complaints = complaintsOf(stderr || (decisionOf(result) ? '' : stdout), launch);
  const cause = statedFailure(launch, result, complaints) ?? unstatedFailure(launch, result);
  if (cause || !CANNOT_RUN.includes(code)) return cause;
  return `it could not start a program (${quoted(complaints.at(-1) ?? `exit ${code}`)})`;
}

/** Older releases start the command of a hook without its `args`. It then fails on its owner's machine too. */
const lacksItsArguments = ({ hook, argv = [] }: HookLaunch): boolean =>
  !!hook.args?.length && argv[0] === '/bin/sh' && argv[2] === hook.command;

/** A project's script may be built or installed later. One that the user's own settings name is missing for good. */
const lacksOwnScript = ({ hook }: HookLaunch): boolean => hook.origin.scope === 'user' && !!missingScript(hook);

/** These only tell a person something, and are often another system's. */
const LACKS_NOTIFIER = /^(?:say|osascript|afplay|terminal-notifier|notify-send|paplay|aplay|espeak) is not installed$/;

/** Why a result is not the answer that the hook's author meant it to give, in a few plain words. */
export function whyNoAnswer(launch: HookLaunch, result: HookResult): string | undefined {
  if (result.kind === 'exited') {
    const cause = lacksItsArguments(launch) || lacksOwnScript(launch) ? undefined : exitCause(launch, result);
    return cause && LACKS_NOTIFIER.test(cause) && !canBlock(launch.hook) ? undefined : cause;
  }
  if (result.kind === 'timed-out') return `it timed out after ${launch.timeoutSeconds} s`;
  return NOT_RUNNABLE.test(result.reason) ? notFound(launch.argv?.[0] ?? '', launch) : result.reason;
}
