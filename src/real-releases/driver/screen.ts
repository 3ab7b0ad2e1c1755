// Reading a terminal's screen.

/** A list to choose from, with the cursor on one entry. */
export interface Menu {
  readonly entries: readonly string[];
  readonly selected: number;
}

const CURSOR = /^[\s│]*❯ /;
const NUMBERED = /^[\s│]*(?:❯ )?\s*\d+\. +(.*)/;
/** Under the transcript, the input box and every dialog start with a line across the screen. */
const RULE = /^\s*╭?─{20}/;
const KEY_HINT = /Enter to (confirm|select|continue)|Esc to (cancel|exit)/i;

export const isInputBox = (lines: readonly string[], row: number): boolean =>
  !!lines[row]?.startsWith('❯') && RULE.test(lines[row - 1] ?? '');

/** The dialog that waits for a key. A command's text is never taken for one: the input box is open under it. */
export function findMenu(lines: readonly string[]): Menu | undefined {
  const at = lines.findLastIndex((line) => CURSOR.test(line) || /^❯/.test(line));
  if (at < 0) return undefined;
  if (isInputBox(lines, at)) return undefined;
  if (NUMBERED.test(lines[at] ?? '')) {
    const top = lines.slice(0, at + 1).findLastIndex((line) => /^[\s│]*(?:❯ )?\s*1\. /.test(line));
    const numbered = lines.slice(top).filter((line) => NUMBERED.test(line));
    return { entries: numbered, selected: numbered.findIndex((line) => CURSOR.test(line)) };
  }
  if (lines[at]?.startsWith('❯') || !lines.slice(at).some((line) => KEY_HINT.test(line))) return undefined;
  const top = lines.slice(0, at).findLastIndex((line) => line.trim() === '') + 1;
  const length = lines.slice(top).findIndex((line) => line.trim() === '');
  return { entries: lines.slice(top, top + length), selected: at - top };
}

/** A notice that has no choices and waits for Enter. */
export const hasNotice = (lines: readonly string[]): boolean =>
  /Enter to continue/i.test(lines.filter((line) => line.trim()).at(-1) ?? '');

/** The key that brings a menu nearer to going on: the first entry that says so, or else the selected one. */
export function nextKey({ entries, selected }: Menu): string {
  const wanted = entries.findIndex((entry) => /^[\s│❯\d.]*(Yes|Continue)\b/.test(entry));
  // A key that comes too early is echoed over the other entries.
  if (wanted < 0 && /^[\s│❯\d.]*Exit\b/.test(entries[selected] ?? '')) return '\x1b[B';
  if (wanted < 0 || wanted === selected) return '\r';
  return wanted < selected ? '\x1b[A' : '\x1b[B';
}
