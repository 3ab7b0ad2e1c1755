import os from 'node:os';
import { nameRelease } from '../../calls/history/name-releases.js';
import { type CheckOptions, THIS_MACHINE } from '../../compare/comparison.js';
import { validOptions } from '../../compare/valid-options.js';
import type { FleetReport } from '../../model/report.js';
import { defaultOptions } from '../../setup/locations.js';
import { remembering } from '../../setup/reading.js';
import { InputError } from '../../support/errors.js';
import { diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import { pinnedIn } from '../../versions/named/pinned.js';
import { NEWEST } from '../../versions/releases.js';
import { failureOf, type ProjectCheck, queueOf, type Result, workThrough } from './fleet-queue.js';
import { safeForAll, summarise } from './fleet-summary.js';

export interface FleetOptions extends Omit<CheckOptions, 'project'> {
  readonly projects: readonly string[];
}

/** A thread takes about as long to start and warm up as this many projects do. */
const PROJECTS_PER_THREAD = 25;
const MAX_THREADS = 4;

async function checkAll(
  checks: readonly ProjectCheck[],
  results: Map<string, Result>,
  onProgress: CheckOptions['onProgress'],
): Promise<void> {
  const { inThread } = await import('../../support/threads.js');
  const queue = queueOf(checks);
  const threads = Math.min(Math.floor(checks.length / PROJECTS_PER_THREAD), os.availableParallelism(), MAX_THREADS);
  const helpers = Array.from({ length: threads - 1 }, () => inThread<Result>('#fleet-thread', queue));
  const keep = (result: Result): void => void results.set(result.project, result);
  // The user's and the managed files are the same for all.
  const machine = { ...THIS_MACHINE, files: remembering(diskFiles) };
  const own = checks.map((check) => ({ ...check, onProgress }));
  await workThrough({ ...queue, checks: own }, machine, keep);
  for (const helper of helpers) for await (const result of helper) keep(result);
  await workThrough(queueOf(own.filter(({ project }) => !results.has(project))), machine, keep);
}

/** Checks several projects. Each starts from its own pin where it has one, and one that cannot be read stops no other. */
export async function checkProjects(given: FleetOptions): Promise<FleetReport> {
  const { projects, onProgress, ...options } = validOptions(given);
  if (!Array.isArray(projects) || projects.length === 0) throw new InputError('projects: give a list of folders.');
  if (options.baseRef !== undefined) throw new InputError('--base-ref takes one project.');
  const numberOf = async (text: string): Promise<string> =>
    (await nameRelease(text, defaultOptions(options), options.history)).release;
  const to = await numberOf(options.to ?? NEWEST);
  const unpinned = options.from && (await numberOf(options.from));
  const folders = [...new Set(projects.map((folder) => path.resolve(folder)))];
  const checks: ProjectCheck[] = [];
  const results = new Map<string, Result>();
  for (const project of folders) {
    try {
      checks.push({ ...options, project, from: pinnedIn(project)?.release ?? unpinned, to });
    } catch (error) {
      results.set(project, failureOf(project, error));
    }
  }
  await checkAll(checks, results, onProgress);
  const inOrder = folders.map((project) => results.get(project) as Result);
  const reports = inOrder.filter((result) => 'findings' in result);
  const failures = inOrder.filter((result) => 'error' in result);
  return {
    schemaVersion: 1,
    to,
    summary: summarise(reports),
    safe: safeForAll(reports, to),
    projects: reports,
    failures,
  };
}
