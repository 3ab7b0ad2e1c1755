import { describe, expect, test } from 'vitest';
import { devicePolicies } from '../../src/setup/device-policy.js';
import { defaultOptions, pluginsDir } from '../../src/setup/locations.js';
import { HOME, policyOf, setupOf, texts } from './support.js';

const denying = (rule) => ({ permissions: { deny: [rule] } });

describe('server-managed settings', () => {
  const withCopy = (text, user) =>
    policyOf({
      files: { [`${HOME}/.claude/remote-settings.json`]: text },
      settings: { managed: denying('Edit'), user },
    });
  const served = JSON.stringify(denying('Read'));

  test('outrank the managed file, which is reported with what it loses', () => {
    const { rules, dropped } = withCopy(served);
    expect(texts(rules.deny)).toEqual(['Read']);
    expect(dropped).toMatchObject([{ reason: 'it is outranked by server-managed settings', lost: [{ text: 'Edit' }] }]);
  });

  test.each(['{}', '{"permissions":'])('a copy that holds %s leaves the file in force', (text) => {
    const { rules, refusal } = withCopy(text);
    expect([texts(rules.deny), refusal]).toEqual([['Edit'], undefined]);
  });

  test.each([{ CLAUDE_CODE_USE_BEDROCK: '1' }, { ANTHROPIC_BASE_URL: 'https://gateway.example' }])(
    'do not reach a session with %j',
    (env) => {
      expect(texts(withCopy(served, { env }).rules.deny)).toEqual(['Edit']);
      expect(defaultOptions({}, { HOME, ...env }).managedSources).not.toContain('server');
    },
  );
});

test("--managed-dir and --home keep this machine's own policy and environment out", () => {
  const env = { HOME, CLAUDE_CODE_PLUGIN_CACHE_DIR: '~/kits' };
  const found = (given) => [defaultOptions(given, env).managedSources, pluginsDir(defaultOptions(given, env))];
  expect(found({})).toEqual([['server', 'device', 'user-registry'], `${HOME}/kits`]);
  expect(found({ home: '/other' })).toEqual([['server', 'device'], '/other/.claude/plugins']);
  expect(found({ managedDir: '/policy' })[0]).toEqual(['server']);
});

describe("the device's policy", () => {
  const profile = (folder) => `/Library/Managed Preferences/${folder}com.anthropic.claudecode.plist`;
  function read(platform, names, ask, managedSources = ['device', 'user-registry']) {
    const { options, files } = setupOf({ files: Object.fromEntries(names.map((name) => [name, ''])) });
    return devicePolicies({ ...options, platform, managedSources }, files, ask);
  }
  const never = () => expect.unreachable();

  test("on macOS is the user's profile, else the device's", () => {
    const convert = (...commandLine) => commandLine.join(' ');
    expect(read('darwin', [profile(''), profile('dev/')], convert)).toEqual([
      { managedSource: 'device', file: profile('dev/'), json: `/usr/bin/plutil -convert json -o - ${profile('dev/')}` },
    ]);
    expect(read('darwin', [profile('')], convert)).toMatchObject([{ file: profile('') }]);
    expect(() => read('darwin', [profile('')], () => undefined)).toThrow(/plist: plutil cannot/);
  });

  test('on Windows is a registry value, which may span lines', () => {
    const query = (_program, _verb, key) =>
      key.startsWith('HKCU') ? `\r\n${key}\r\n    Settings    REG_EXPAND_SZ    {\r\n  "a": 1\r\n}\r\n\r\n` : undefined;
    expect(read('win32', [], query).map(({ managedSource, json }) => [managedSource, JSON.parse(json)])).toEqual([
      ['user-registry', { a: 1 }],
    ]);
  });

  test('starts no program where there is none to read', () => {
    expect([read('darwin', [], never), read('linux', [], never), read('win32', [], never, [])]).toEqual([[], [], []]);
  });
});
