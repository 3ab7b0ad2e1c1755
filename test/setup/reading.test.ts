import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { MAX_JSON_CHARACTERS, parseJson } from '../../src/setup/json.js';
import { defaultOptions } from '../../src/setup/locations.js';
import { readSetup } from '../../src/setup/read-setup.js';
import { remembering } from '../../src/setup/reading.js';
import { splitToolList } from '../../src/setup/rules.js';
import { InputError } from '../../src/support/errors.js';
import { behaviourOf } from '../../src/versions/behaviour.js';
import { NEWEST, OLDEST } from '../../src/versions/releases.js';
import { HOME, hookOn, PROJECT, policyOf, setupOf, texts } from './support.js';

describe('locations', () => {
  test.each([
    ['linux', '/etc/claude-code'],
    ['darwin', '/Library/Application Support/ClaudeCode'],
    ['win32', 'C:/Program Files/ClaudeCode'],
  ])('the managed folder on %s', (platform, folder) => {
    expect(defaultOptions({ platform }, { HOME }).managedDir).toBe(folder);
  });

  test("CLAUDE_CONFIG_DIR moves the user's folder, unless a home is given", () => {
    const env = { HOME, CLAUDE_CONFIG_DIR: '/config' };
    expect(defaultOptions({}, env)).toMatchObject({ home: HOME, configDir: '/config' });
    expect(defaultOptions({ home: '/other' }, env).configDir).toBeUndefined();
    const { options, files } = setupOf({
      files: { '/config/settings.json': '{"permissions": {"deny": ["Read(/a)"]}}' },
    });
    expect(readSetup({ ...options, configDir: '/config' }, files).rules).toMatchObject([{ root: '/config' }]);
  });

  test("a linked worktree reads the main checkout's local settings and trust", () => {
    const scenario = {
      cwd: `${HOME}/feature`,
      settings: { local: { permissions: { deny: ['Bash(make local)'] } } },
      files: {
        [`${HOME}/feature/.git`]: `gitdir: ${PROJECT}/.git/worktrees/feature\n`,
        [`${HOME}/feature/.claude/settings.json`]: '{"permissions": {"allow": ["Bash(make)"]}}',
        '.git/worktrees/feature/commondir': '../..\n',
      },
    };
    const { rules } = policyOf(scenario);
    expect([texts(rules.deny), texts(rules.allow)]).toEqual([['Bash(make local)'], ['Bash(make)']]);
  });

  test('in the home folder, the one file gives each hook once', () => {
    const user = { permissions: { allow: ['Bash(make)'] }, hooks: hookOn('Stop') };
    const { rules, hooks, dropped } = policyOf({ cwd: HOME, settings: { user } });
    expect([rules.allow.length, hooks.length, dropped]).toEqual([1, 1, []]);
  });
});

describe('positions', () => {
  const lines = [
    '{',
    '  "permissions": {',
    '    "deny": [',
    '',
    '      "Bash(a)",',
    '      "Bash(b)"',
    '    ]',
    '  }',
    '}',
  ];
  test.each([
    ['LF', lines.join('\n')],
    ['CRLF and a BOM', `\uFEFF${lines.join('\r\n')}`],
  ])('rules keep their line with %s', (_, project) => {
    const origins = policyOf({ settings: { project } }).rules.deny.map(({ origin }) => origin);
    expect(origins).toMatchObject([{ line: 5 }, { line: 6, scope: 'project', path: ['permissions', 'deny', 1] }]);
  });

  test.each([
    ['{\n"permissions": {"deny": ["Bash"]}\n// why\n}', 3, 'a comment'],
    ['{\n"permissions": {"deny": ["Bash"]},\n}', 2, 'a trailing comma'],
    ['{\n"permissions": {"deny": ["Bash"]}\n"model": "x"}', 3, 'comma expected'],
  ])('a syntax error is named with its line and what it loses', (project, line, cause) => {
    const [drop] = policyOf({ settings: { project } }).dropped;
    expect(drop).toMatchObject({ extent: 'file', entry: { origin: { line } }, lost: [{ text: 'Bash' }] });
    expect(drop.reason).toContain(cause);
  });
});

test('projects that share a remembering view read each file once', () => {
  const { options, files } = setupOf({ settings: { user: { permissions: { deny: ['Edit'] } } } });
  const paths = [];
  const shared = remembering({ ...files, read: (file) => (paths.push(file) ? files.read(file) : undefined) });
  const rules = ['/a', '/b'].flatMap((project) => readSetup({ ...options, project }, shared).rules);
  expect([texts(rules), paths]).toEqual([['Edit', 'Edit'], [...new Set(paths)]]);
});

test('tool flags split at commas and spaces outside parentheses', () => {
  expect(splitToolList('Bash(git log, a) Edit,Read(a b),  mcp__db')).toEqual([
    'Bash(git log, a)',
    'Edit',
    'Read(a b)',
    'mcp__db',
  ]);
});

describe('JSON', () => {
  const seed = { seed: 7, numRuns: 120 };
  const isValid = (text) => {
    try {
      return JSON.parse(text) !== undefined;
    } catch {
      return text.trim() === '';
    }
  };

  test('is read as JSON.parse reads it', () => {
    const same = (text) => JSON.stringify(parseJson(text, 'user', 'f').tree.value) === JSON.stringify(JSON.parse(text));
    fc.assert(fc.property(fc.json(), same), seed);
  });

  test('is rejected exactly when JSON.parse rejects it', () => {
    const tokens = ['{', '}', '[', ']', ',', ':', '"a"', '1', '01', '-', 'true', ' ', '\n', '/**/', '"\t"', "'"];
    const text = fc.array(fc.constantFrom(...tokens), { maxLength: 7 }).map((parts) => parts.join(''));
    fc.assert(
      fc.property(text, (one) => !parseJson(one, 'user', 'f').error === isValid(one)),
      { seed: 7, numRuns: 3000 },
    );
  });

  test('any value under a known key gives a policy', () => {
    const key = fc.constantFrom(
      'permissions',
      'allow',
      'hooks',
      'PreToolUse',
      'type',
      'command',
      'env',
      'source',
      '__proto__',
      'enabledPlugins',
      'extraKnownMarketplaces',
      'deniedMcpServers',
      'theme',
      'args',
      'toString',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 6 },
        fc.constantFrom(null, 1, true, 'command'),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const loads = (settings) =>
      [OLDEST, NEWEST].every(
        (release) =>
          policyOf({ settings: { project: JSON.stringify(settings), managed: JSON.stringify(settings) } }, release)
            .rules,
      );
    fc.assert(fc.property(fc.dictionary(key, value), loads), seed);
  });

  test('a member named __proto__ sets nothing', () => {
    const policy = policyOf({
      settings: {
        user: '{"env": {"A": "1"}}',
        project: '{"__proto__": {"disableAllHooks": true}, "env": {"__proto__": {"B": "2"}}}',
      },
    });
    expect([policy.setting('disableAllHooks'), policy.env.B, {}.B]).toEqual([undefined, undefined, undefined]);
  });

  test.each([
    ['nesting', '['.repeat(1_000_000), /settings\.json:1: nested deeper/],
    ['size', ' '.repeat(MAX_JSON_CHARACTERS + 1), /settings\.json: over the limit/],
  ])('past the limit on %s is refused', (_, project, message) => {
    expect(() => setupOf({ settings: { project } })).toThrow(message);
  });
});

describe('on a disk', () => {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'setup-'));
  afterAll(() => fs.rmSync(root, { recursive: true }));
  function read(name, prepare, options = {}) {
    const project = path.join(root, name);
    fs.mkdirSync(path.join(project, '.claude'), { recursive: true });
    prepare(path.join(project, '.claude', 'settings.json'));
    return readSetup(
      defaultOptions({ project, home: path.join(root, 'home'), managedDir: path.join(root, 'managed'), ...options }),
    );
  }

  test('a folder in place of a settings file is refused by name', () => {
    expect(() => read('folder', fs.mkdirSync)).toThrow(/settings\.json: not a regular file/);
  });

  test.each([
    ['little-endian after a mark', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'), ['Read(./größe)']],
    ['without a mark', (text) => Buffer.from(text, 'utf16le'), []],
    ['big-endian', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(), []],
  ])('UTF-16, %s', (name, encode, deny) => {
    const setup = read(name, (file) => fs.writeFileSync(file, encode('{"permissions": {"deny": ["Read(./größe)"]}}')));
    const { rules, dropped } = setup.policy(behaviourOf(NEWEST), 'sdk');
    expect(texts(rules.deny)).toEqual(deny);
    expect(dropped).toHaveLength(1 - deny.length);
  });

  test('a link loop is reported as a dropped file', () => {
    const setup = read('loop', (file) => fs.symlinkSync(file, file));
    expect(setup.policy(behaviourOf(NEWEST), 'sdk').dropped).toMatchObject([
      { extent: 'file', reason: expect.stringContaining('link') },
    ]);
  });

  const replaced = (make) => (file) => {
    fs.rmdirSync(path.dirname(file));
    make(path.dirname(file));
  };
  test.each([
    ['a file', (folder) => fs.writeFileSync(folder, '../shared'), /\.claude: not a folder/],
    ['a loop', (folder) => fs.symlinkSync(folder, folder), /\.claude: a link that leads to no folder/],
    ['a dead link', (folder) => fs.symlinkSync('gone', folder), /\.claude: a link that leads to no folder/],
  ])('%s in place of a settings folder is refused by name', (name, make, message) => {
    expect(() => read(name, replaced(make))).toThrow(message);
  });

  describe.skipIf(!process.seteuid)('what this user may not read is refused, not taken as empty', () => {
    const NOBODY = 65534;
    test.each([
      'project/.claude',
      'project/.claude/agents',
      'project/.claude/skills/ship/SKILL.md',
      'home/.claude',
      'home/.claude/plugins',
      'managed',
      'managed/managed-settings.d',
      'kit',
      'kit/hooks',
      'kit/hooks/hooks.json',
    ])('%s', (closed) => {
      const top = fs.mkdtempSync(path.join(root, 'closed-'));
      const at = (name) => path.join(top, name);
      for (const [name, data] of Object.entries({
        'project/.claude/settings.json': { enabledPlugins: { 'kit@team': true } },
        'project/.claude/agents/a.md': '',
        'project/.claude/skills/ship/SKILL.md': '',
        'home/.claude/plugins/installed_plugins.json': { plugins: { 'kit@team': [{ installPath: at('kit') }] } },
        'managed/managed-settings.d/a.json': {},
        'kit/hooks/hooks.json': { hooks: hookOn('PreToolUse') },
      })) {
        fs.mkdirSync(path.dirname(at(name)), { recursive: true });
        fs.writeFileSync(at(name), JSON.stringify(data));
      }
      for (const folder of [root, top]) fs.chmodSync(folder, 0o755);
      const options = defaultOptions({ project: at('project'), home: at('home'), managedDir: at('managed') });
      expect(readSetup(options).hooks).toHaveLength(1);
      const isRoot = process.geteuid() === 0;
      fs.chmodSync(at(closed), 0);
      if (isRoot) process.seteuid(NOBODY);
      try {
        expect(() => readSetup(options)).toThrow(new RegExp(`${closed}.*: cannot be read \\(EACCES\\)`));
      } finally {
        if (isRoot) process.seteuid(0);
        fs.chmodSync(at(closed), 0o755);
      }
    });
  });

  test('a link loop among commands ends', () => {
    const setup = read('commands', (file) => {
      const commands = path.join(path.dirname(file), 'commands');
      fs.mkdirSync(commands);
      fs.symlinkSync('.', path.join(commands, 'again'));
      fs.writeFileSync(path.join(commands, 'ship.md'), 'Ship it.');
    });
    expect([...setup.skills.keys()]).toEqual(['ship']);
  });

  test('a changed file is read again, and an unchanged one keeps its rules', () => {
    const rulesWith = (rule) =>
      read('edited', (file) => fs.writeFileSync(file, JSON.stringify({ permissions: { deny: [rule] } }))).rules;
    expect(rulesWith('Edit')[0]).toBe(rulesWith('Edit')[0]);
    expect(texts(rulesWith('Read'))).toEqual(['Read']);
  });

  test.each(['missing.json', '{"model": }'])('--settings %s is refused', (settings) => {
    expect(() => read('flag', () => {}, { settings })).toThrow(InputError);
  });
});
