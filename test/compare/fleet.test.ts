import { expect, test } from 'vitest';
import { check, checkProjects } from '../../src/index.js';
import { makeProject, PUSH_POLICY } from '../support/project.js';

test('projects that threads share get the reports that they get alone, in the order given', async () => {
  const { options, write } = makeProject();
  const range = { ...options, from: '2.1.76', to: '2.1.200', history: false, onProgress() {} };
  const projects = Array.from({ length: 60 }, (_, n) => {
    const settings = n % 10 === 9 ? PUSH_POLICY : { permissions: { deny: [`Bash(deploy${n} *)`] } };
    if (n !== 58) write(`${n}/.claude/settings.json`, settings);
    return `${options.project}/${n}`;
  });
  const fleet = await checkProjects({ ...range, projects });

  expect(fleet.failures).toEqual([{ project: projects[58], error: `${projects[58]}: no such folder` }]);
  expect(fleet.projects.map(({ project }) => project)).toEqual(projects.toSpliced(58, 1));
  for (const report of fleet.projects.slice(-12))
    expect(report).toEqual(await check({ ...range, project: report.project }));
  expect(fleet.projects.filter(({ checked }) => checked.hookRuns > 0)).toHaveLength(6);
});
