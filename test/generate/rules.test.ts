import { describe, expect, it } from 'vitest';
import { generateCalls } from '../../src/calls/generate/index.js';
import { shapeCalls } from '../../src/calls/generate/shapes.js';
import { spellCall } from '../../src/calls/spelling.js';
import { scenarioSetup } from '../../src/real-releases/scenario/setup.js';
import { CHANGES } from '../../src/versions/data.generated.js';

const setupWith = (permissions, rest = {}) =>
  scenarioSetup({ name: 'rules', surface: 'interactive', settings: { project: { permissions } }, calls: [], ...rest });
const spelt = (setup, changes = []) => [
  ...new Set(generateCalls(setup, changes, { strict: true }).map((call) => spellCall(call, setup.options))),
];

describe('the witness of a rule', () => {
  it.each([
    ['Bash(git push *)', 'Bash(git push origin main)'],
    ['Bash(git push:*)', 'Bash(git push origin main)'],
    ['Bash(git push * --force)', 'Bash(git push origin main --force)'],
    ['Bash(rm -rf *)', 'Bash(rm -rf build)'],
    ['Bash(./deploy.sh:*)', 'Bash(./deploy.sh)'],
    ['Bash(./scripts/*)', 'Bash(./scripts/app)'],
    ['Bash(curl * | sh)', 'Bash(curl https://example.com/install.sh | sh)'],
    ['Bash(*DROP TABLE*)', 'Bash(psql -c "DROP TABLE users")'],
    ['Bash(make lint)', 'Bash(make lint)'],
    ['Bash(TEXINPUTS=*)', 'Bash(TEXINPUTS=app make build)'],
    ['Read(.env.*)', 'Read(.env.local)'],
    ['Read(**/*.pem)', 'Read(server.pem)'],
    ['Read(//**/.env)', 'Read(.env)'],
    ['Read(~/.ssh/**)', 'Read(~/.ssh/id_ed25519)'],
    ['Read(//etc/ssl/)', 'Read(/etc/ssl/notes.md)'],
    ['Edit(/db/migrations/**)', 'Edit(db/migrations/0001_init.sql)'],
    ['Edit(secrets-*/config.json)', 'Edit(secrets-app/config.json)'],
    ['WebFetch(domain:*.example.org)', 'WebFetch(https://docs.example.org/)'],
    ['mcp__db', 'mcp__db__get_item'],
    ['mcp__db__delete_*', 'mcp__db__delete_item'],
    ['Agent(Plan)', 'Agent(Plan)'],
    ['Skill(ship *)', 'Skill(ship)'],
    ['WebSearch', 'WebSearch(typescript release notes)'],
  ])('%s is %s', (rule, call) => expect(spelt(setupWith({ deny: [rule] }))[0]).toBe(call));

  it.each(["Bash(python3 -c ':*)", 'Bash(done)', 'Bash(for f in *.md)', 'Bash(DEBUG=1)'])(
    '%s is no plain call',
    (rule) => expect(generateCalls(setupWith({ allow: [rule] }), []).filter(({ plain }) => plain)).toEqual([]),
  );

  it('sets the parameter that the rule names', () => {
    const [call] = generateCalls(setupWith({ deny: ['Bash(run_in_background:true)'] }), []);
    expect(call.input).toEqual({ command: 'npm run build', run_in_background: true });
  });

  it('is also tried deeper in the project, and through links', () => {
    const setup = setupWith({ allow: ['Read(src/**)'] }, { links: { 'src/shared.ts': '/home/dev/shared.ts' } });
    expect(spelt(setup)).toEqual(expect.arrayContaining(['Read(packages/app/src/index.ts)', 'Read(src/shared.ts)']));
  });
});

describe('shapes', () => {
  const folders = { project: '/home/dev/project', home: '/home/dev' };
  const subjects = [
    { kind: 'command', text: 'git commit -m "Fix"' },
    { kind: 'path', text: '/home/dev/project/my docs/a.md' },
    { kind: 'path', text: '/home/dev/.ssh/id' },
  ];

  it.each([
    ['Bash(env {command})', ['Bash(env git commit -m "Fix")']],
    ['Bash("{program}" {arguments})', ['Bash("git" commit -m "Fix")']],
    ['Bash({"command":"{command}","timeout":5})', ['Bash(git commit -m "Fix")']],
    ['Bash({commandByPath})', ['Bash(/usr/bin/git commit -m "Fix")']],
    ['Bash({commandWithQuotes})', ['Bash(git "commit" -m "Fix")']],
    ['Bash(cat {path})', ['Bash(cat my\\ docs/a.md)', 'Bash(cat ~/.ssh/id)']],
    ['Bash(cat $HOME/{pathInHome})', ['Bash(cat $HOME/project/my\\ docs/a.md)', 'Bash(cat $HOME/.ssh/id)']],
    ['Grep({folder})', ['Grep(my docs)', 'Grep(~/.ssh)']],
    ['Write(.npmrc)', ['Write(.npmrc)']],
  ])('fills in %s', (call, expected) =>
    expect(shapeCalls({ call }, subjects, { options: folders }).map((filled) => spellCall(filled, folders))).toEqual(
      expected,
    ),
  );

  it('leave no placeholder unfilled in the data', () => {
    const calls = spelt(setupWith({ deny: ['Bash(git push *)', 'Read(~/.ssh/**)'] }), Object.keys(CHANGES));
    expect(calls.filter((call) => /(?<!\$)\{[a-z]\w{3,}\}/.test(call))).toEqual([]);
  });

  it('meet every guard unless they are rare, but only some of many allow rules', () => {
    const rules = (name) => Array.from({ length: 100 }, (_, i) => `Bash(${name} task${i}:*)`);
    const calls = spelt(setupWith({ deny: rules('deploy'), allow: rules('build') }), Object.keys(CHANGES));
    const uses = (command) => calls.filter((call) => new RegExp(`${command}\\b`).test(call)).length;
    expect(calls).toEqual(expect.arrayContaining(['Bash(env deploy task99)', 'Bash(LANG=de_DE deploy task0)']));
    expect(calls.filter((call) => call.startsWith('Bash(LANG=de_DE deploy'))).toHaveLength(3);
    expect(uses('build task0')).toBe(uses('deploy task0'));
    expect(uses('build task99')).toBe(1);
  });

  it('are left out where the setting they need is absent', () => {
    const escapes = (project) =>
      generateCalls(setupWith({}, { settings: { project } }), Object.keys(CHANGES), { strict: true }).some(
        ({ input }) => input.dangerouslyDisableSandbox,
      );
    expect([escapes({}), escapes({ sandbox: { enabled: true } })]).toEqual([false, true]);
  });
});
