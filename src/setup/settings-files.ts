import type { RuleList } from '../model/source.js';
import { InputError } from '../support/errors.js';
import type { Files } from '../support/files.js';
import path from '../support/paths.js';
import { devicePolicies } from './device-policy.js';
import { type Document, type Place, readSince, settingsDocument, withFaults } from './document.js';
import { faultUntil } from './faults.js';
import { userDir, usesOtherProvider } from './locations.js';
import type { ManagedSource } from './managed-sources.js';
import { listSources, requireAccess, requireFolderOrNothing } from './reading.js';
import type { Repository } from './repository.js';
import { makeRule, splitToolList } from './rules.js';
import { descendantsOf, emptyTree, isObject, valueAt } from './tree.js';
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

function dropIns(managedDir: string, files: Files): string[] {
  const folder = path.join(managedDir, 'managed-settings.d');
  requireFolderOrNothing(folder, files);
  return listSources(folder, files)
    .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
    .map((name) => path.join(folder, name))
    .filter((file) => files.kind(file) !== 'directory');
}

/** Lowest precedence first. `user` is the user's settings, whose `env` can choose another provider. */
function readManaged(user: readonly Document[], options: SetupOptions, files: Files): Document[] {
  const { managedDir, managedSources = ['server'], project } = options;
  const placeOf = (managedSource: ManagedSource, file: string): Place => ({
    scope: 'managed',
    managedSource,
    file,
    root: project,
  });
  const read = (source: ManagedSource, file: string): Document[] => readPlace(placeOf(source, file), options, files);
  const policies = devicePolicies(options, files);
  const delivered = (source: ManagedSource): Document[] =>
    policies
      .filter(({ managedSource }) => managedSource === source)
      .map(({ file, json }) => settingsDocument(json, placeOf(source, file), options, files));
  const env = valueAt(user[0]?.tree.value, 'env');
  const isServed = managedSources.includes('server') && !(isObject(env) && usesOtherProvider(env));
  const served = isServed ? read('server', path.join(userDir(options), 'remote-settings.json')) : [];
  return [
    ...delivered('user-registry'),
    ...read('folder', path.join(managedDir, 'managed-settings.json')),
    ...dropIns(managedDir, files)
      .flatMap((file) => read('folder', file))
      .map(readSince('managed-drop-ins')),
    ...delivered('device'),
    // An organisation that has set nothing leaves `{}` there.
    ...served.filter(({ tree, faults }) => tree.children.size + faults.length > 0),
  ];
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
  const { project, home, platform } = options;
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
  const own = read(user);
  return [
    ...(shared.file === user.file ? inBothScopes(own, read(shared)) : [...own, ...read(shared)]),
    ...read(localIn(project)),
    ...(hasRootFile ? read(localIn(root)).map(readSince('local-settings-at-repository-root')) : []),
    ...settingsFlag(options, files),
    ...toolsFlag('--allowedTools', 'allow', options.allowedTools, project),
    ...toolsFlag('--disallowedTools', 'deny', options.disallowedTools, project),
    ...readManaged(own, options, files),
  ];
}
