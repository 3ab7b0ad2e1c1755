// The forms of answer whose fate the census records, and how to tell that a hook gives one.
import type { Hook } from '../../setup/types.js';
import type { HookResult } from '../types.js';
import { readOutput } from './output.js';

/** The longest text that every release passes on whole. */
export const CONTEXT_LIMIT = 10_000;

interface Given {
  readonly code: number;
  readonly stderr: string;
  /** What it printed, unless that is JSON. */
  readonly text: string;
  /** Its JSON, written without white space. */
  readonly json: string;
  readonly lines: number;
  readonly context: string;
}

export interface Form {
  /** What the hook does, to follow "its". */
  readonly name: string;
  /** What a hook's text holds if it can answer so. */
  readonly clue: RegExp;
  /** Set when the clue is proof enough, for a hook that answers so only on some inputs. */
  readonly isPlainInText?: true;
  /** Set when a hook without the clue is not worth a run. */
  readonly needsClue?: true;
  /** Set when so few hooks answer so that one which cannot be run is taken not to. */
  readonly isUnlikely?: true;
  /** The events on which alone it is likely. */
  readonly likelyOn?: readonly string[];
  /** Set for the forms of a hook with `async`, whose other answers count for nothing. */
  readonly inBackground?: true;
  /** Which hooks it can be about at all. */
  fits?(hook: Hook): boolean;
  isGiven(answer: Given): boolean;
}

const ANY = /^/;
const CONTEXT = /additionalContext/;
/** What a hook spends seconds on. */
const SLOW_WORK = /\b(?:curl|wget|sleep|rsync|npx|claude +-p|git +(?:push|pull|fetch)|urlopen|requests\.post|fetch\()/;
/** A path with `..` in it, in a script that never resolves one. */
const UNRESOLVED_PATH =
  /^(?!.*(?:realpath|readlink|\bpwd\b|resolve\(|abspath|normpath)).*\/\.\.\/[^\n]*(?:\$|worktree)/s;
const SESSION_END_SECONDS = 1.5;
const BRACED = /^\{.*\}$/s;

/** A form that shows in a hook's text as it does in its JSON. */
const spelled = (name: string, clue: RegExp): Form => ({
  name,
  clue,
  isPlainInText: true,
  isGiven: ({ json }) => clue.test(json),
});

/** A form that no run shows. */
const written = (name: string, clue: RegExp): Form => ({
  ...spelled(name, clue),
  needsClue: true,
  isGiven: () => false,
});

/** By the second part of a fact's aspect: `long-text` of `tells.long-text`. */
export const FORMS: Readonly<Record<string, Form>> = {
  text: { name: 'output', clue: ANY, isGiven: ({ code, text }) => code === 0 && text !== '' },
  'long-text': {
    name: 'long output',
    likelyOn: ['SessionStart'],
    clue: ANY,
    isGiven: ({ code, text }) => code === 0 && text.length > CONTEXT_LIMIT,
  },
  'broken-json': {
    name: 'invalid JSON',
    clue: /\{\s*\\?["']/,
    isUnlikely: true,
    isGiven: ({ code, text }) => code === 0 && BRACED.test(text),
  },
  context: { name: 'context', clue: CONTEXT, isPlainInText: true, isGiven: ({ context }) => context !== '' },
  'long-context': { name: 'long context', clue: CONTEXT, isGiven: ({ context }) => context.length > CONTEXT_LIMIT },
  'misplaced-context': {
    name: 'context',
    clue: CONTEXT,
    isUnlikely: true,
    isGiven: ({ json, context }) => !context && CONTEXT.test(json),
  },
  'unnamed-context': {
    name: 'context',
    clue: CONTEXT,
    isUnlikely: true,
    isGiven: ({ json }) => CONTEXT.test(json) && !json.includes('hookEventName'),
  },
  message: spelled('message', /systemMessage/),
  // A hook that also opens /dev/tty is written for the releases that lack this.
  terminalSequence: { ...spelled('terminalSequence', /^(?!.*\/dev\/tty\b).*terminalSequence/s), needsClue: true },
  error: { name: 'error', clue: ANY, isUnlikely: true, isGiven: ({ code, stderr }) => code === 1 && stderr !== '' },
  'exit-2': { name: 'exit 2', clue: /\bexit[ (]+2\b/i, isPlainInText: true, isGiven: ({ code }) => code === 2 },
  block: spelled('block', /decision\W+block/),
  halt: spelled('"continue": false', /continue\\?["']?\s*[:=]\s*false/i),
  addRules: spelled('new rule', /addRules/),
  acceptEdits: spelled('setMode', /^(?=.*setMode)(?=.*acceptEdits)/s),
  bypassPermissions: spelled('setMode', /^(?=.*setMode)(?=.*bypassPermissions)/s),
  variables: spelled('CLAUDE_ENV_FILE', /CLAUDE_ENV_FILE/),
  updatedToolOutput: spelled('updatedToolOutput', /updatedToolOutput/),
  'dotted-path': written('path with ".."', UNRESOLVED_PATH),
  timeout: {
    ...written('slow work', SLOW_WORK),
    fits: ({ timeoutSeconds = 0 }) => timeoutSeconds > SESSION_END_SECONDS,
  },
  async: { ...written('slow work in the background', SLOW_WORK), inBackground: true },
  'async-context': { ...spelled('context', CONTEXT), needsClue: true, inBackground: true },
  'async-lines': {
    name: 'JSON over several lines',
    clue: CONTEXT,
    needsClue: true,
    inBackground: true,
    isUnlikely: true,
    isGiven: ({ context, lines }) => context !== '' && lines > 1,
  },
};

export function gives(form: Form, result: HookResult): boolean {
  if (result.kind !== 'exited') return false;
  const { code, stdout, stderr } = result;
  const printed = readOutput(stdout);
  const isText = printed.kind === 'text';
  return form.isGiven({
    code,
    stderr,
    text: isText ? stdout.trim() : '',
    json: isText ? '' : stdout.replace(/\s/g, ''),
    lines: stdout.trim().split('\n').length,
    context: (printed.kind === 'json' && printed.output.hookSpecificOutput?.additionalContext) || '',
  });
}
