// Whether a release still has each of the flags that the oldest one lists.
import type { Play } from '../play.js';
import NAMES from './flag-names.json' with { type: 'json' };
import { OUT, textIn } from './scopes.js';

/** Add a flag here when the census shows that `--help` has dropped it. */
const UNLISTED = ['--mcp-debug'];
const FLAG = /(?<=^ {2}(?:-\w, )?(?:--[\w-]+, )?)--[\w-]+/gm;

const COMMAND = `mkdir -p ${OUT}; cd /.probe/release; unset CLAUDECODE
claude() { if [ -f claude ]; then ./claude "$@"; else /.probe/bin/node cli.js "$@"; fi; }
claude --help > ${OUT}/help
for flag in ${UNLISTED.join(' ')}; do claude $flag -p < /dev/null; done > ${OUT}/refusals 2>&1`;

export const FLAGS_PLAY: Play = {
  name: 'settings-flags',
  surfaces: ['sdk'],
  stage: () => ({
    scenario: {
      mode: 'default',
      settings: {
        user: { hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: COMMAND, timeout: 300 }] }] } },
      },
      limit: 300_000,
    },
    steps: [{ say: 'hello', quit: true }],
    collect: [OUT],
  }),
  read(steps) {
    const listed = new Set(textIn(steps, 'help').match(FLAG));
    const isTaken = (flag: string): boolean =>
      UNLISTED.includes(flag) ? !textIn(steps, 'refusals').includes(`unknown option '${flag}'`) : listed.has(flag);
    return { 'flag:claude': Object.fromEntries(NAMES.map((flag) => [flag, isTaken(flag)])) };
  },
};
