import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { check, render } from '../../src/index.js';
import { makeProject } from '../support/project.js';

const HOSTILE = `Bash(env git push '</code><img src=x onerror="document.title=1"><script>document.title=1</script>')`;

const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, 'chromium'));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
afterAll(() => browser.close());

async function open({ calls = [HOSTILE, 'Bash(grep -r KEY .)'], viewport } = {}) {
  const { options, root } = makeProject(
    { permissions: { deny: ['Bash(git push *)', 'Read(.env)'] } },
    { '.env': 'A=1' },
  );
  const report = await check({
    ...options,
    from: '2.1.76',
    to: '2.1.272',
    calls,
    list: 'reverted',
  });
  const page = await browser.newPage({ viewport });
  const noise = [];
  page.on('request', (request) => request.isNavigationRequest() || noise.push(request.url()));
  page.on('console', (message) => noise.push(message.text()));
  page.on('pageerror', (error) => noise.push(error.message));
  fs.writeFileSync(`${root}/report.html`, await render(report, 'html'));
  await page.goto(`file://${root}/report.html`);
  return { page, noise, report };
}

test('the page loads nothing, and a command stays text', async () => {
  const { page, noise } = await open();
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.locator('details code', { hasText: 'onerror' }).first().textContent()).toBe(HOSTILE);
  expect(await page.title()).toContain('2.1.76 → 2.1.272');
  expect(noise).toEqual([]);
});

test('a regression that came and went reads without colour', async () => {
  const { page } = await open();
  expect(await page.locator('tbody', { hasText: 'grep -r' }).locator('td.cell').allTextContents()).toEqual([
    'allow 2.1.76–2.1.258',
    'ask 2.1.259',
    'allow 2.1.260–2.1.272',
  ]);
});

test('the keyboard filters and opens an explanation', async () => {
  const { page } = await open();
  await page.keyboard.press('Tab');
  await page.keyboard.type('grep KEY');
  expect(await page.locator('tbody:visible').count()).toBe(1);
  for (let i = 0; i < 5 && !(await page.locator('tbody button:focus').count()); i++) await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await page.locator('.story:visible').textContent()).toContain('From 2.1.259: ask');
});

const SPACED = [
  'Bash(env git  push)',
  'Bash(env\tgit push)',
  'Bash(env git push )',
  'Bash(ls\nenv git push)',
  'Bash(env git push)',
];

test('each command reads as in the JSON, with odd spacing marked', async () => {
  const { page, report } = await open({ calls: SPACED });
  const shown = await page.locator('tbody button code').allInnerTexts();
  expect(shown.toSorted()).toEqual(report.calls.map(({ text }) => text).sort());
  expect(shown).toHaveLength(SPACED.length);
  expect(await page.locator('tbody button mark').first().isVisible()).toBe(true);
  expect(await page.locator('tbody button:has(mark)', { hasText: /^Bash\(env git push\)$/ }).count()).toBe(0);
});

test('each row has its own kind', async () => {
  const { page } = await open({ calls: [...SPACED, 'Bash(grep -r KEY .)'] });
  await page.selectOption('#kind', 'newly-prompts');
  expect(await page.locator('tbody:visible button').allInnerTexts()).toEqual(['Bash(grep -r KEY .)']);
  await page.selectOption('#kind', 'newly-blocked');
  expect(await page.locator('tbody:visible').count()).toBe(SPACED.length);
});

test('the filter matches what is visible, and survives Back', async () => {
  const { page } = await open();
  await page.fill('#words', 'given');
  expect(await page.locator('tbody:visible').count()).toBe(0);
  await page.fill('#words', 'grep');
  await page.goto('about:blank');
  await page.goBack();
  expect(await page.inputValue('#words')).toBe('grep');
  expect(await page.locator('tbody:visible').count()).toBe(1);
});

test('at phone width, outcomes and explanations stay on the screen', async () => {
  const { page } = await open({ viewport: { width: 360, height: 640 } });
  await page.locator('tbody button').first().click();
  const edges = await page
    .locator('td.cell b, .story:visible li')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect(edges.length).toBeGreaterThan(5);
  expect(edges.filter((right) => right <= 0 || right > 360)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
