import { expect, test } from 'vitest';
import { hooksOn, makeProject } from '../support/project.js';
import { bash, day, failure, jsonl, prompt } from './support.js';

const COMMANDS = [
  'mysql -h db \\\n  -psesame1 app',
  'psql postgres://app:sesame2/b@db',
  'KEY=${KEY:-sesame3} make',
  "DB_PASSWORD='$sesame4' make",
  'echo sesame5 | gh secret set NAME',
  'aws secretsmanager put-secret-value --secret-string sesame6',
  `mysql -e "create user a identified by 'sesame7'"`,
  './deploy kQ7vX2mZp9LwR4tY',
];
const SECRET = /sesame|kQ7vX2mZ/;

/** Each command follows a push that newer releases refuse, and a hook repeats the last word of what it is given. */
function withSecretsInHistory() {
  const hooks = hooksOn('Bash', `sed 's/","description.*//; s/.* //' >&2; exit 1`);
  const project = makeProject({ permissions: { deny: ['Bash(git push *)'], allow: ['Bash'] }, hooks });
  const lines = COMMANDS.flatMap((command, i) => [
    bash(`env git push && ${command}`, `id${i}`),
    failure(`id${i}`, `Permission to use Bash with command env git push && ${command} has been denied.`),
  ]);
  const shared = { cwd: project.options.project, version: '2.1.272', timestamp: day(1), entrypoint: 'cli' };
  project.write('../log.jsonl', jsonl([prompt('default'), ...lines], shared));
  const flags = ['--history', '../log.jsonl', '--from', '2.1.76', '--hooks', 'run'];
  return (...args: string[]) => project.cli([...args, ...flags]);
}

test.each([
  ['--verbose', '--all'],
  ['--format', 'json', '--all'],
  ['--format', 'markdown'],
  ['--format', 'sarif'],
  ['--format', 'html'],
  ['explain', '--verbose'],
  ['explain', '--format', 'json'],
])('no secret of a real call is in the output of %s %s', (...args) => {
  const { stdout, stderr } = withSecretsInHistory()(...args);
  expect(stdout).toContain('masked');
  expect(stdout + stderr).not.toMatch(SECRET);
});

test('nor in what fix offers', () => {
  const { stdout, stderr, status } = withSecretsInHistory()('fix', '--format', 'json');
  expect(status).not.toBe(2);
  expect(stdout + stderr).not.toMatch(SECRET);
});

test('nor in the error of a hook that crashed on it', () => {
  const hook = `#!/bin/sh\necho 'Traceback (most recent call last):' >&2\nsed 's/.* -p/ValueError: /; s/".*//' >&2\nexit 1`;
  const { cli } = makeProject({ hooks: hooksOn('Bash', './hook.sh') }, { 'hook.sh': hook });
  const call = ['--call', 'Bash(mysql -psesame)'];
  const { stdout } = cli([...call, '--from', '2.1.76', '--hooks', 'run', '--all', '--format', 'json']);
  expect(stdout).toContain('it crashed (ValueError: [masked])');
  expect(stdout).not.toMatch(SECRET);
});
