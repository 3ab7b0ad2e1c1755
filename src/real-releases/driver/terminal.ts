// A release in a pseudo-terminal, watched and answered as a person would.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { MODES, type Mode } from '../../model/call.js';
import { quote } from '../../support/shell-quote.js';
import { type Emit, type Prompt, until } from './events.js';
import { isAnyRunning } from './processes.js';
import { findMenu, hasNotice, isInputBox, nextKey } from './screen.js';
import { exitReason, type Front, type Launch } from './surface.js';

const DESKTOP_NOTIFICATION = 777;
const SIZE = { cols: 120, rows: 60 };
const LOOK_EVERY_MS = 25;
/** A dialog ignores the keys that come just after it opens. */
const KEY_EVERY_MS = 250;
const QUIET_MS = 1200;
const ESCAPE = '\x1b';
const CLEAR_LINE = '\x15';

/** A terminal does not print its mode as data, but the transcript holds it. */
function modeInTranscript({ env }: Launch): Mode | undefined {
  const folder = path.join(env.CLAUDE_CONFIG_DIR ?? `${env.HOME}/.claude`, 'projects');
  const files = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  const text = files
    .filter((file) => /^[^/]+\/[^/]+\.jsonl$/.test(file))
    .map((file) => fs.readFileSync(path.join(folder, file), 'utf8'))
    .join('');
  const name = /"type":"user".*"permissionMode":"(\w+)"/.exec(text)?.[1];
  return MODES.find((mode) => mode === name);
}

export function startTerminal(launch: Launch, emit: Emit): Front {
  const { argv, cwd, env, prompt } = launch;
  const command = ['env', `SHELL=${env.SHELL}`, ...argv, '--', prompt].map(quote).join(' ');
  const child = spawn('script', ['-qefc', `stty cols ${SIZE.cols} rows ${SIZE.rows}; exec ${command}`, '/dev/null'], {
    cwd,
    env: { ...env, TERM: 'xterm-256color', SHELL: '/bin/sh' },
  });
  const terminal = new xterm.Terminal({ ...SIZE, scrollback: 0, allowProposedApi: true });
  const press = (keys: string): void => void child.stdin.write(keys);
  const shown = new Set<string>();
  let reported = 0;
  /** Absent once the release has written more. */
  let current: string[] | undefined;

  function lines(): string[] {
    if (current) return current;
    const { active } = terminal.buffer;
    current = Array.from({ length: SIZE.rows }, (_, row) => active.getLine(row)?.translateToString(true) ?? '');
    for (const line of current) shown.add(line);
    return current;
  }

  let dialog: 'none' | 'open' | 'answering' | 'declining' = 'none';
  let lastKey = 0;
  let lastActivity = Date.now();
  let busy = false;
  let inTurn = true;
  /** A message that is stopped before any answer comes back into the input box. */
  let hasLeftover = false;

  function pressPaced(key: string): void {
    if (Date.now() - lastKey < KEY_EVERY_MS) return;
    lastKey = Date.now();
    press(key);
  }

  function look(): void {
    const screen = lines();
    const menu = findMenu(screen);
    if (!menu) dialog = 'none';
    else if (dialog === 'answering') pressPaced(nextKey(menu));
    else if (dialog === 'declining') pressPaced(ESCAPE);
    else if (dialog === 'none') {
      dialog = 'open';
      const answer: Prompt['answer'] = (wish) => {
        if (dialog === 'open') dialog = wish === 'decline' ? 'declining' : 'answering';
        lastKey = 0;
      };
      emit({ kind: 'prompt', isOpen: () => dialog === 'open', answer });
    }
    if (!menu && hasNotice(screen)) pressPaced('\r');
    if (menu || busy) lastActivity = Date.now();
    if (!inTurn || Date.now() - lastActivity < QUIET_MS) return;
    if (isAnyRunning()) lastActivity += QUIET_MS / 4;
    else if (screen.some((line) => line.startsWith('❯'))) {
      inTurn = false;
      emit({ kind: 'idle' });
    }
  }

  terminal.onData(press);
  // The title starts with a spinner while the release works, and with a star when it waits for the user.
  terminal.onTitleChange((title) => {
    busy = /^[^\w✳]/u.test(title);
  });
  // A desktop notification counts as a line that was shown.
  terminal.parser.registerOscHandler(DESKTOP_NOTIFICATION, (text) => {
    shown.add(text);
    return true;
  });
  child.stdout.on('data', (bytes) => {
    lastActivity = Date.now();
    terminal.write(bytes, () => {
      current = undefined;
    });
  });
  child.stdin.on('error', () => {});
  child.on('error', (error) => emit({ kind: 'failure', reason: `could not be given a terminal (${error.message})` }));
  child.on('close', (code, signal) =>
    terminal.write('', () => emit({ kind: 'failure', reason: exitReason(code, signal) })),
  );
  const watching = setInterval(look, LOOK_EVERY_MS);
  child.on('close', () => clearInterval(watching));

  function expectTurnEnd(): void {
    lastActivity = Date.now();
    inTurn = true;
  }

  async function say(text: string): Promise<void> {
    if (hasLeftover) press(CLEAR_LINE);
    hasLeftover = false;
    press(text);
    // Enter that comes with the text is taken as part of a paste.
    await until(() => lines().some((line, row, all) => isInputBox(all, row) && line.includes(text)), 5000);
    await sleep(KEY_EVERY_MS);
    press('\r');
    expectTurnEnd();
  }

  return {
    say,
    expectTurnEnd,
    async settle() {
      await until(() => dialog === 'none', 10_000);
      expectTurnEnd();
    },
    interrupt() {
      press(ESCAPE);
      hasLeftover = true;
    },
    control: () => {},
    newLines() {
      lines();
      const fresh = [...shown].slice(reported);
      reported = shown.size;
      return fresh;
    },
    quit: (command = '/exit') => say(command),
    lastWords: () =>
      lines()
        .filter((line) => /\w/.test(line))
        .slice(-25)
        .join('\n'),
    async close() {
      await until(() => modeInTranscript(launch) !== undefined, 500);
      return { mode: modeInTranscript(launch) };
    },
  };
}
