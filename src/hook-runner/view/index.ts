import os from 'node:os';
import path from 'node:path';
import { hookText } from '../../setup/hook-scripts.js';
import { ancestorsOf, gitRootOf, isProjectScope, userDir } from '../../setup/locations.js';
import type { Hook, Setup, SetupOptions } from '../../setup/types.js';
import { diskFiles } from '../../support/files.js';
import { foldersOf } from '../programs.js';
import { entriesOf, isCredentialName } from './credentials.js';
import { gitConfigFor, showRepository, textOf } from './repository.js';
import { homePathsIn, showHookFolder, showLibrary, showOwnScripts, showPublicScripts } from './scripts.js';
import { type FolderTest, showSystem, showToolchains, uvCache } from './toolchains.js';
import { isInside, realPath, View } from './view.js';

const ABOVE_HOMES = ['/', '/home', '/Users'];
const MAX_NAMED_FOLDERS = 200;
const WORD = /[\w.-]+/g;
const USES_UV = /\buvx?\b/;

const real = (file: string): string => realPath(file) ?? file;

const homesOf = ({ home }: SetupOptions): string[] => [...new Set([home, os.homedir()])];
const privateFoldersOf = (options: SetupOptions): string[] => [...homesOf(options), userDir(options)].map(real);

/** A folder that is or holds a home folder, or Claude Code's own, is never shown whole. */
export function holdsNoHome(options: SetupOptions): FolderTest {
  const privateFolders = privateFoldersOf(options);
  return (folder) => !privateFolders.some((home) => isInside(home, folder));
}

/** This process's PATH without the folders of the checkout. */
const ownPath = (view: View): string[] =>
  [...new Set(foldersOf(process.env.PATH))].filter(
    (folder) => path.isAbsolute(folder) && !ancestorsOf(folder).some((part) => view.isUntrusted(real(part))),
  );

/** Where to look for a program that runs outside the sandbox. `npx` adds node_modules/.bin, which a package fills. */
export const trustedPath = (view: View): string[] =>
  ownPath(view).filter((folder) => !folder.includes('/node_modules/'));

const wordsOf = (hooks: readonly Hook[]): string[] => hooks.flatMap((hook) => hookText(hook).match(WORD) ?? []);

/** Some hooks read the user's rules. The rest of the file can hold keys. */
function rulesAlone(settingsFile: string): string | undefined {
  try {
    return JSON.stringify({ permissions: JSON.parse(textOf(settingsFile)).permissions });
  } catch {
    return undefined;
  }
}

/** Hooks append to logs in folders that they expect to exist. */
function showExpectedFolders(view: View, { options, hooks }: Setup): void {
  const named = hooks.flatMap((hook) => homePathsIn(hookText(hook), options.home).map((found) => found.path));
  const folders = [
    ...[options.home, userDir(options), '/tmp', '/var/tmp'],
    ...entriesOf(userDir(options)).map(({ name }) => path.join(userDir(options), name)),
    ...hooks.flatMap((hook) => hook.env?.CLAUDE_PLUGIN_DATA ?? []),
    ...named.slice(0, MAX_NAMED_FOLDERS).flatMap((file) => [path.resolve(file), path.dirname(file)]),
  ];
  for (const folder of folders) {
    const isExpected = diskFiles.kind(folder) === 'directory' && !folder.split('/').some(isCredentialName);
    if (isExpected) view.showEmpty(folder);
  }
}

function showCleanedSettings(view: View, options: SetupOptions): void {
  view.add({ kind: 'text', path: path.join(real(options.home), '.gitconfig'), text: gitConfigFor(options.home) });
  const userSettings = path.join(real(userDir(options)), 'settings.json');
  const rules = rulesAlone(userSettings);
  if (rules) view.add({ kind: 'text', path: userSettings, text: rules });
}

/** What a setup's hooks need of this machine: the system, toolchains, the project and their own scripts. */
export function viewOf(setup: Setup, folders: readonly string[] = []): View {
  const { options } = setup;
  const privateFolders = privateFoldersOf(options);
  const isNarrow = holdsNoHome(options);

  // A home folder inside the checkout is blanked. A project that is itself a home folder is not shown whole.
  const project = real(options.project);
  const repository = gitRootOf(project, diskFiles);
  const root = repository && isNarrow(repository) ? repository : project;
  const isCheckout = !privateFolders.includes(root) && !ABOVE_HOMES.includes(root);
  const view = new View((file) => isCheckout && isInside(file, root));

  showSystem(view);
  for (const home of privateFolders) if (realPath(home)) view.add({ kind: 'empty-folder', path: home });
  if (isCheckout) {
    view.add({ kind: 'discard-writes', path: root });
    showRepository(view, root, options.home);
  }
  view.showEmpty(options.project);
  // --home and --managed-dir can name a folder of the checkout, whose settings are then a stranger's too.
  const isInCheckout = (file: string): boolean =>
    isCheckout && (isInside(file, options.project) || isInside(file, root) || isInside(real(file), root));
  const isOwn = ({ origin }: Hook): boolean => !isProjectScope(origin.scope) && !isInCheckout(origin.file);
  const named = new Set(wordsOf(setup.hooks.filter(isOwn)));
  showToolchains(view, { homes: homesOf(options), folders: ownPath(view), named }, isNarrow);
  for (const folder of [userDir(options), path.join(options.project, '.claude')])
    showHookFolder(view, path.join(folder, 'hooks'), isNarrow);

  for (const hook of setup.hooks) {
    const { scope } = hook.origin;
    const closed = [...privateFolders.filter((folder) => scope !== 'user' || !isInCheckout(folder)), '/etc'];
    if (isOwn(hook)) showOwnScripts(view, hook, isNarrow);
    else showPublicScripts(view, hook, (script) => closed.some((folder) => isInside(script, folder)));
  }
  for (const folder of folders) showLibrary(view, folder, isNarrow);
  // Without its cache, uv would fetch a script's dependencies.
  if (setup.hooks.some((hook) => USES_UV.test(hookText(hook))))
    view.show(uvCache(options.home), 'discard-writes', isNarrow);

  showExpectedFolders(view, setup);
  // Seatbelt can only show a file or refuse it.
  if (process.platform !== 'darwin') showCleanedSettings(view, options);
  return view;
}
