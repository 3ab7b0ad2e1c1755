// Small setups, each with the report that it should get.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { makeProject } from '../support/project.js';
import { canTestSandbox } from '../support/sandbox.js';

const PLACES = { project: '.claude/settings.json', user: '../home/.claude/settings.json' };
const names = fs.readdirSync('test/cases', { recursive: true }).filter((name) => name.endsWith('.json'));

test.each(names)('%s', (name) => {
  const { cli, write, read, root, options } = makeProject();
  const item = JSON.parse(fs.readFileSync(`test/cases/${name}`, 'utf8').replaceAll('{home}', options.home));
  for (const [scope, settings] of Object.entries(item.settings ?? {})) write(PLACES[scope], settings);
  for (const [file, text] of Object.entries(item.files ?? {})) write(file.replace('/home/dev/', '../home/'), text);
  write('../home/.claude.json', { projects: { [options.project]: { hasTrustDialogAccepted: true } } });
  const flags = ['--hooks', canTestSandbox ? 'contain' : 'run', '--output', `json=${root}/report.json`];
  const { status, stdout } = cli(['--from', item.from, '--to', item.to, ...flags, ...(item.args ?? [])]);

  const counting = JSON.parse(read('../report.json')).findings.filter(({ counts }) => counts);
  const releases = [...new Set(counting.map(({ release }) => release))];
  const { first = releases[0], lines = Infinity, says = '', saysNot = '(?!)' } = item.expect;
  expect(item.expect.status).toContain(status);
  expect(releases[0]).toBe(first);
  expect(releases.length).toBeLessThanOrEqual(item.expect.releases ?? Infinity);
  expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(lines);
  expect(stdout.replace(/\s+/g, ' ')).toMatch(new RegExp(says, 'i'));
  expect(stdout.replace(/\s+/g, ' ')).not.toMatch(new RegExp(saysNot, 'i'));
});
