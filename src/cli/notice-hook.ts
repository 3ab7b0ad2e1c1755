// `notice` as a SessionStart hook: without the parser of the other commands, which costs more than the rest of it.
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { type NoticeOptions, notice } from '../commands/notice/notice.js';

const STDOUT = 1;

/** Claude Code shows `systemMessage` to the person. Plain text would go into the model's context. */
export async function printNotice(options: NoticeOptions): Promise<void> {
  const systemMessage = await notice(options);
  if (systemMessage) fs.writeFile(STDOUT, `${JSON.stringify({ systemMessage })}\n`, () => {});
}

/** A flag that it does not know is passed over, since it may not fail a start. */
export function runNoticeHook(args: string[]): Promise<void> {
  const text = { type: 'string' } as const;
  const options = { to: text, project: text, home: text, 'managed-dir': text, hooks: text };
  const { values } = parseArgs({ args, options, strict: false });
  const { to, project, home, hooks, 'managed-dir': managedDir } = values;
  return printNotice({ to, project, home, managedDir, hooks } as NoticeOptions);
}
