// Starts two real releases in a terminal, with the README's hook, and reads the screen.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { ReleaseCache } from '../../src/real-releases/releases/cache.js';
import { runScript } from '../../src/real-releases/sandbox.js';
import { scenarioWorld } from '../../src/real-releases/scenario-world.js';
import { hooksOn } from '../support/project.js';

const STATE = '/home/dev/.local/state';
const program = Object.fromEntries(
  ['cli.js', 'package.json', ...fs.readdirSync('dist/command').map((name) => `command/${name}`)].map((name) => [
    `/home/dev/tool/${name}`,
    fs.readFileSync(`dist/${name}`, 'utf8'),
  ]),
);
const command = '/.probe/bin/node /home/dev/tool/cli.js notice --hooks assume';
const settings = {
  user: { hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } },
  project: { hooks: hooksOn('mcp__issue-tracker', 'exit 2') },
};

async function start(release, state) {
  const files = { ...program, ...state };
  const world = await scenarioWorld({
    name: 'notice',
    surface: 'interactive',
    mode: 'default',
    calls: [],
    settings,
    files,
  });
  const script = { steps: [{ say: 'hello' }, { quit: true }], collect: [STATE] };
  const { steps, failure } = await runScript(world, await new ReleaseCache().get(release), {
    surface: 'interactive',
    script,
  });
  expect(failure).toBeUndefined();
  return {
    state: Object.assign({ ...state }, ...steps.map((step) => step.files)),
    screen: steps
      .flatMap(({ screen }) => screen)
      .join(' ')
      .replace(/\s+/g, ' '),
    sentToModel: steps.flatMap(({ requests }) => requests.map(({ news }) => news)).join(),
  };
}

test('an update is noticed on the screen, once, and the model is told nothing', { timeout: 600_000 }, async () => {
  const before = await start('2.1.193', {});
  const first = await start('2.1.272', before.state);
  const second = await start('2.1.272', first.state);
  expect(first.screen).toMatch(/2\.1\.193 → 2\.1\.272: \d+ changes? broke.*cc-upgrade-check --from 2\.1\.193/);
  expect(first.sentToModel).toContain('hello');
  expect(first.sentToModel + before.screen + second.screen).not.toContain('cc-upgrade-check');
});
