import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { FORMATS } from '../src/report/render.js';
import { writeGuardedProject, writePlugins } from './hook-inputs.js';
import {
  callOf,
  jsonLines,
  type Permissions,
  permissionsOf,
  times,
  write,
  writeHistory,
  writeProject,
} from './inputs.js';
import { type Command, WITH_MEMORY } from './measure.js';

export interface Row {
  readonly name: string;
  readonly against: string;
  /** The highest ratio that meets the goal. */
  readonly goal?: number;
  readonly runs: number;
  /** It fetches and runs real releases. */
  readonly live?: boolean;
  /** Writes the inputs, and gives the work and what it is held against. */
  commands(): [Command, Command] | Promise<[Command, Command]>;
}

const FROM = '2.1.76';
const NODE = process.execPath;
const EXAMPLE = path.resolve('examples/push-policy');
const PARSE_EVERY_LINE = `for (const name of fs.readdirSync(process.argv[1]))
  for (const line of fs.readFileSync(path.join(process.argv[1], name), 'utf8').split('\\n')) if (line) JSON.parse(line);`;

export function rowsOf(scratch: string, permissions: Permissions): Row[] {
  const places = { home: `${scratch}/home`, managedDir: `${scratch}/managed`, from: FROM };
  const cli = (...args: string[]): Command => [
    NODE,
    path.resolve('dist/cli.js'),
    ...args,
    '--home',
    places.home,
    '--managed-dir',
    places.managedDir,
    '--from',
    FROM,
  ];
  const withMemory = ([, ...args]: Command): Command => [NODE, ...WITH_MEMORY, ...args];
  const project = writeProject(`${scratch}/project`, { permissions });
  const example = ['--project', EXAMPLE, '--hooks', 'assume'];
  const calls = (count: number, make = (n: number): object => callOf(n, project)): string[] => [
    ...['--project', project, '--calls'],
    write(`${scratch}/calls-${count}-${JSON.stringify(make(0)).length}.jsonl`, jsonLines(times(count, make))),
  ];
  const transcripts = (total: number): string => writeHistory(`${scratch}/history-${total}`, project, total);
  const library = `const { check } = await import('${pathToFileURL('dist/index.mjs')}');
    await check(${JSON.stringify({ ...places, project: EXAMPLE, hooks: 'assume' })});`;

  const startUp = (name: string, command: Command, goal?: number): Row => ({
    ...{ name, against: 'node -e 0', goal, runs: 21 },
    commands: () => [command, [NODE, '-e', '0']],
  });
  const guarded = (guards: number): string[] => [
    '--project',
    writeGuardedProject(`${scratch}/guards-${guards}`, guards),
  ];
  const hooked = (name: string, args: () => string[]): Row => ({
    ...{ name, against: 'node -e 0', runs: 1 },
    commands: () => [withMemory(cli(...args())), [NODE, '-e', '0']],
  });
  const growth = (what: string, usual: number, args: (size: number) => string[]): Row => ({
    ...{ name: `${(usual * 10).toLocaleString('en')} ${what}`, against: 'a tenth as many', goal: 10, runs: 3 },
    commands: () => [withMemory(cli(...args(usual * 10))), withMemory(cli(...args(usual)))],
  });

  return [
    startUp('main job on the example', cli(...example), 5),
    {
      ...{ name: 'history of 100,000 calls', against: 'parsing every line', goal: 3, runs: 5 },
      commands() {
        const folder = transcripts(100_000);
        return [cli('--project', project, '--history', folder), [NODE, '-e', PARSE_EVERY_LINE, folder]].map(
          withMemory,
        ) as [Command, Command];
      },
    },
    {
      ...{ name: '1,000 calls, every release', against: 'verify on two releases', goal: 0.01, runs: 1, live: true },
      commands: () => [cli(...calls(1000), '--surface', 'sdk'), cli('verify', ...calls(1000), '--surface', 'sdk')],
    },
    hooked('12 guards, contained', () => guarded(12)),
    ...['contain', 'assume'].flatMap((how) => [
      hooked(`50 hooks, ${how}`, () => [...guarded(50), '--hooks', how]),
      hooked(`30 plugins, ${how}`, () => [...guarded(0), ...writePlugins(`${scratch}/plugins`, 30), '--hooks', how]),
    ]),
    startUp('notice, on a release that it has met', cli('notice', '--to', FROM, '--project', EXAMPLE), 2),
    {
      ...{ name: '200 projects', against: 'one project', runs: 3 },
      commands() {
        const each = times(200, (n) => [
          '--project',
          writeProject(`${scratch}/fleet/${n}`, { permissions: { ...permissionsOf(20), ask: [`Bash(deploy${n} *)`] } }),
        ]);
        return [cli(...each.flat()), cli(...(each[0] ?? []))];
      },
    },
    startUp('main job on the rule list', cli('--project', project)),
    startUp('explain', cli('explain', 'Bash(git push origin feature/login)', ...example)),
    startUp('fix', cli('fix', ...example)),
    ...FORMATS.filter((format) => format !== 'text').map((format) =>
      startUp(`--format ${format}`, cli(...example, '--format', format)),
    ),
    startUp('library', [NODE, '--input-type=module', '-e', library]),
    growth('rules', 300, (size) => [
      '--project',
      writeProject(`${scratch}/rules-${size}`, { permissions: permissionsOf(size) }),
    ]),
    growth('given calls', 1000, (size) => calls(size)),
    growth('calls in history', 10_000, (size) => ['--project', project, '--history', transcripts(size)]),
    growth('parts in each of 100 commands', 20, (size) =>
      calls(100, (n) => ({ tool: 'Bash', input: { command: times(size, (i) => `cat file-${n}-${i}`).join(' && ') } })),
    ),
  ];
}
