import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import type { Document } from './document.js';
import { type Fault, faultSince } from './faults.js';
import { isProjectScope, stateFile } from './locations.js';
import { readData } from './reading.js';
import { isTracked, type Repository } from './repository.js';
import { nodeAt, valueAt } from './tree.js';
import type { SetupOptions } from './types.js';

const REASON = 'the folder is not trusted, and a headless run cannot ask';

/** What the state file holds about a folder. */
export const projectRecord = (state: unknown, folder: string): unknown => valueAt(state, 'projects', folder);

const isAccepted = (folder: string, options: SetupOptions, files: Files): boolean =>
  valueAt(projectRecord(readData(stateFile(options), files), folder), 'hasTrustDialogAccepted') === true;

/** Whether the trust dialog was accepted for the repository, or for the start folder outside one. */
export const isTrusted = (repository: Repository | undefined, options: SetupOptions, files: Files): boolean =>
  isAccepted(repository?.root ?? options.project, options, files);

/** What a file loses in a folder that is not trusted. */
export function untrustedFaults(
  document: Document,
  repository: Repository | undefined,
  options: SetupOptions,
  files: Files,
): Fault[] {
  const { scope, file, tree, inRepository } = document;
  if (scope === 'agent' && inRepository) return [faultSince('agent-hooks-need-trust', { at: tree, reason: REASON })];
  if (scope === 'plugin' && inRepository) return [{ at: tree, reason: REASON }];
  const grants = ['allow', 'additionalDirectories']
    .flatMap((key) => nodeAt(tree, 'permissions', key) ?? [])
    .filter(({ children }) => children.size > 0)
    .map((at): Fault => ({ at, reason: REASON, skipped: true }));
  if (grants.length === 0 || !isProjectScope(scope)) return [];
  const comesWithRepository =
    scope === 'project' || files.linkTarget(path.dirname(file)) || (repository && isTracked(file, repository, files));
  if (comesWithRepository) return grants.map((fault) => faultSince('project-allow-needs-trust', fault));
  const isOutsideGit = !repository || options.project === options.home;
  return isOutsideGit ? grants.map((fault) => faultSince('local-allow-needs-trust-outside-git', fault)) : [];
}
