// From the Action's inputs to the checks that it runs. Inputs arrive in the environment, so that none is read as code.
import { spawnSync } from 'node:child_process';
import { InputError } from '../../src/support/errors.js';
import { diskFiles } from '../../src/support/files.js';
import { mayHoldPin } from '../../src/versions/named/pins.js';
import { type Step, stepsIn } from './workflow.js';

const SINGLE = [
  ...['from', 'to', 'base-ref', 'fail-on', 'baseline', 'calls', 'hooks', 'hook-budget'],
  ...['settings', 'surface', 'mode', 'managed-dir', 'to-managed-dir'],
];
const ONE_A_LINE = ['project', 'plugin-dir', 'history'];
const WORKFLOW_FILE = /^\.github\/workflows\/[^/#]+\.ya?ml$/;

export const input = (name: string): string =>
  process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`]?.trim() ?? '';

const lines = (name: string): string[] => input(name).match(/\S(?:.*\S)?/g) ?? [];

export function isOn(name: string): boolean {
  const value = input(name).toLowerCase();
  if (!['true', 'false', ''].includes(value)) throw new InputError(`${name}: write true or false`);
  return value === 'true';
}

export function sharedFlags(): string[] {
  if (input('hooks') === 'run')
    throw new InputError(
      'The action never runs hooks uncontained: a pull request can change them. Use contain or assume.',
    );
  return [
    ...SINGLE.filter(input).map((name) => `--${name}=${input(name)}`),
    ...ONE_A_LINE.flatMap((name) => lines(name).map((value) => `--${name}=${value}`)),
    ...(input('history') ? [] : ['--no-history']),
    ...(isOn('strict') ? ['--strict'] : []),
  ];
}

function git(workspace: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: workspace,
    encoding: 'utf8',
  });
  return status === 0 ? stdout : undefined;
}

/** In a container job the checkout belongs to another user, and git would refuse to read it. */
export function trustWorkspace(workspace: string): void {
  const count = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  process.env[`GIT_CONFIG_KEY_${count}`] = 'safe.directory';
  process.env[`GIT_CONFIG_VALUE_${count}`] = workspace;
  process.env.GIT_CONFIG_COUNT = String(count + 1);
}

/** A checkout is one commit deep by default. Where the fetch fails, the check says what to do. */
export function fetchBaseRef(workspace: string): void {
  const ref = input('base-ref');
  if (!ref || git(workspace, 'rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`)) return;
  // A colon would make it a refspec, which writes to a local branch.
  if (ref.includes(':')) return;
  const depth = git(workspace, 'rev-parse', '--is-shallow-repository') === 'true\n' ? ['--depth=1'] : [];
  if (
    git(
      workspace,
      'fetch',
      '--quiet',
      '--no-tags',
      ...depth,
      '--end-of-options',
      'origin',
      ref.replace(/^origin\//, ''),
    ) !== undefined
  )
    process.env.INPUT_BASE_REF = git(workspace, 'rev-parse', 'FETCH_HEAD');
}

const changedSince = (ref: string, workspace: string): string[] =>
  git(workspace, 'diff', '--name-only', '-z', '--diff-filter=d', '--end-of-options', ref, '--')?.split('\0') ?? [];

/** The steps to check, in which `undefined` stands for a session of a person's. */
export function stepsToCheck(workspace: string): (Step | undefined)[] {
  const named = lines('workflow').flatMap((reference) => {
    const steps = stepsIn(reference, workspace);
    if (steps.length === 0) throw new InputError(`workflow: no step of ${reference} uses claude-code-action`);
    return steps;
  });
  if (named.length > 0) return named;
  const changed = input('base-ref') ? changedSince(input('base-ref'), workspace) : [];
  const runsClaude = (file: string): boolean =>
    WORKFLOW_FILE.test(file) && !!diskFiles.read(`${workspace}/${file}`)?.includes('anthropics/claude-code-');
  const moved = changed.filter(runsClaude).flatMap((file) => stepsIn(file, workspace));
  const isOnlyWorkflows = moved.length > 0 && changed.filter(mayHoldPin).every((file) => WORKFLOW_FILE.test(file));
  return isOnlyWorkflows ? moved : [undefined, ...moved];
}
