// What a hook's answer rests on, as against a helper that it can do without.
import { type Command, parse, type Statement, type Word } from 'unbash';
import type { HookLaunch } from '../../engine/types.js';
import { canBlock } from '../../setup/hook-scripts.js';
import { isToolHook } from '../../setup/hooks.js';
import type { Hook } from '../../setup/types.js';
import { cached, memoized } from '../../support/memo.js';
import path from '../../support/paths.js';
import { quote } from '../../support/shell-quote.js';
import { interpreterOf, isShellScript, withoutComments } from '../programs.js';
import { Places, withOwnPathAsArgument } from './places.js';
import { gatesOf, handoverOf, lastWorking, type Step, wordsOf } from './steps.js';

export interface Dependency {
  /** An absolute path, or a name to look for on the PATH. */
  readonly name: string;
  /** It is started, and not only read by an interpreter. */
  readonly isStarted: boolean;
  /** Without it, the hook prints a stand-in decision. */
  readonly hasStandIn: boolean;
}

export interface Reliance {
  readonly dependencies: readonly Dependency[];
  /** The command line, changed to show the errors that it throws away from those. Absent when there are none. */
  readonly withErrorsShown?: string;
}

type Script = Hook['scripts'][number];
type Edit = readonly [from: number, to: number, text: string];

const WRAPPER = /^(?:exec|env|nice|nohup)$|^\w+=/;
const SOURCES = /^(?:source|\.)$/;
const SHELL = /(?:^|\/)(?:ba|da|z)?sh$/;
const INTERPRETER = /(?:^|\/)(?:(?:ba|da|z)?sh|python[\d.]*|node|bun|deno|uv|tsx|ruby|perl|php)$/;
const SCRIPT_FILE = /\.(?:\w*sh|py|[cm]?[jt]s|rb|pl|php)$/;
const BUILTIN =
  /^(?:[:[]|cd|pushd|popd|command|builtin|type|hash|read|mapfile|readarray|eval|set|shopt|unset|export|declare|local|readonly|let|shift|trap|wait|kill|ulimit|umask|return|exit|true|false|echo|printf|pwd)$/;
/** They tell a person something, and differ from one system to the next. */
const NOTIFIER =
  /^(?:afplay|aplay|paplay|say|espeak|osascript|notify-send|terminal-notifier|powershell\.exe|tmux|tput)$/;
const PLAIN_NAME = /^[\w.-]+$/;
/** After these, a name may be a function, or lie in a folder that we do not know. */
const CHANGES_NAMES = /\bPATH=|(?:^|[\s;&|])(?:source|\.|eval) +["'$~/.\w]/;

const discards = ({ redirects }: Command, descriptor: string, source: string): Command['redirects'] =>
  redirects.filter(({ pos, end }) =>
    new RegExp(String.raw`^(?:${descriptor}|&)>>? *\/dev\/null$`).test(source.slice(pos, end)),
  );

/** The program that a command starts, and the file that this program is given to run. */
function startedBy(command: Command): { readonly program?: Word; readonly file?: Word } {
  const words = wordsOf(command);
  const [program, ...args] = words.slice(words.findIndex(({ value }) => !WRAPPER.test(value)));
  if (!program || WRAPPER.test(program.value)) return {};
  if (SOURCES.test(program.value)) return { file: args[0] };
  const first = args.find(({ value }) => value !== 'run' && value !== '-u');
  const runsFile = INTERPRETER.test(program.value) && first && SCRIPT_FILE.test(first.value);
  return { program, file: runsFile ? first : undefined };
}

/** Reads one shell text: a hook's command line, or a script that it starts. */
class Reading {
  readonly dependencies: Dependency[] = [];
  private readonly edits = new Map<number, Edit>();
  private readonly places: Places;

  constructor(
    private readonly launch: Pick<HookLaunch, 'hook' | 'env' | 'cwd'>,
    private readonly source: string,
    folder: string | undefined,
    private readonly script?: Script,
  ) {
    this.places = new Places(source, { ...launch.env, 0: script?.path }, folder);
    const { commands, errors } = parse(source);
    if (errors) return;
    const last = lastWorking(commands);
    for (const statement of commands) {
      const isOptional = this.decides(source.slice(0, statement.pos)) && !this.answersIn(source.slice(statement.pos));
      // On other events, a script tends to end with a formatter or the like.
      const handsOver = script
        ? statement === last && isToolHook(launch.hook)
        : statement === last || this.decides(source.slice(statement.pos, statement.end));
      const gates = gatesOf(statement);
      const handover = handsOver ? handoverOf(statement) : [];
      // `cd hooks && ./guard.sh` starts its guard in the new folder.
      this.places.follow(statement);
      if (isOptional) continue;
      for (const step of gates) this.take(step, statement);
      for (const step of handover) if (this.mayAnswer(step, statement)) this.take(step, statement);
    }
  }

  get withErrorsShown(): string | undefined {
    if (this.edits.size === 0) return undefined;
    const lastFirst = [...this.edits.values()].sort(([a], [b]) => b - a);
    return lastFirst.reduce((text, [from, to, put]) => text.slice(0, from) + put + text.slice(to), this.source);
  }

  private decides(text: string): boolean {
    const { hook } = this.launch;
    const code = withoutComments(text);
    const scripts = hook.scripts.filter((each) => each !== this.script && code.includes(path.basename(each.path)));
    return canBlock({ ...hook, command: code, args: [], scripts });
  }

  private answersIn(text: string): boolean {
    return this.decides(text) || /\bexec /.test(withoutComments(text));
  }

  /** Not when both its output and its status are thrown away. */
  private mayAnswer(step: Step, { command: node, end }: Statement): boolean {
    if (!('command' in step)) return false;
    const keepsStatus = node === step.command && !/\bexit 0\b/.test(this.source.slice(end));
    return keepsStatus || discards(step.command, '1?', this.source).length === 0;
  }

  private take(step: Step, statement: Statement): void {
    const hasStandIn = /decision/i.test(this.source.slice(statement.pos, statement.end));
    const need = (name: string | undefined, isStarted: boolean): void => {
      if (name) this.dependencies.push({ name, isStarted, hasStandIn });
    };
    if ('test' in step) {
      if (step.test === '-x' || this.runsLater(step.file, statement))
        need(this.places.pathOf(step.file), step.test === '-x');
      return;
    }
    const { program, file } = startedBy(step.command);
    const name = program && this.places.valueOf(program);
    if (name && NOTIFIER.test(path.basename(name))) return;
    const programPath = program && name?.includes('/') ? this.places.pathOf(program) : undefined;
    const filePath = file && this.places.pathOf(file);
    const isOnPath = name !== undefined && this.isOnPath(name);
    need(isOnPath ? name : programPath, true);
    need(filePath, false);
    if (programPath || filePath || (isOnPath && !this.script)) this.showErrorsOf(step.command);
    if (program && !this.script) this.enter(file ?? program, file && program);
  }

  private isOnPath(name: string): boolean {
    if (!PLAIN_NAME.test(name) || BUILTIN.test(name) || CHANGES_NAMES.test(withoutComments(this.source))) return false;
    return !new RegExp(String.raw`\b${name} *\(\)|\bfunction ${name}\b`).test(this.source);
  }

  /** A file that is only tested for, such as a list of rules or a switch, may be absent by design. */
  private runsLater(file: Word, { end }: Statement): boolean {
    const before = this.source.slice(end).split(file.text).slice(0, -1);
    return before.some((text) => {
      const word = /\S*(?= +$)/.exec(text.slice(-40))?.[0] ?? '';
      return SOURCES.test(word) || INTERPRETER.test(word) || word === 'exec' || word === 'run';
    });
  }

  private showErrorsOf(command: Command): void {
    const { source } = this;
    const dropsOutput = discards(command, '1?', source).length > 0;
    const joined = command.redirects.filter(({ pos, end }) => dropsOutput && source.slice(pos, end) === '2>&1');
    for (const { pos, end } of [...discards(command, '2', source), ...joined])
      this.edits.set(pos, [pos, end, source[pos] === '&' ? '>/dev/null' : '']);
  }

  /** Goes on in a shell script that the command line starts, by itself or through `shell`. */
  private enter(word: Word, shell: Word | undefined): void {
    const file = this.places.pathOf(word);
    const script = this.launch.hook.scripts.find((each) => each.path === file);
    if (!script?.text || !isShellScript(script) || (shell && !SHELL.test(shell.value))) return;
    const inner = new Reading(this.launch, script.text, this.places.folder, script);
    this.dependencies.push(...inner.dependencies);
    const text = inner.withErrorsShown;
    if (!text) return;
    const start = shell ? '' : quote(interpreterOf(script.text) ?? 'sh');
    this.edits.set(word.pos, [word.pos, word.pos, `${start} -c ${quote(withOwnPathAsArgument(text))} `]);
  }
}

const relianceIn = memoized((hook: Hook) =>
  cached((surroundings): Reliance => {
    const { cwd, env, line } = JSON.parse(surroundings);
    const { dependencies, withErrorsShown } = new Reading({ hook, cwd, env }, line, cwd);
    return { dependencies, withErrorsShown };
  }),
);

export function relianceOf({ hook, cwd, env, argv = [] }: HookLaunch): Reliance {
  // Git Bash has paths and a PATH of its own.
  if (hook.shell === 'powershell' || process.platform === 'win32') return { dependencies: [] };
  const isShellForm = argv.length === 3 && argv[0] === '/bin/sh' && argv[1] === '-c';
  const line = isShellForm ? argv[2] : argv.map(quote).join(' ');
  return relianceIn(hook)(JSON.stringify({ cwd, env, line }));
}
