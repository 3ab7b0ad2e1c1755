import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { makeProject } from '../support/project.js';

const DENY_PUSH = { permissions: { deny: ['Bash(git push *)'] } };
/** From 2.1.89 this voids its file. */
const VOIDED = { ...DENY_PUSH, cleanupPeriodDays: 0 };
const RANGE = { from: '2.1.87', to: '2.1.89' };

const action = load(fs.readFileSync('action.yml', 'utf8'));
const { env: passed, run } = action.runs.steps.at(-1);

/** Runs the last step of action.yml as a runner would. */
function act({ root, options }, inputs, workspace = options.project) {
  const given = { 'managed-dir': options.managedDir, ...inputs };
  const variables = Object.entries(passed).map(([variable, expression]) => {
    const [, name] = /inputs\.([\w-]+)/.exec(expression);
    return [variable, given[name] ?? action.inputs[name].default ?? ''];
  });
  const env = {
    PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: options.home,
    npm_config_offline: 'true',
    RUNNER_TEMP: root,
    GITHUB_ACTION_PATH: process.cwd(),
    GITHUB_WORKSPACE: workspace,
    GITHUB_OUTPUT: `${root}/output`,
    GITHUB_STEP_SUMMARY: `${root}/summary`,
    ...Object.fromEntries(variables),
  };
  const result = spawnSync('bash', ['-c', run], { cwd: workspace, env, encoding: 'utf8' });
  const reports = /^reports=(.*)$/m.exec(fs.readFileSync(env.GITHUB_OUTPUT, 'utf8'))[1];
  const report = () => JSON.parse(fs.readFileSync(`${reports}/report.json`, 'utf8'));
  return { ...result, reports, report, summary: () => fs.readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8') };
}

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd, stdio: 'pipe' });

/** A shallow checkout of a branch that rewrites one file of `main`. */
function pullRequest({ root, options, write }, file, content) {
  git(options.project, 'init', '--initial-branch=main');
  git(options.project, 'add', '.');
  git(options.project, 'commit', '-m', 'Start');
  git(options.project, 'checkout', '-b', 'bump');
  write(file, content);
  git(options.project, 'commit', '-am', 'Bump');
  git(root, 'clone', '--depth=1', `file://${options.project}`, 'checkout');
  return `${root}/checkout`;
}

const workflowWith = (inputs, ref = 'v1') =>
  [
    'jobs:',
    '  review:',
    '    steps:',
    `      - uses: anthropics/claude-code-action@${ref}`,
    `        with: ${JSON.stringify({ prompt: 'Review', ...inputs })}`,
  ].join('\n');

test('every input reaches the last step', () => {
  expect(Object.values(passed)).toEqual(Object.keys(action.inputs).map((name) => `\${{ inputs.${name} }}`));
});

test('fails on a finding, with a summary and every format', () => {
  const { status, summary, reports } = act(makeProject(VOIDED), RANGE);
  expect(status).toBe(1);
  expect(summary()).toContain('## Claude Code 2.1.87 → 2.1.89');
  expect(fs.readdirSync(reports).sort()).toEqual(['report.html', 'report.json', 'report.md', 'report.sarif']);
});

test('takes an input as text, and never runs hooks uncontained', () => {
  const project = makeProject(DENY_PUSH);
  const { status } = act(project, { ...RANGE, to: `$(touch ${project.root}/ran) --hooks run` });
  expect([status, fs.existsSync(`${project.root}/ran`)]).toEqual([2, false]);
  expect(act(project, { hooks: 'run' })).toMatchObject({ status: 2, stderr: expect.stringContaining('never runs') });
});

test('takes settings, calls and logs', () => {
  const use = { type: 'tool_use', id: 'toolu_1', name: 'Bash', input: { command: 'git push origin logged' } };
  const files = {
    'calls.jsonl': JSON.stringify({ tool: 'Bash', input: { command: 'git push origin given' } }),
    'logs/run.json': [{ type: 'assistant', message: { role: 'assistant', content: [use] } }],
  };
  const inputs = { ...RANGE, settings: JSON.stringify(VOIDED), 'hook-budget': '5', strict: 'true' };
  const commands = (more) =>
    act(makeProject(undefined, files), { ...inputs, ...more })
      .report()
      .calls.map(({ input }) => input?.command);
  expect(commands({ calls: 'calls.jsonl' })).toEqual(['git push origin given']);
  expect(commands({ history: 'logs/run.json\n' })).toContain('git push origin logged');
});

test('a base ref is enough for a pull request that moves a pin', () => {
  const pin = (version) => ({ devDependencies: { '@anthropic-ai/claude-code': version } });
  const project = makeProject(VOIDED, { 'package.json': pin(RANGE.from) });
  const { status, report } = act(project, { 'base-ref': 'main' }, pullRequest(project, 'package.json', pin(RANGE.to)));
  expect([status, report()]).toMatchObject([1, RANGE]);
});

test('a bump of claude-code-action is checked with the setup of its workflow', () => {
  const file = '.github/workflows/review.yml';
  const inputs = { settings: JSON.stringify(VOIDED) };
  const project = makeProject(undefined, { [file]: workflowWith(inputs, 'v1.0.75') });
  const checkout = pullRequest(project, file, workflowWith(inputs, 'v1.0.110'));
  const { status, report, stdout } = act(project, { 'base-ref': 'origin/main' }, checkout);
  expect([status, report().surface, report().findings[0].release]).toEqual([1, 'print', '2.1.89']);
  expect(stdout).toContain(`The session of ${file}#review`);
});

test('a part of a workflow that cannot be read is no all-clear', () => {
  const project = makeProject(DENY_PUSH, { 'w.yml': workflowWith({ claude_args: '${{ vars.ARGS }}' }) });
  const inputs = { from: '2.1.86', to: '2.1.87', workflow: 'w.yml' };
  expect(act(project, inputs)).toMatchObject({ status: 3, stdout: expect.stringContaining('an expression gives') });
  expect(act(project, { ...inputs, 'fail-on': 'guard-lost' }).status).toBe(0);
});

test('a release ahead of the data that cannot be asked leaves the answer incomplete', () => {
  const { status, summary } = act(makeProject(DENY_PUSH), { from: 'latest', to: '2.9.999' });
  expect([status, summary()]).toEqual([3, expect.stringContaining('The real release could not be asked')]);
});
