import type { RuleList } from '../model/source.js';
import { InputError } from '../support/errors.js';
import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { type Document, type Place, readSince, settingsDocument, withFaults } from './document.js';
import { faultUntil } from './faults.js';
import { userDir } from './locations.js';
import { listSources, requireAccess, requireFolderOrNothing } from './reading.js';
import type { Repository } from './repository.js';
import { makeRule, splitToolList } from './rules.js';
import { descendantsOf, emptyTree } from './tree.js';
import type { Rule, SetupOptions } from './types.js';

function readPlace(place: Place, options: SetupOptions, files: Files): Document[] {
  const text = files.read(place.file);
  if (text !== undefined) return [settingsDocument(text, place, options, files)];
  requireFolderOrNothing(path.dirname(place.file), files);
  requireAccess(place.file, files);
  if (files.linkTarget(place.file) === undefined) return [];
  const empty = settingsDocument('', place, options, files);
  return [withFaults(empty, [{ at: empty.tree, reason: 'it is a link that leads to no file' }])];
}

const isAnchored = ({ content = '' }: Rule): boolean => /^\/(?!\/)/.test(content);

/** In the home folder the user's file is the project's too, which adds only a second anchor for `/path` rules. */
function inBothScopes([user]: Document[], [shared]: Document[]): Document[] {
  const rules = shared?.rules.filter(isAnchored) ?? [];
  if (!user || !shared || rules.length === 0) return user ? [user] : [];
  const origins = new Set(user.rules.filter(isAnchored).map(({ origin }) => origin));
  const reason = 'started in the home folder, this release anchors it only there';
  const faults = descendantsOf(user.tree)
    .filter(({ origin }) => origins.has(origin))
    .map((at) => faultUntil('user-rules-keep-anchor-in-home', { at, reason, skipped: true }));
  return [withFaults(user, faults), { ...shared, rules, hooks: [] }];
}

function dropIns({ managedDir, project }: SetupOptions, files: Files): Place[] {
  const folder = path.join(managedDir, 'managed-settings.d');
  requireFolderOrNothing(folder, files);
  return listSources(folder, files)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
    .map((name): Place => ({ scope: 'managed', file: path.join(folder, name), root: project }))
    .filter(({ file }) => files.kind(file) !== 'directory');
}

function settingsFlag(options: SetupOptions, files: Files): Document[] {
  const { settings, project } = options;
  if (settings === undefined) return [];
  if (/^\s*\{/.test(settings)) {
    const document = settingsDocument(settings, { scope: 'cli', file: '--settings', root: project }, options, files);
    const broken = document.faults.find(({ isSyntax }) => isSyntax);
    if (broken) throw new InputError(`--settings:${broken.at.origin.line}: ${broken.reason}`);
    return [document];
  }
  const file = path.resolve(project, settings);
  requireAccess(file, files);
  if (!files.kind(file)) throw new InputError(`--settings: there is no file ${file}`);
  return readPlace({ scope: 'cli', file, root: path.dirname(file) }, options, files);
}

/** Rules from a flag are taken as they are: releases check only those in files. */
function toolsFlag(flag: string, list: RuleList, values: readonly string[] | undefined, root: string): Document[] {
  const tree = emptyTree('cli', flag);
  const rules = (values ?? [])
    .flatMap(splitToolList)
    .map((text, i) => makeRule(text, list, root, { ...tree.origin, path: [i] }));
  return rules.length > 0 ? [{ scope: 'cli', file: flag, tree, rules, hooks: [], faults: [] }] : [];
}

/** The settings that any release reads, lowest precedence first. */
export function readSettings(repository: Repository | undefined, options: SetupOptions, files: Files): Document[] {
  const { project, home, platform, managedDir } = options;
  const read = (place: Place): Document[] => readPlace(place, options, files);
  const localIn = (folder: string): Place => ({
    scope: 'local',
    file: path.join(folder, '.claude', 'settings.local.json'),
    root: project,
  });
  const user: Place = { scope: 'user', file: path.join(userDir(options), 'settings.json'), root: userDir(options) };
  const shared: Place = { scope: 'project', file: path.join(project, '.claude', 'settings.json'), root: project };
  const root = repository?.root ?? project;
  const hasRootFile = root !== project && root !== home && platform !== 'win32';
  return [
    ...(shared.file === user.file ? inBothScopes(read(user), read(shared)) : [...read(user), ...read(shared)]),
    ...read(localIn(project)),
    ...(hasRootFile ? read(localIn(root)).map(readSince('local-settings-at-repository-root')) : []),
    ...settingsFlag(options, files),
    ...toolsFlag('--allowedTools', 'allow', options.allowedTools, project),
    ...toolsFlag('--disallowedTools', 'deny', options.disallowedTools, project),
    ...read({ scope: 'managed', file: path.join(managedDir, 'managed-settings.json'), root: project }),
    ...dropIns(options, files).flatMap(read).map(readSince('managed-drop-ins')),
  ];
}
