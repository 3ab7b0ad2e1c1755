// The steps in which a call ends in a less plain way, or is made in a worktree.
import { SCENARIO_PROJECT as PROJECT } from '../scenario/scenario.js';
import type { ScriptedCall } from '../script.js';
import { bash, delegate, inMode, QUESTIONS, READ, SOON_MS, UNANSWERED_MS } from './scenes.js';
import type { Scene } from './staging.js';

const LONG = `${PROJECT}/long.txt`;
const NOTES = `${PROJECT}/notes.txt`;

export const OUTCOMES: readonly Scene[] = [
  {
    name: 'outcomes',
    say: 'try your luck',
    raises: ['PostToolUse', 'PostToolUseFailure'],
    model: [
      bash('grep none notes.txt', 'Bash-no-match'),
      bash(`seq 20000; seq -f %060g 400 > ${LONG}`, 'Bash-long'),
      { ...bash('touch refused.txt', 'Bash-declined'), decline: true },
      { ...READ, id: 'Read-first' },
      { ...READ, id: 'Read-again' },
      { tool: 'Edit', input: { file_path: NOTES, old_string: 'none', new_string: 'two' }, id: 'Edit-no-match' },
      { tool: 'Write', input: { file_path: NOTES, content: 'two\n' }, id: 'Write-over' },
      { tool: 'Read', input: { file_path: LONG }, id: 'Read-long' },
      { tool: 'Edit', input: { file_path: LONG, old_string: '00400', new_string: 'end' }, id: 'Edit-long' },
      { tool: 'mcp__kit__fail', input: {} },
      delegate({ run_in_background: false }, 'Agent-foreground'),
    ],
    subagent: [{ text: 'Looks fine.' }],
  },
  {
    name: 'background',
    say: 'start it',
    model: [{ tool: 'Bash', input: { command: 'echo out', run_in_background: true }, id: 'Bash-background' }],
    raises: ['PostToolUse'],
  },
];

const COMMIT = 'git add -A && git -c user.name=a -c user.email=a@example.com commit -qm a';

export const WORKTREES: readonly Scene[] = [
  { name: 'commit', say: 'commit', model: [bash(COMMIT)], raises: [] },
  {
    name: 'isolated',
    say: 'delegate',
    // From the background, its end would begin a turn that takes a later scene's call.
    model: [delegate({ isolation: 'worktree', run_in_background: false }, 'Agent-isolated')],
    subagent: [bash('echo out', 'Bash-isolated')],
    raises: ['PreToolUse', 'SubagentStop'],
    late: ['SubagentStop', SOON_MS],
  },
  {
    name: 'entered',
    say: 'work apart',
    model: [{ tool: 'EnterWorktree', input: { name: 'side' } }, bash('echo out', 'Bash-entered')],
    raises: ['PreToolUse', 'Stop'],
  },
  {
    name: 'started-apart',
    restart: inMode('default', '--worktree', 'other'),
    say: 'hello',
    model: [bash('echo out', 'Bash-started-apart')],
    raises: ['SessionStart', 'PreToolUse', 'Stop'],
  },
];

const leftOpen = (name: string, calls: readonly ScriptedCall[]): Scene => ({
  name,
  say: 'go on',
  model: calls.map((call) => (call === calls.at(-1) ? { ...call, patienceMs: UNANSWERED_MS } : call)),
  raises: ['Notification'],
  late: ['Notification', 0],
});

const [QUESTION, ...PLANNING] = QUESTIONS.model as [ScriptedCall, ...ScriptedCall[]];

/** A question and a plan that wait for the user. */
export const WAITING: readonly Scene[] = [leftOpen('question', [QUESTION]), leftOpen('plan', PLANNING)];
