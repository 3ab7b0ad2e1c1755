import { describe, expect, test } from 'vitest';
import { readSetup } from '../../src/setup/read-setup.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { NEWEST } from '../../src/versions/releases.js';
import { HOME, hookOn, PROJECT, policyOf, setupOf } from './support.js';

const json = JSON.stringify;

describe("a hook's scripts", () => {
  const files = {
    '.claude/hooks/guard.sh': '#!/bin/sh\nexit 2\n',
    'check.py': 'pass\n',
    '.env': 'KEY=1\n',
    'conf/.env': 'KEY=1\n',
    [`${HOME}/bin/my guard`]: '#!/bin/sh\n',
  };
  const scriptsOf = (command, rest) =>
    setupOf({ files, settings: { user: { hooks: hookOn('PreToolUse', command, rest) } } }).hooks[0].scripts;

  test.each([
    ['"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh', `${PROJECT}/.claude/hooks/guard.sh`],
    ['bash ${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/guard.sh || true', `${PROJECT}/.claude/hooks/guard.sh`],
    ['sh "$(git rev-parse --show-toplevel)/.claude/hooks/guard.sh"', `${PROJECT}/.claude/hooks/guard.sh`],
    ['cd "$CLAUDE_PROJECT_DIR" && python3 check.py 2>/dev/null', `${PROJECT}/check.py`],
    ['"${CLAUDE_PROJECT_DIR:-$PWD}"/check.py', `${PROJECT}/check.py`],
    [
      '"${ROOT:-${CLAUDE_PROJECT_DIR:-$(git rev-parse --show-toplevel 2>/dev/null || pwd)}}/check.py"',
      `${PROJECT}/check.py`,
    ],
    ['${CLAUDE_PROJECT_DIR:?not set}/check.py', `${PROJECT}/check.py`],
    ['python3 `pwd`/check.py', `${PROJECT}/check.py`],
    ['python "$env:CLAUDE_PROJECT_DIR/check.py"', `${PROJECT}/check.py`],
    ['d="${CLAUDE_PROJECT_DIR:-.}"; s="$d/check.py"; [ -f "$s" ] && python3 "$s"', `${PROJECT}/check.py`],
    ['cd .claude/hooks && ./guard.sh', `${PROJECT}/.claude/hooks/guard.sh`],
    [`sh -c 'cd $(git rev-parse --show-toplevel) && python3 "check.py"'`, `${PROJECT}/check.py`],
    ['~/bin/"my guard"', `${HOME}/bin/my guard`],
  ])('%s', (command, path) => {
    expect(scriptsOf(command)).toEqual([{ path, text: expect.any(String) }]);
  });

  test('are found among args', () => {
    expect(scriptsOf('python3', { args: ['${CLAUDE_PROJECT_DIR}/check.py'] })).toMatchObject([{ text: 'pass\n' }]);
  });

  test('include one that is missing, without text', () => {
    expect(scriptsOf('./scripts/gone.sh')).toEqual([{ path: `${PROJECT}/scripts/gone.sh` }]);
  });

  test('leave out data files', () => {
    expect(scriptsOf('grep -q KEY .env conf/.env >> logs/out.sh')).toEqual([]);
  });
});

describe('frontmatter', () => {
  const agent = [
    '---',
    'name: builder',
    'description: Use when: asked',
    'hooks:',
    '  Stop:',
    '    - hooks:',
    '        - type: command',
    '          command: ./done.sh',
    'model: x',
    '---',
    'Build.',
  ];

  test.each(['\n', '\r\n'])("an agent's hook keeps its line and owner, and Stop becomes SubagentStop", (end) => {
    const setup = setupOf({ files: { '.claude/agents/team/b.md': agent.join(end) } });
    expect([...setup.agents.keys()]).toEqual(['builder']);
    expect(setup.hooks).toMatchObject([
      { event: 'SubagentStop', owner: 'builder', command: './done.sh', origin: { scope: 'agent', line: 7 } },
    ]);
  });

  test("of two with one name, the user's skill and the project's agent count", () => {
    const text = (command) => `---\nname: a\nhooks: ${json(hookOn('PreToolUse', command))}\n---\n`;
    const both = (file) => ({ [`.claude/${file}`]: text('project'), [`${HOME}/.claude/${file}`]: text('user') });
    const { hooks } = setupOf({ files: { ...both('skills/a/SKILL.md'), ...both('agents/a.md') } });
    expect(hooks.map(({ origin, command }) => `${origin.scope} ${command}`).sort()).toEqual([
      'agent project',
      'skill user',
    ]);
  });

  test('hooks that are not valid YAML are reported', () => {
    const { dropped } = policyOf({ files: { '.claude/skills/a/SKILL.md': '---\nname: a\nhooks:\n  Stop: [\n---\n' } });
    expect(dropped).toMatchObject([{ extent: 'file', reason: expect.stringContaining('YAML') }]);
  });

  test('aliases do not multiply', () => {
    const levels = Array.from({ length: 40 }, (_, i) => `  e${i + 1}: &e${i + 1} [*e${i}, *e${i}]`);
    const text = ['---', 'hooks:', '  e0: &e0 [x]', ...levels, '---'].join('\n');
    expect(policyOf({ files: { '.claude/skills/a/SKILL.md': text } }).hooks).toEqual([]);
  });

  test.each([
    'Bash(git add *), Read mcp__db__*',
    '"Bash(git add *), Read, mcp__db__*" # why',
    `["Bash(git add *)", 'Read', mcp__db__*]`,
    '\n  - Bash(git add *)\n  # - Write\n  - "Read"\n  - mcp__db__*',
    '>-\n  Bash(git add *)\n  Read mcp__db__*',
  ])('a list of tools may be written %j', (list) => {
    const { skills } = setupOf({
      files: { '.claude/skills/a/SKILL.md': `---\nallowed-tools: ${list}\nname: a\n---\n` },
    });
    expect(skills.get('a').tools.map(({ text }) => text)).toEqual(['Bash(git add *)', 'Read', 'mcp__db__*']);
  });

  test('a skill needs approval when it brings tools or hooks', () => {
    const keys = {
      plain: '',
      empty: 'allowed-tools: []',
      inline: 'allowed-tools: Bash',
      list: 'allowed-tools:\n  - Bash',
      hooks: 'hooks: {}',
    };
    const files = Object.entries(keys).map(([name, key]) => [
      `.claude/skills/${name}/SKILL.md`,
      `---\n${key}\nname: ${name}\n---\n`,
    ]);
    const skills = [...setupOf({ files: Object.fromEntries(files) }).skills.values()];
    expect(skills.filter((skill) => skill.needsApproval).map(({ name }) => name)).toEqual(['hooks', 'inline', 'list']);
  });
});

describe('plugins', () => {
  const folder = `${HOME}/.claude/plugins/cache/team/guard/1.0.0`;
  const files = {
    [`${HOME}/.claude/plugins/installed_plugins.json`]: json({
      version: 2,
      plugins: { 'guard@team': [{ scope: 'user', installPath: folder }] },
    }),
    [`${folder}/hooks/hooks.json`]: json({ hooks: hookOn('PreToolUse', '${CLAUDE_PLUGIN_ROOT}/guard.sh') }),
    [`${folder}/guard.sh`]: '#!/bin/sh\n',
    [`${folder}/.mcp.json`]: json({ mcpServers: { db: {} } }),
    [`${folder}/skills/review/SKILL.md`]: 'Review.',
    '.mcp.json': json({ mcpServers: { tracker: {} } }),
  };
  const enabledPlugins = { 'guard@team': true, 'absent@team': true, 'off@team': false };

  test('bring hooks, servers and skills; one that is not installed is named', () => {
    expect(setupOf({ files, settings: { user: { enabledPlugins } } })).toMatchObject({
      hooks: [{ env: { CLAUDE_PLUGIN_ROOT: folder }, scripts: [{ path: `${folder}/guard.sh` }] }],
      mcpServers: new Map([
        ['tracker', { source: 'project' }],
        ['plugin_guard_db', { name: 'plugin:guard:db', source: 'plugin' }],
      ]),
      skills: new Map([['guard:review', expect.objectContaining({ inPlugin: true })]]),
      missingPlugins: ['absent@team'],
    });
  });

  test('go with the file that enables them', () => {
    const scenario = { files, settings: { user: { enabledPlugins, attribution: false } } };
    expect(['2.1.280', '2.1.281'].map((release) => policyOf(scenario, release).hooks.length)).toEqual([0, 1]);
  });
});

describe('plugins that are not installed', () => {
  const pluginAt = (folder, name) => ({
    [`${folder}/.claude-plugin/plugin.json`]: json({ name }),
    [`${folder}/hooks/hooks.json`]: json({ hooks: hookOn('PreToolUse', `echo ${name}`) }),
  });
  function read(files, pluginDirs, links) {
    const { options, files: view } = setupOf({ files, links });
    const setup = readSetup({ ...options, pluginDirs }, view);
    return [setup.policy(behaviourOf(NEWEST), 'sdk').hooks.map(({ command }) => command), setup.pluginDirs];
  }
  const marketplace = (plugins, rest) => ({ '.claude-plugin/marketplace.json': json({ name: 'm', plugins, ...rest }) });

  test('a project that is a plugin is checked as one, once', () => {
    const listed = marketplace([{ name: 'kit', source: './' }]);
    for (const files of [pluginAt('.', 'kit'), { ...pluginAt('.', 'kit'), ...listed }])
      expect(read(files)).toEqual([['echo kit'], [PROJECT]]);
  });

  test("a marketplace's plugins are checked where they lie inside the project", () => {
    const sources = { a: './plugins/a', b: 'b', out: '../out', linked: './linked', far: { source: 'github' } };
    const plugins = Object.entries(sources).map(([name, source]) => ({ name, source }));
    const files = {
      ...marketplace(plugins, { metadata: { pluginRoot: './plugins' } }),
      ...pluginAt('plugins/a', 'a'),
      ...pluginAt('plugins/b', 'b'),
      ...pluginAt('../out', 'out'),
    };
    expect(read(files, undefined, { linked: '../out' })[0]).toEqual(['echo a', 'echo b']);
  });

  test("a marketplace of the project's that cannot be parsed is refused, not taken as empty", () => {
    expect(() => read({ '.claude-plugin/marketplace.json': '{\n"plugins": [],\n}' })).toThrow(/json:2: not valid JSON/);
  });

  test("--plugin-dir takes the place of the project's own", () => {
    const files = { ...pluginAt('.', 'kit'), ...pluginAt('../other', 'other') };
    expect(read(files, [`${HOME}/other`])).toEqual([['echo other'], [`${HOME}/other`]]);
    expect(() => read(files, [`${HOME}/typo`])).toThrow(/--plugin-dir: there is no folder/);
  });

  test('a manifest names other places for skills, commands and agents', () => {
    const { skills, agents } = setupOf({
      files: {
        '.claude-plugin/plugin.json': json({ name: 'kit', skills: './more/', commands: './x/', agents: ['./a.md'] }),
        'skills/one/SKILL.md': '',
        'more/two/SKILL.md': '',
        'commands/replaced.md': '',
        'x/three.md': '',
        'a.md': '---\nname: builder\n---\n',
      },
    });
    expect([...skills.keys(), ...agents.keys()]).toEqual(['kit:one', 'kit:two', 'kit:three', 'kit:builder']);
  });
});

test('an MCP server has its line, and the names of the variables that it uses', () => {
  const api = { url: 'https://${HOST:-example.com}/mcp', headers: { Authorization: 'Bearer ${TOKEN}' } };
  const files = { '.mcp.json': JSON.stringify({ mcpServers: { db: {}, api } }, null, 2) };
  expect(setupOf({ files }).mcpServers.get('api')).toMatchObject({
    entry: { key: 'mcpServers.api', origin: { scope: 'project', file: `${PROJECT}/.mcp.json`, line: 4 } },
    placeholders: [
      { place: 'url', name: 'HOST' },
      { place: 'headers', name: 'TOKEN' },
    ],
  });
});
