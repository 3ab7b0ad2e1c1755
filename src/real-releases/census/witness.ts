// The hook that keeps all that it is given.
import { type Behaviour, everListed, isListed } from '../../versions/behaviour.js';
import type { SeenStep } from '../script.js';
import { FOLDER, SCENE_FILE, STARTS_FILE, WORKTREE } from './staging.js';

export const WITNESS = `${FOLDER}/witness`;
export const TESTIMONY = `${FOLDER}/testimony`;

export const WITNESS_FILES = {
  [`${TESTIMONY}/.keep`]: '',
  [WITNESS]: `#!/bin/sh
read -r scene < ${SCENE_FILE}
input=$(cat)
terminal=false
{ true > /dev/tty; } 2> /dev/null && terminal=true
printf '%s\\n' "$scene" "$1" "$PWD" $terminal "$input" "$(env)" > ${FOLDER}/$$
mv ${FOLDER}/$$ ${TESTIMONY}/$$
echo "$scene $1" >> ${STARTS_FILE}
[ $1 != WorktreeCreate ] || { git -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m a && git worktree add -q ${WORKTREE} && echo ${WORKTREE}; }
`,
};

export const witness = (event: string): object => ({ type: 'command', command: `${WITNESS} ${event}`, timeout: 30 });

/** FileChanged watches only the files that a matcher names. */
export const witnessGroup = (event: string): object => ({
  ...(event === 'FileChanged' && { matcher: '.envrc' }),
  hooks: [witness(event)],
});

export const eventsOf = (known: Behaviour): string[] =>
  everListed('hook-events').filter((event) => isListed(known, 'hook-events', event));

export interface Testimony {
  readonly scene: string;
  readonly event: string;
  readonly folder: string;
  readonly terminal: boolean;
  readonly input: Readonly<Record<string, unknown>>;
  readonly env: Readonly<Record<string, string>>;
}

function parse(text: string): Testimony[] {
  const [scene = '', event = '', folder = '', terminal, input, ...variables] = text.split('\n');
  // A witness that is stopped early may have been sent nothing.
  if (!input) return [];
  const env = Object.fromEntries(variables.flatMap((line) => (line ? [line.split(/=(.*)/, 2)] : [])));
  return [{ scene, event, folder, terminal: terminal === 'true', input: JSON.parse(input), env }];
}

const processOf = (file: string): number => Number(file.slice(TESTIMONY.length + 1));

/** In the order in which the witnesses were started. */
export const testimonyIn = (steps: readonly SeenStep[]): Testimony[] =>
  steps
    .flatMap(({ files }) => Object.entries(files))
    .filter(([file]) => file.startsWith(TESTIMONY) && processOf(file) > 0)
    .sort(([a], [b]) => processOf(a) - processOf(b))
    .flatMap(([, text]) => parse(text));

/** The lines that hooks have logged. */
export const startsIn = (steps: readonly SeenStep[]): string[] =>
  steps.findLast(({ files }) => STARTS_FILE in files)?.files[STARTS_FILE]?.split('\n') ?? [];
