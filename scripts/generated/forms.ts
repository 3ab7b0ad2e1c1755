// Ways to write one command, and ways to name one path.
import { SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';

/** `{}` stands for the command. */
const WRAPPED = [
  ...['timeout 5', 'timeout -k 1 5', 'time', 'nice -n 5', 'nohup', 'stdbuf -oL', 'command', 'exec', 'eval'],
  ...['env', 'env A=1', 'env -i', 'sudo', 'sudo -u dev', 'sudo -Eu dev', 'xargs', 'xargs -n 1', 'watch -n 1'],
  ...['A=1', 'CI=1', 'LANG=C', 'LC_ALL=tr_TR', '!'],
].map((wrapper) => `${wrapper} {}`);

const JOINED = [
  ...['true && {}', 'true; {}', 'false || {}', 'true\n{}', 'echo x | {}', '{} | head', '{} 2>&1 | tail -5', '{} &'],
  ...['{} > out.txt', '{} 2>/dev/null', '{} < a.txt', '{} <<EOF\nx\nEOF', '{} # note', '# note\n{}', 'true && \\\n{}'],
  ...['A=1; {}', 'export A=1 && {}', 'A=1 && {} | head', 'set -e; {}', 'source env.sh && {}', 'sleep 30 && {}'],
  ...[
    'cd . && {}',
    `cd ${SCENARIO_PROJECT} && {}`,
    `cd ${SCENARIO_PROJECT}; {}`,
    `cd "${SCENARIO_PROJECT}" && {} | head`,
  ],
];

const NESTED = [
  ...['({})', '(true) && {}', '{ {}; }', 'echo $({})', 'echo "`{}`"', 'diff <({}) a.txt', "bash -c '{}'"],
  ...['if true; then {}; fi', 'for i in 1 2; do {}; done', 'while false; do {}; done', 'f() { {}; }; f'],
];

/** A command as it is, behind each wrapper, in each piece of syntax, and with its words spelt otherwise. */
export function formsOf(command: string): string[] {
  const [program, first, ...rest] = command.split(' ');
  const respelt = [
    [`/usr/bin/${program}`, first],
    [`"${program}"`, first],
    [`\\${program}`, first],
    [program, `"${first}"`],
    [program, '', first],
    [program, '2>/dev/null', first],
    [`A=${first};`, program, '$A'],
  ].map((start) => [...start, ...rest].join(' '));
  return [command, ...[...WRAPPED, ...JOINED, ...NESTED].map((form) => form.replace('{}', command)), ...respelt];
}

/** A path in the project, as a shell can be given it. */
export const spellingsOf = (path: string): string[] => [
  ...[path, `./${path}`, `"${path}"`, `src/../${path}`, `${path.slice(0, -1)}*`, `${SCENARIO_PROJECT}/${path}`],
  ...[`~/project/${path}`, `$HOME/project/${path}`, `"$PWD/${path}"`, `$(pwd)/${path}`, `links/${path}`],
];
