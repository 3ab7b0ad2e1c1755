import { expect, test } from 'vitest';
import { OLDEST, supports } from '../../src/index.js';
import { hooksOn, makeProject } from '../support/project.js';

const plugin = (hooks) =>
  makeProject(undefined, { '.claude-plugin/plugin.json': { name: 'kit' }, 'hooks/hooks.json': { hooks } });

test('a plain hook works on every release', async () => {
  expect(await supports(plugin(hooksOn('Write', 'true')).options)).toMatchObject({
    oldest: OLDEST,
    needs: [],
    caveats: [],
  });
});

test('each bound has its reason, the newest first', async () => {
  const { needs, oldest } = await supports(plugin(hooksOn('Bash,Write', 'true', { if: 'Bash(git *)' })).options);
  expect(needs.map(({ cause }) => cause)).toEqual(['matcher-commas-separate', 'hook-if-filters']);
  expect([needs[0].release, needs[1].release]).toEqual([oldest, '2.1.85']);
});

test('--from is a gate on the promised minimum', () => {
  const { cli } = plugin(hooksOn('Bash', 'true', { if: 'Bash(git *)' }));
  const promise = (release) => cli(['supports', '--from', release, '--hooks', 'run']);
  expect(promise('2.1.84')).toMatchObject({ status: 1, stdout: expect.stringMatching(/Needs 2\.1\.85: .*"if"/) });
  expect(promise('2.1.85').status).toBe(0);
  expect(cli(['supports', '--from', '2.1.85', '--hooks', 'assume']).status).toBe(3);
  expect(cli(['supports', '--from', '2.1.200', '--to', '2.1.100']).status).toBe(2);
});

test('a release on which a real call did not work is one to avoid', async () => {
  const { options } = makeProject({ permissions: { deny: ['Read(.env)'] } }, { '.env': 'A=1' });
  expect(await supports({ ...options, to: '2.1.272', calls: ['Bash(grep -r KEY .)'] })).toMatchObject({
    oldest: OLDEST,
    avoid: [{ first: '2.1.259', last: '2.1.259' }],
  });
});

test('a plugin that does not load is promised nothing', () => {
  const { cli, write } = plugin({});
  write('hooks/hooks.json', '{"hooks":{,}}');
  expect(cli(['supports', '--from', '2.1.76'])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('ignores all of hooks/hooks.json'),
  });
});
