// Hooks that ran, and whose result means something else than it seems to.

import { shortPath } from '../../../calls/spelling.js';
import type { HookFault, HookRun } from '../../../engine/types.js';
import { hookText, scriptsOf } from '../../../setup/hook-scripts.js';
import type { Hook, Setup } from '../../../setup/types.js';
import path from '../../../support/paths.js';
import type { Diagnoser, Problem } from '../decided-call.js';

const FIXES: Readonly<Record<HookFault, string>> = {
  'wrong-exit': 'To block, have it exit 2 with the reason on standard error.',
  'exit-2-overrides': 'Exit 0 when the hook prints a decision.',
  'timed-out':
    'Make the hook faster or raise its "timeout". Releases that know "onFailure": "block" can refuse instead.',
  'not-found': 'Correct the command, or install what it runs. Start a project path with "$CLAUDE_PROJECT_DIR"/.',
  'not-executable': 'Give the script its run bit with chmod +x.',
  'misplaced-decision': 'Move it there.',
  'invalid-output':
    'Print the decision inside "hookSpecificOutput", with "hookEventName" set to the name of the event.',
  'wrong-event': 'Set "hookEventName" to the "hook_event_name" that the hook is sent.',
  'not-json': 'Print one JSON object and nothing else. Send messages to standard error.',
};

const EXITS_1 = /\bexit[ (]+1\b/;
const CRASH = /Traceback|\w+Error\b|\bline \d+:|: (not found|No such file)|^jq: /m;

export const outputOf = ({ result }: HookRun): string =>
  result.kind === 'exited' ? `${result.stderr}\n${result.stdout}`.trim() : '';
export const hasCrashed = (run: HookRun): boolean => CRASH.test(outputOf(run));

export function runProblem(run: HookRun): Problem | undefined {
  const { fault, reason, launch } = run;
  if (!fault) return undefined;
  const source = launch.hook;
  if (fault === 'wrong-exit' && hasCrashed(run)) {
    const cause = `The hook crashes, which does not block: ${outputOf(run).split('\n').at(-1)?.slice(0, 200)}`;
    return {
      id: 'hook-crashes',
      source,
      cause,
      fix: 'Mend the error, and have the hook exit 2 when it cannot decide.',
    };
  }
  // `grep -q … && exit 2` ends with a silent 1 whenever it has no objection.
  if (fault === 'wrong-exit' && !outputOf(run) && !EXITS_1.test(hookText(source))) return undefined;
  const effect = run.answer === 'deny' ? 'The hook blocks the call' : 'The hook decides nothing';
  return { id: `hook-${fault}`, source, cause: `${effect}: ${reason?.replace(/^The /, 'the ')}.`, fix: FIXES[fault] };
}

const MISSING_PROGRAM_OR_MODULE =
  /(?:^|: )([\w.-]+): (?:command )?not found$|No module named '([\w.]+)'|Cannot find (?:module|package) '([\w@][\w/.-]*)'/m;

/** A hook that lacks a program or library says nothing of what it would answer where that is installed. */
function missingDependency({ result, launch }: HookRun): Problem | undefined {
  const name =
    result.kind === 'exited' && MISSING_PROGRAM_OR_MODULE.exec(result.stderr.slice(-2000))?.slice(1).find(Boolean);
  if (!name) return undefined;
  return {
    id: 'hook-not-found',
    source: launch.hook,
    cause: `The hook needs ${name}, which is not installed here, so what it would answer was not checked.`,
    fix: 'Install it and check again, or use --hooks assume.',
  };
}

/** One script, perhaps behind its interpreter, and its arguments. */
const SCRIPT_CALL =
  /^(?:((?:ba|z)?sh|node|python3?|ruby|bun|uv run) +)?((?:"[^"]*"|'[^']*'|[^\s"';&|])+)(?: [^;&|\n]*)?$/;

/** A script that cannot be started, in a command line plain enough to be sure that it is needed. */
export function scriptProblem(hook: Hook, { options, files }: Setup): Problem | undefined {
  const [, interpreter, word] = SCRIPT_CALL.exec(hook.command) ?? [];
  if (hook.type !== 'command' || !word) return undefined;
  const script = scriptsOf({ command: word, env: hook.env }, options, files)[0]?.path;
  // A bare name is looked up on the PATH, and an interpreter may add an extension.
  if (!script || (interpreter ? !path.extname(script) : !word.includes('/'))) return undefined;
  const name = shortPath(script, options);
  const kind = files.kind(script);
  if (!kind)
    return {
      id: 'hook-not-found',
      source: hook,
      cause: `The hook's script ${name} does not exist.`,
      fix: 'Correct the path, or restore the script.',
    };
  if (kind !== 'file' || interpreter || options.platform === 'win32') return undefined;
  return {
    id: 'hook-not-executable',
    source: hook,
    cause: `The hook's script ${name} is not executable.`,
    fix: `Run chmod +x ${name}.`,
  };
}

export const faultyHooks: Diagnoser = ({ decision, runs, context }) =>
  decision.hooks.flatMap(
    (run) =>
      scriptProblem(run.launch.hook, context.setup) ??
      (runs.includes(run) ? (missingDependency(run) ?? runProblem(run)) : undefined) ??
      [],
  );
