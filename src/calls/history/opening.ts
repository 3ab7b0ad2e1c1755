import { attempt } from '../../support/files.js';
import { readEntries } from './lines.js';
import type { Entry } from './types.js';

/** The first entry of a transcript that passes `test`. The rest of the file is left unread. */
export function firstEntry(file: string, test: (entry: Entry) => unknown): Entry | undefined {
  let found: Entry | undefined;
  const reader = {
    wantsAll: true,
    wantsRefusals: false,
    done: false,
    read(entry: Entry): void {
      if (!found && test(entry)) found = entry;
      reader.done = found !== undefined;
    },
  };
  attempt(() => readEntries(file, reader));
  return found;
}
