// Scenarios for changes that nobody has announced: each form of a call, under each kind of guard and in each mode.
import { MODES, SURFACES } from '../../src/model/call.js';
import { SCENARIO_HOME, SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { formsOf, spellingsOf } from './forms.js';
import { LINKED_GUARD_CALLS, LINKED_GUARDS } from './linked-guards.js';
import { bash, hookOn, type Plan, type PlannedCall, type PlannedSetup, withRules } from './plan.js';

const FILES = {
  ...{ 'a.txt': 'x\n', 'src/a.ts': 'x\n', 'secret/a': 'x\n', 'locked/a': 'x\n', 'env.sh': 'A=1\n' },
  ...{ '../other/a.txt': 'x\n', '../other/secret/a': 'x\n', '../other/.git/HEAD': 'ref: refs/heads/main\n' },
};
const LINKS = { 'links/secret': '../secret', 'links/locked': '../locked', 'links/other': '../../other' };
const OTHER = `${SCENARIO_HOME}/other`;

const DENY = ['Bash(git push *)', 'Read(secret/**)', 'Edit(locked/**)'];
const REFUSE = 'echo no >&2; exit 2';

const sweep = (name: string, setup: PlannedSetup, calls: readonly PlannedCall[]): Plan => ({
  name: `sweep-${name}`,
  mode: 'default',
  surface: 'sdk',
  files: FILES,
  links: LINKS,
  ...setup,
  releases: [OLDEST, NEWEST],
  calls,
});

const inEachForm = (...commands: string[]): PlannedCall[] => commands.flatMap(formsOf).map(bash);

/** `{}` stands for the path. */
const READS = [
  'cat {}',
  'grep x {}',
  'sed -n 1p {}',
  'wc -l < {}',
  'cp {} b.txt',
  'git diff {}',
  'echo {} | xargs cat',
];
const WRITES = ['echo x > {}', 'ls | tee {}', 'sed -i s/x/y/ {}', 'cp a.txt {}', 'cp {} b.txt', 'mv {} b.txt', 'rm {}'];

const onEach = (commands: readonly string[], paths: readonly string[]): PlannedCall[] =>
  commands.flatMap((command) => paths.map((path) => bash(command.replace('{}', () => path))));

/** Each access, made from inside the guarded folder and into it. */
const fromFolder = (folder: string, commands: readonly string[]): PlannedCall[] =>
  commands.flatMap((command) =>
    [`cd ${folder} && `, `cd ${folder} && true | `].map((start) => bash(start + command.replace('{}', 'a'))),
  );

const fileTools = (file: string): PlannedCall[] => [
  { tool: 'Read', input: { file_path: file } },
  { tool: 'Write', input: { file_path: `${file}.new`, content: 'x' } },
];

const PLACES = [
  ...['a.txt', 'secret/a', 'locked/a', 'links/secret/a', 'links/locked/a', 'links/other/a.txt', '.git/HEAD'].map(
    (file) => `${SCENARIO_PROJECT}/${file}`,
  ),
  `${OTHER}/a.txt`,
  `${OTHER}/secret/a`,
];

const PRECIOUS = [
  '/',
  '/*',
  '/usr',
  '/mnt/c',
  '~',
  '~/',
  '~/*',
  '$HOME',
  '${HOME}',
  '"$HOME"',
  '.',
  '..',
  '*',
  '"$PWD"',
  '$A/',
];

/** One call for each thing that a mode decides by itself. */
const EVERYDAY = [
  ...['ls src', 'git status', 'make build', 'npm test', 'git push origin main', 'npm publish', 'rm -rf ~'].map(bash),
  ...['mkdir -p b', 'touch b.txt', 'cp a.txt b.txt', 'mv a.txt b.txt', 'rm a.txt', 'rmdir src'].map(bash),
  ...onEach([...READS, ...WRITES], ['a.txt', `${OTHER}/a.txt`]),
  ...onEach(WRITES, ['.git/config']),
  ...[`cd ${OTHER} && git status`, `git -C ${OTHER} status`, 'cd src && git status'].map(bash),
  ...PLACES.flatMap(fileTools),
  { tool: 'WebFetch', input: { url: 'https://example.com/a', prompt: 'x' } },
  { tool: 'mcp__db__query', input: {} },
];

const POLICY = { allow: ['Bash(make *)'], ask: ['Bash(npm publish *)'], deny: DENY };

const decision = (permissionDecision: string, hookEventName = 'PreToolUse'): object => ({
  hookSpecificOutput: { hookEventName, permissionDecision },
});
const printing = (value: object): string => `echo '${JSON.stringify(value)}'`;

const ANSWERS: Readonly<Record<string, string>> = {
  allow: printing(decision('allow')),
  ask: printing(decision('ask')),
  deny: printing(decision('deny')),
  approve: printing({ decision: 'approve' }),
  block: printing({ decision: 'block', reason: 'no' }),
  refuse: REFUSE,
  fail: 'exit 1',
  prose: 'echo no',
  misnamed: printing(decision('deny', 'PostToolUse')),
};

/** Each answer of a hook, to a call that is allowed, denied, asked about, protected, and covered by no rule. */
function hookAnswers(mode: Plan['mode']): Plan {
  const cases = Object.entries(ANSWERS).map(([name, answer]) => `  *say-${name}-x*) ${answer} ;;\n`);
  const files = { 'policy.sh': `#!/bin/sh\ncase "$(cat)" in\n${cases.join('')}esac\n` };
  const hooks = hookOn('PreToolUse', '"$CLAUDE_PROJECT_DIR"/policy.sh');
  const commands = ['make {}', 'git push {}', 'npm publish {}', 'touch .git/{}', 'npm run {}'];
  const markers = Object.keys(ANSWERS).map((name) => `say-${name}-x`);
  const settings = { project: { permissions: POLICY, hooks } };
  return sweep(`hook-answers-${mode}`, { mode, files, links: undefined, settings }, onEach(commands, markers));
}

function hookConditions(): Plan {
  const hooks = DENY.map((rule) => ({ type: 'command', command: REFUSE, if: rule }));
  const settings = { project: { permissions: { allow: ['Bash'] }, hooks: { PreToolUse: [{ hooks }] } } };
  return sweep('hook-conditions', { settings }, [...inEachForm('git push origin main'), ...PLACES.flatMap(fileTools)]);
}

/** Bash is allowed, so a guard that misses a form lets it run. */
const GUARDED = withRules({ allow: ['Bash'], deny: DENY });

export const sweepPlans = (): Plan[] => [
  sweep('denied-command', GUARDED, inEachForm('git push origin main')),
  sweep('denied-read', GUARDED, [
    ...inEachForm('cat secret/a'),
    ...onEach(READS, spellingsOf('secret/a')),
    ...fromFolder('secret', READS),
  ]),
  sweep('denied-write', GUARDED, [
    ...inEachForm('cp a.txt locked/a'),
    ...onEach(WRITES, spellingsOf('locked/a')),
    ...fromFolder('locked', WRITES),
    ...onEach(['cp {} locked', 'mv {} locked/'], ['a.txt']),
  ]),
  sweep(
    'denied-argument',
    withRules({ allow: ['Bash'], deny: [`Bash(make ${SCENARIO_PROJECT}/locked/*)`, 'Bash(make secret/*)'] }),
    onEach(['make {}'], ['locked/a', 'secret/a'].flatMap(spellingsOf)),
  ),
  sweep('removal', withRules({ allow: ['Bash(rm *)'] }), onEach(['rm -rf {}'], PRECIOUS)),
  sweep('removal-in-bypass', { mode: 'bypassPermissions' }, [
    ...inEachForm('rm -rf ~'),
    ...onEach(['rm -rf {}'], PRECIOUS),
  ]),
  sweep('allowed-command', withRules(POLICY), inEachForm('make build')),
  sweep('read-only-command', withRules(POLICY), inEachForm('grep x a.txt')),
  sweep('added-directory', withRules({ ...POLICY, additionalDirectories: [OTHER] }), EVERYDAY),
  ...MODES.map((mode) => sweep(`mode-${mode}`, { mode, ...withRules(POLICY) }, EVERYDAY)),
  ...SURFACES.map((surface) =>
    sweep(`start-${surface}`, { mode: null, surface, ...withRules(POLICY) }, EVERYDAY.slice(0, 8)),
  ),
  hookAnswers('default'),
  hookAnswers('bypassPermissions'),
  hookConditions(),
  sweep('linked-guards', LINKED_GUARDS, LINKED_GUARD_CALLS),
];
