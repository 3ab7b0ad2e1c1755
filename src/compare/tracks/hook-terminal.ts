// Whether a hook needs a terminal. A contained run has none on any release, so only its scripts can tell.
import { readIfAble } from '../../setup/reading.js';
import type { Hook } from '../../setup/types.js';
import type { Files } from '../../support/files.js';
import path from '../../support/paths.js';
import { codeOf, withoutComments } from './hook-subjects.js';

const OPENS_TERMINAL = /\/dev\/tty(?![\w$*{])/;
/** The ways of reaching the terminal that need none of the hook's own. */
const FINDS_TERMINAL = /terminalSequence|\btty=|\bpane_tty\b|\bclient_tty\b/;
/** The end of a script's path, after whatever variable stands for its folder. */
const SCRIPT_PATH = /(?<![\w$.-])[\w.-]{1,80}(?:\/[\w.-]{1,80}){0,3}\.(?:sh|bash|py|[cm]?[jt]s)\b/g;
const MAX_HELPERS = 16;

/** The texts of the scripts that a hook's scripts name, beside them. Notifications are mostly sent from one of those. */
function helpersOf({ scripts }: Hook, files: Files): string[] {
  const named = scripts.flatMap(({ path: file, text = '' }) =>
    (withoutComments(text).match(SCRIPT_PATH) ?? []).map((name) => path.join(path.dirname(file), name)),
  );
  return [...new Set(named)].slice(0, MAX_HELPERS).map((file) => withoutComments(readIfAble(file, files) ?? ''));
}

export function needsTerminal(hook: Hook, files: Files): boolean {
  const code = [codeOf(hook), ...helpersOf(hook, files)].join('\n');
  return OPENS_TERMINAL.test(code) && !FINDS_TERMINAL.test(code);
}
