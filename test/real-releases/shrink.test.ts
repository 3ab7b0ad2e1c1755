import { expect, it } from 'vitest';
import { shrink } from '../../src/real-releases/shrink.js';

const allow = Array.from({ length: 200 }, (_, i) => `Bash(tool${i} *)`);
const scenario = {
  name: 'big',
  surface: 'sdk',
  settings: { user: { model: 'x', sandbox: { enabled: true } }, project: { permissions: { allow, deny: ['Read'] } } },
  files: { a: '1', b: '2' },
  calls: [],
};

it('keeps only the parts that are needed together, in few tries', async () => {
  let tries = 0;
  const small = await shrink(scenario, async ({ settings, files }) => {
    tries++;
    return !!(settings?.project?.permissions.allow?.includes('Bash(tool77 *)') && settings.user?.sandbox && files?.b);
  });
  expect(small).toEqual({
    ...scenario,
    settings: { user: { sandbox: { enabled: true } }, project: { permissions: { allow: ['Bash(tool77 *)'] } } },
    files: { b: '2' },
  });
  expect(tries).toBeLessThan(60);
});

it('leaves nothing when nothing is needed', async () => {
  expect(await shrink(scenario, async () => true)).toEqual({ name: 'big', surface: 'sdk', calls: [] });
});
