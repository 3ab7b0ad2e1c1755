import { describe, expect, it } from 'vitest';
import { answers, explained, hook, prints } from './support.js';

const PUSH = 'Bash(git push origin main)';
const rules = (permissions) => ({ permissions });
const DENY = answers('deny');

// The diagnosis, the call, the project's settings, a part of the cause or fix, and the rest of the scenario.
const CASES = [
  ['hook-wrong-exit', PUSH, hook('echo no >&2; exit 1'), 'exit 2 with'],
  ['hook-crashes', PUSH, hook('echo "KeyError: command" >&2; exit 1'), 'KeyError'],
  ['hook-exit-2-overrides', PUSH, hook(`${answers('allow')}; exit 2`), 'Exit 0'],
  ['hook-timed-out', PUSH, hook('sleep 5', { timeout: 0.2 }), 'timeout'],
  ['hook-not-found', PUSH, hook('"$CLAUDE_PROJECT_DIR"/.claude/hooks/gone.sh'), '.claude/hooks/gone.sh'],
  ['hook-not-found', PUSH, hook('no-such-program'), 'install'],
  ['hook-not-executable', PUSH, hook('./guard.sh'), 'chmod +x guard.sh', { files: { 'guard.sh': 'exit 2\n' } }],
  ['hook-misplaced-decision', PUSH, hook(prints({ permissionDecision: 'deny' })), 'hookSpecificOutput'],
  ['hook-invalid-output', PUSH, hook(prints({ hookSpecificOutput: { permissionDecision: 'deny' } })), 'hookEventName'],
  ['hook-not-json', PUSH, hook(`echo checking; ${DENY}`), 'before the JSON'],
  ['hook-not-json', PUSH, hook(`${DENY}; echo done`), 'after the JSON'],
  ['hook-async', PUSH, hook(DENY, { async: true }), 'async'],
  ['matcher-case', PUSH, hook(DENY, { matcher: 'bash' }), 'Spell it "Bash"'],
  ['matcher-is-rule', PUSH, hook(DENY, { matcher: 'Bash(git push *)' }), '"if": "Bash(git push *)"'],
  ['matcher-is-server', 'mcp__db__drop', hook(DENY, { matcher: 'mcp__db' }), 'mcp__db__.*'],
  [
    'if-narrower-than-rule',
    'Read(pkg/src/a.ts)',
    hook(DENY, { matcher: 'Read', if: 'Read(src/**)' }),
    'Read(**/src/**)',
  ],
  [
    'if-narrower-than-rule',
    'Write(src/a.ts)',
    hook(DENY, { matcher: 'Edit|Write', if: 'Edit(src/**)' }),
    'Write(src/**)',
  ],
  ['if-misses-spelling', 'Bash(git -C . push)', hook(DENY, { if: 'Bash(git push *)' }), 'spelling'],
  ['stricter-hook', PUSH, hook(answers('allow')), 'user settings', { settings: { user: hook(DENY) } }],
  [
    'rewritten-into-rule',
    'Bash(make deploy)',
    {
      ...hook(answers('allow', { updatedInput: { command: 'git push origin main' } })),
      ...rules({ deny: ['Bash(git push *)'] }),
    },
    PUSH,
  ],
  [
    'hook-allow-overruled',
    PUSH,
    { ...hook(answers('allow')), ...rules({ ask: ['Bash(git push *)'] }) },
    'Narrow the ask rule',
  ],
  [
    'allow-shadowed',
    PUSH,
    {},
    'Ask whoever keeps the managed settings',
    { settings: { local: rules({ allow: [PUSH] }), managed: rules({ deny: ['Bash(git push *)'] }) } },
  ],
  ['tool-removed', PUSH, { ...hook(answers('allow')), ...rules({ deny: ['Bash'] }) }, 'never fires'],
  ['path-rule-never-matches', 'Write(locked/a.md)', rules({ deny: ['Write(locked/**)'] }), 'Edit(locked/**)'],
  ['path-rule-one-slash', 'Read(/etc/ssl/key)', rules({ deny: ['Read(/etc/ssl/**)'] }), 'Read(//etc/ssl/**)'],
  ['rule-misses-spelling', 'Bash(git -C . push)', rules({ deny: ['Bash(git push *)'] }), 'spelling'],
  ['rule-misses-spelling', 'Bash(bash -c "git push origin main")', rules({ deny: ['Bash(git push *)'] }), 'spelling'],
  ['file-dropped', PUSH, '{ "permissions": { "deny": ["Bash(git push *)"], } }', 'whole file'],
  ['entry-dropped', PUSH, rules({ allow: ['Bash(git push *)'] }), 'trust', { trusted: false, surface: 'print' }],
  ['needs-user', 'AskUserQuestion', hook(answers('allow'), { matcher: '*' }), 'updatedInput'],
  ['needs-user', 'ExitPlanMode', hook(answers('allow'), { matcher: '*' }), 'updatedInput', { mode: 'plan' }],
  ['mcp-requires-interaction', 'mcp__db__drop', rules({ allow: ['mcp__db'] }), 'requiresUserInteraction'],
  ['connector-set-to-ask', 'mcp__claude_ai_Mail__send', rules({ allow: ['mcp__claude_ai_Mail'] }), 'organisation'],
  [
    'needs-user',
    { tool: 'mcp__db__drop', input: {}, requiresUserInteraction: true },
    rules({ allow: ['mcp__db'] }),
    'its server',
  ],
  ['rule-case', PUSH, rules({ deny: ['BASH(git push *)'] }), 'Bash(git push *)'],
  ['tool-removed', 'Grep(src)', {}, 'not offered'],
  ['critical-removal', 'Bash(rm -rf /)', rules({ allow: ['Bash'] }), 'critical path'],
  ['protected-path', 'Write(.git/config)', rules({ allow: ['Edit'] }), 'protected'],
  ['deny-rule', 'Bash(cat .env)', rules({ deny: ['Read(.env)'] }), 'A Read rule also covers commands'],
  ['no-rule', PUSH, {}, 'a prompt is a refusal', { surface: 'print' }],
];

describe('when the upgrade is not the cause', () => {
  it.each(CASES)('%s is named for %s', async (id, call, project, words, options) => {
    const { verdict, diagnoses } = await explained(call, project, options);
    expect(verdict).toBe('same');
    expect(diagnoses[0]?.id).toBe(id);
    expect(`${diagnoses[0].cause} ${diagnoses[0].fix}`).toContain(words);
  });

  it.each([
    ['a hook that ends on a failed test', hook('grep -q terraform && exit 2')],
    ['a hook for another tool', hook(DENY, { matcher: 'write' })],
    ['an `if` for another command', hook(DENY, { if: 'Bash(rm *)' })],
    ['a rule whose words are only quoted', rules({ deny: ['Bash(git push *)'] })],
  ])('%s is not blamed', async (_, project) => {
    const { diagnoses } = await explained('Bash(git log --grep "then git push it")', project);
    expect(diagnoses).toEqual([]);
  });

  it('says which sources it cannot see, only when no file has a match', async () => {
    expect((await explained(PUSH, {})).unseen.join()).toMatch(/Server-managed.*MDM.*flags/);
    expect((await explained(PUSH, rules({ deny: ['Bash(git push *)'] }))).unseen).toEqual([]);
  });
});

it.each([
  ['dontAsk mode', { mode: 'dontAsk' }],
  ['claude -p', { surface: 'print' }],
  ['This setting', { settings: { user: rules({ denyInsteadOfPrompting: true }) } }],
])('says why a prompt became a refusal: %s', async (reason, scenario) => {
  const { diagnoses } = await explained(PUSH, {}, { from: '2.1.357', to: '2.1.358', ...scenario });
  expect(diagnoses.map(({ cause }) => cause)).toEqual([expect.stringContaining(reason)]);
});
