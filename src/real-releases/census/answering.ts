// The hook that answers as a play tells it to, and how to see where its words went.
import type { Behaviour } from '../../versions/behaviour.js';
import type { SeenStep } from '../script.js';
import { FOLDER, SCENE_FILE, STARTS_FILE } from './staging.js';
import { eventsOf } from './witness.js';

const ANSWER = `${FOLDER}/answer`;
export const SCRIPTS = `${FOLDER}/answers`;

/** Runs the script of that name once, if it is there. Its words are not in the command, which a release may quote. */
export const ANSWER_FILE = {
  [ANSWER]: `#!/bin/sh
cat > /dev/null
read -r scene < ${SCENE_FILE}
echo "$scene $1" >> ${STARTS_FILE}
[ -f "${SCRIPTS}/$1$2" ] && mv "${SCRIPTS}/$1$2" ${FOLDER}/$$ && . ${FOLDER}/$$
exit 0
`,
};

export const answering = (event: string, form = ''): object => ({
  type: 'command',
  command: `${ANSWER} ${event} ${form}`.trim(),
  timeout: 30,
});
export const prints = (value: unknown): string => `echo '${typeof value === 'string' ? value : JSON.stringify(value)}'`;
export const specific = (hookEventName: string, fields: object): object => ({
  hookSpecificOutput: { hookEventName, ...fields },
});
export const markOf = (event: string, form: string): string => `<${event}/${form}>`.replace(/\W/g, '_');

export type Form = (mark: string, event: string) => string;

export const BLOCKING: Readonly<Record<string, Form>> = {
  'exit-2': (mark) => `${prints(mark)} >&2; exit 2`,
  block: (reason) => prints({ decision: 'block', reason }),
  halt: (stopReason) => prints({ continue: false, stopReason }),
};

/** A request for the session's title may quote it too. */
export const told = (mark: string, { requests }: SeenStep): boolean =>
  requests.some(({ from, news }) => from !== 'aside' && news.includes(mark));
export const shown = (mark: string, { screen }: SeenStep): boolean => screen.some((line) => line.includes(mark));

export const among = (events: readonly string[], known: Behaviour): string[] =>
  eventsOf(known).filter((event) => events.includes(event));
