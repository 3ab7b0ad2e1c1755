// What a release sees of this machine: what the user's contained hooks see, and what it loads itself.
import path from 'node:path';
import { viewOf } from '../../hook-runner/view/index.js';
import { showHookFolder } from '../../hook-runner/view/scripts.js';
import { isInside, realPath, View } from '../../hook-runner/view/view.js';
import type { Scope } from '../../model/source.js';
import { SCENARIO_MANAGED_DIR } from '../../real-releases/scenario/scenario.js';
import { ancestorsOf, pluginsDir, resolveWritten, stateFile, userDir } from '../../setup/locations.js';
import { readData } from '../../setup/reading.js';
import { valueAt } from '../../setup/tree.js';
import type { Setup, SetupOptions } from '../../setup/types.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { NEWEST } from '../../versions/releases.js';
import { privateSettings, type Treatment } from './private-settings.js';

const SETTINGS_SCOPES: readonly Scope[] = ['user', 'project', 'local', 'cli', 'managed'];
const EXTENSIONS = ['skills', 'agents', 'commands'];
const NO_SERVERS = '{"mcpServers":{}}';

const real = (file: string): string => realPath(file) ?? file;
/** Where the file itself lies, even if it is a link. */
const located = (file: string): string => path.join(real(path.dirname(file)), path.basename(file));
const marketplacesFile = (options: SetupOptions): string => path.join(pluginsDir(options), 'known_marketplaces.json');

function showLoaded(view: View, setup: Setup): void {
  const { options, files } = setup;
  const isNarrow = (folder: string): boolean =>
    ![options.home, userDir(options)].some((home) => isInside(real(home), folder));
  const marketplaces = Object.values(readData(marketplacesFile(options), files) ?? {}).map((each) =>
    valueAt(each, 'installLocation'),
  );
  for (const folder of [
    ...EXTENSIONS.map((name) => path.join(userDir(options), name)),
    pluginsDir(options),
    ...setup.pluginDirs,
    ...marketplaces,
  ])
    if (typeof folder === 'string') showHookFolder(view, folder, isNarrow);
  const pluginData = realPath(path.join(pluginsDir(options), 'data'));
  if (pluginData) view.add({ kind: 'empty-folder', path: pluginData });
  const added = setup.policy(behaviourOf(NEWEST), 'interactive').additionalDirectories.map(({ value }) => value);
  for (const folder of [...added, ...(options.addDirs ?? []).map((each) => resolveWritten(each, options))])
    if (files.kind(folder) === 'directory') view.showEmpty(folder);
}

/** The texts that a release is given in place of the user's files. */
function replacements({ options, documents, files }: Setup, view: View, treatment: Treatment): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { scope, file } of documents) {
    if (!SETTINGS_SCOPES.includes(scope) || !path.isAbsolute(file)) continue;
    const policyOnly =
      view.isUntrusted(real(options.project)) && isInside(file, options.project) && !view.isUntrusted(real(file));
    texts.set(file, privateSettings(files.read(file) ?? '', { ...treatment, policyOnly }));
  }
  for (const file of ancestorsOf(options.project).map((folder) => path.join(folder, '.mcp.json')))
    if (files.kind(file)) texts.set(file, NO_SERVERS);
  const marketplaces = files.read(marketplacesFile(options));
  return marketplaces ? texts.set(marketplacesFile(options), maskSecrets(marketplaces)) : texts;
}

/** A release that talks to the mock ignores its copy of a server's settings, so that takes the place of the folder's. */
function managedPlaceOf(file: string, { documents, options }: Setup): string | undefined {
  const managed = documents.filter(({ scope }) => scope === 'managed');
  const fromServer = managed.find(({ managedSource }) => managedSource === 'server');
  if (fromServer)
    return fromServer.file === file ? path.join(SCENARIO_MANAGED_DIR, 'managed-settings.json') : undefined;
  const isManaged = managed.some((each) => each.file === file);
  return isManaged ? path.join(SCENARIO_MANAGED_DIR, path.relative(options.managedDir, file)) : undefined;
}

/** `files` are written over the view before a release starts, so that it never sees the originals. */
export function userView(setup: Setup, treatment: Treatment): { view: View; files: Record<string, string> } {
  const { options } = setup;
  const shown = viewOf(treatment.disableHooks ? { ...setup, hooks: [] } : setup);
  showLoaded(shown, setup);
  const replaced = replacements(setup, shown, treatment);
  const accounts = [
    stateFile(options),
    path.join(userDir(options), '.credentials.json'),
    path.join(options.managedDir, 'managed-mcp.json'),
  ];

  // A hook's command line may name one of these files, which would then be shown as its script.
  const covered = new Set([...replaced.keys(), ...accounts].flatMap((file) => [real(file), located(file)]));
  const view = new View(shown.isUntrusted);
  for (const mount of shown.mounts) if (!covered.has(mount.path)) view.add(mount);

  const files = Object.fromEntries(
    accounts.map(real).flatMap((file) => (realPath(file) && view.shows(file) ? [[file, '{}']] : [])),
  );
  for (const [file, text] of replaced) {
    const isInSight = view.shows(located(file));
    if (isInSight || view.shows(real(file))) files[real(file)] = text;
    const managed = managedPlaceOf(file, setup);
    if (managed) files[managed] = text;
    else if (!isInSight) files[file] = text;
  }
  return { view, files };
}
