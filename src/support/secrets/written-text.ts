export const CONTENTS = '[contents]';

const OPENING = /(?<!<)<<-? {0,4}\\?(['"]?)([\w.-]{1,80})\1/g;
const WRITES_FILE = /(?<![2=>-])>{1,2}\|? {0,4}(?![&> ]|\/dev\/null)|\b(?:tee|dd|sponge|patch|apply)\b/;

/** Leaves out the body of each here-document that is written to a file. */
function withoutWrittenHeredocs(command: string): string {
  if (!command.includes('<<')) return command;
  const shown: string[] = [];
  /** The delimiters of the open documents, the current one last. */
  let open: string[] = [];
  for (const line of command.split('\n')) {
    if (open.length === 0) {
      shown.push(line);
      if (WRITES_FILE.test(line)) open = Array.from(line.matchAll(OPENING), (match) => match[2] ?? '').reverse();
    } else if (line.trim() === open.at(-1)) {
      shown.push(line);
      open.pop();
    } else if (shown.at(-1) !== CONTENTS) shown.push(CONTENTS);
  }
  return shown.join('\n');
}

const ECHOED =
  /(\b(?:echo|printf)(?: -\w+| '%s(?:\\n)?')? )('[^']*'|"(?:\\.|[^"\\])*")( *(?:>>? *(?![&> ]|\/dev\/)|\| *tee\b))?/gs;
/** A short line is part of the command, which rules and hooks go by. */
const MAX_ECHOED_LENGTH = 80;

/** A command without the contents of the files that it writes: here-documents, and long texts that it echoes. */
export function withoutWrittenText(command: string): string {
  const shown = withoutWrittenHeredocs(command);
  if (!shown.includes('>') && !shown.includes('tee')) return shown;
  return shown.replace(ECHOED, (whole, echo, text, write) =>
    write && (text.length > MAX_ECHOED_LENGTH || /(?:\n|\\n)../s.test(text)) ? `${echo}${CONTENTS}${write}` : whole,
  );
}
