import { expect, test } from 'vitest';
import { listingOf } from '../../src/commands/setup/listing.js';
import { renderListing } from '../../src/report/setup-listing.js';
import { makeProject } from '../support/project.js';
import { hookOn, setupOf } from './support.js';

const setup = setupOf({
  settings: {
    user: { permissions: { deny: ['Bash(git push *)'], allow: ['Bash(echo \u001b[2J)'] }, env: { TOKEN: 'hunter2' } },
    project: { permissions: { allow: ['Bash(git log *)', 'Edit'] }, hooks: hookOn('StopFailure', './notify.sh') },
  },
});
const text = (release, filter) => renderListing(listingOf(setup, release, 'sdk', filter));

test('rules and hooks are listed with file and line', () => {
  expect(text('2.1.78')).toMatch(/^deny \(1\)\n {2}Bash\(git push \*\) +~\/\.claude\/settings\.json:4$/m);
  expect(text('2.1.78')).toMatch(/StopFailure hook: \.\/notify\.sh +\.claude\/settings\.json:12$/m);
});

test('a dropped file is shown with its cause and what it loses', () => {
  const listing = JSON.parse(renderListing(listingOf(setup, '2.1.77', 'sdk'), 'json'));
  expect(listing.rules.map(({ scope }) => scope)).toEqual(['user', 'user']);
  expect(listing.dropped).toMatchObject([{ extent: 'file', change: 'hook-event-stop-failure', lost: [{}, {}, {}] }]);
  expect(text('2.1.77')).toContain('.claude/settings.json:9 the whole file: this release does not know the event');
});

test('a word keeps what holds it, among the lost too', () => {
  const { rules, dropped } = listingOf(setup, '2.1.77', 'sdk', 'GIT');
  expect([...rules, ...dropped[0].lost].map((entry) => entry.text)).toEqual([
    'deny Bash(git push *)',
    'allow Bash(git log *)',
  ]);
});

test('control characters and the environment stay out', () => {
  expect(text('2.1.78')).not.toContain('\u001b');
  expect(renderListing(listingOf(setup, '2.1.78', 'sdk'), 'json')).not.toContain('hunter2');
});

test('a release newer than the data is said to be', () => {
  expect(text('9.0.0')).toContain('newer than the data');
});

test('the command takes a word, a release and a format', () => {
  const { cli } = makeProject({ permissions: { deny: ['Bash(git push *)', 'Edit'] } });
  const { stdout, status } = cli(['setup', 'push', '--release', 'v2.1.76', '--format', 'json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { release: '2.1.76', rules: [{ rule: 'Bash(git push *)' }] }]);
});
