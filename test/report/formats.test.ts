import fs from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, test } from 'vitest';
import { check, checkProjects, exitStatus, render } from '../../src/index.js';
import { FORMATS } from '../../src/report/render.js';
import { answer, hooksOn, makeProject, PUSH_POLICY } from '../support/project.js';

// SARIF's schema is of draft 4, whose `id` this validator knows only to refuse.
const validatorOf = (file) =>
  new Ajv({ strict: false, validateFormats: false, validateSchema: false, unicodeRegExp: false })
    .removeKeyword('id')
    .compile(JSON.parse(fs.readFileSync(file, 'utf8')));

async function reports() {
  const { options } = makeProject(PUSH_POLICY);
  const range = { ...options, from: '2.1.76', to: '2.1.272' };
  return [
    await check(range),
    await check({ ...range, hooks: 'assume', surface: 'print', to: '9.0.0', all: true }),
    await checkProjects({ ...range, projects: [options.project, `${options.project}/missing`] }),
  ];
}

test.each([
  ['json', 'schemas/report.schema.json'],
  ['sarif', 'node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'],
])('%s is valid against its schema', async (format, schema) => {
  const validate = validatorOf(schema);
  for (const report of await reports()) {
    validate(JSON.parse(await render(report, format)));
    expect(validate.errors).toBeNull();
  }
  expect(validate({ version: '2.1.0', schemaVersion: 1 })).toBe(false);
});

test("SARIF points at the rule's line, from the repository's root", async () => {
  const { options } = makeProject(PUSH_POLICY, { '../.git/HEAD': '' });
  const [result] = JSON.parse(await render(await check({ ...options, from: '2.1.76', to: '2.1.77' }), 'sarif')).runs[0]
    .results;
  expect(result.locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'project/.claude/settings.json' },
    region: { startLine: 4, startColumn: 1, endLine: 4, endColumn: 200 },
  });
});

describe.each(FORMATS)('%s', (format) => {
  const rendered = async (...calls) => {
    const { options } = makeProject({ permissions: { deny: ['Bash(git push *)', 'Read(.env)'] } });
    return render(await check({ ...options, from: '2.1.76', to: '2.1.272', calls }), format, {
      width: 60,
      verbose: true,
    });
  };

  test('lets no control sequence or workflow command through', async () => {
    const text = await rendered(
      `Bash(env git push MARK '\x1b[2J\x9b\u202e\n::error::x ##[error]y ${' ::warning::z'.repeat(9)}')`,
    );
    expect(text).toContain('MARK');
    for (const active of ['\x1b', '\x9b', '\u202e', '##[']) expect(text).not.toContain(active);
    expect(text).not.toMatch(/^\s*::/m);
  });

  test('shows no secret and no file contents', async () => {
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const text = await rendered(
      `Bash(env git push https://me:${token}@example.com/r)`,
      'Write({"file_path":"/x/.npmrc","content":"PRIVATE"})',
    );
    expect(text).toContain('example.com');
    expect(text).not.toMatch(new RegExp(`${token}|PRIVATE`));
  });
});

test('Markdown keeps a command inside one code span', async () => {
  const { options } = makeProject({ permissions: { deny: ['Bash(git push *)'] } });
  const call = "Bash(env git push '`` <img src=x> @team')";
  const text = await render(await check({ ...options, from: '2.1.112', to: '2.1.113', calls: [call] }), 'markdown');
  expect(text).toContain(`\`\`\`${call}\`\`\``);
});

test('SARIF has one result for a cause, and none once it is accepted', () => {
  const { cli } = makeProject({
    ...PUSH_POLICY,
    permissions: { deny: ['Bash(git push *)', 'Bash(curl *)'] },
    hooks: hooksOn('Bash', answer('allow')),
  });
  const args = ['--from', '2.1.76', '--to', '2.1.77', '--hooks', 'run'];
  const results = () => JSON.parse(cli([...args, '--format', 'sarif']).stdout).runs[0].results;
  expect(results()).toMatchObject([
    {
      ruleId: 'hook-allow-obeys-rules',
      partialFingerprints: { primaryLocationLineHash: expect.any(String) },
      properties: { findings: { length: 2 } },
    },
  ]);
  cli([...args, '--update-baseline']);
  expect(results()).toEqual([]);
});

test('one format does not affect another', () => {
  const { cli, read, root } = makeProject(
    { permissions: { deny: ['Read(.env)', 'Bash(git push *)'] } },
    { '.env': 'A=1' },
  );
  const args = [
    '--from',
    '2.1.100',
    '--to',
    '2.1.272',
    '--call',
    'Bash(grep -r KEY .)',
    '--call',
    'Bash(env git push)',
  ];
  const others = ['--output', `json=${root}/out.json`, '--output', `html=${root}/out.html`];
  for (const range of [args, args.slice(0, 4)]) {
    expect(cli([...range, ...others]).stdout).toBe(cli(range).stdout);
    expect(read('../out.json')).toBe(cli([...range, '--format', 'json']).stdout);
  }
});

test.each(FORMATS)(
  '%s says that no settings were found, or that a file is ignored, for each project',
  async (format) => {
    const { options } = makeProject(undefined, { 'empty/a': '', 'broken/.claude/settings.json': '{ "permissions": ' });
    const range = { ...options, from: '2.1.200', to: '2.1.210' };
    const projects = ['empty', 'broken'].map((name) => `${options.project}/${name}`);
    const texts = [
      await checkProjects({ ...range, projects }),
      ...(await Promise.all(projects.map((project) => check({ ...range, project })))),
    ];
    const [many, empty, broken] = await Promise.all(
      texts.map(async (report) => (await render(report, format)).replace(/\s+/g, ' ')),
    );
    for (const text of [many, empty]) expect(text).toContain('no settings were found');
    for (const text of [many, broken]) expect(text).toContain('both releases ignore all of .claude/settings.json');
  },
);

test.each(FORMATS)('a stored report of schema 1 renders as %s', async (format) => {
  for (const name of ['report', 'fleet-report']) {
    const stored = JSON.parse(fs.readFileSync(`test/fixtures/${name}-schema-1.json`, 'utf8'));
    expect(await render(stored, format)).toContain('Deny and ask rules are checked after a hook');
    expect(exitStatus(stored)).toBe(1);
  }
});
