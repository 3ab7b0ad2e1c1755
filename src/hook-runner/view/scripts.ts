import fs from 'node:fs';
import path from 'node:path';
import { hookText } from '../../setup/hook-scripts.js';
import type { Hook } from '../../setup/types.js';
import { diskFiles } from '../../support/files.js';
import { interpreterOf } from '../programs.js';
import { CREDENTIAL_DEPTH, hideCredentials, isCredentialName } from './credentials.js';
import { type FolderTest, showInstalled, showLinkedProgram } from './toolchains.js';
import type { View } from './view.js';

const SCRIPT_FOLDER = /^\.?(?:[\w.-]*hooks?|scripts?|bin)$/;
const LIBRARY_PATH = /[/"']lib[/"']/;

/** Shows a folder of hooks. They often keep a log beside themselves, so it takes writes. */
export function showHookFolder(view: View, folder: string, isNarrow: FolderTest): void {
  const real = view.show(folder, 'discard-writes', (found) => isNarrow(found) && !view.shows(found));
  if (real) hideCredentials(view, real, CREDENTIAL_DEPTH);
}

/** Shows a folder that hooks only read, such as a library. */
export function showLibrary(view: View, folder: string, isNarrow: FolderTest): void {
  const real = view.show(folder, 'read', (found) => isNarrow(found) && !view.shows(found));
  if (real) hideCredentials(view, real, CREDENTIAL_DEPTH);
}

/** An executable secrets.sh is a guard. One that is only sourced holds keys. */
const isProgram = (file: string): boolean =>
  !isCredentialName(path.basename(file)) || diskFiles.kind(file) === 'executable';

/** Shows the virtual environment that a Python program belongs to, if any. */
function showEnvironment(view: View, program: string, isNarrow: FolderTest): void {
  if (!path.isAbsolute(program) || !diskFiles.kind(path.join(program, '../../pyvenv.cfg'))) return;
  showInstalled(view, path.dirname(program), isNarrow);
  showLinkedProgram(view, path.join(program, '../python'), isNarrow);
}

/** Shows the scripts of a hook that the user, a plugin or an administrator wrote down. */
export function showOwnScripts(view: View, hook: Hook, isNarrow: FolderTest): void {
  const pluginRoot = hook.env?.CLAUDE_PLUGIN_ROOT;
  if (pluginRoot) showHookFolder(view, pluginRoot, isNarrow);
  const namesLibrary = LIBRARY_PATH.test(hookText(hook));
  for (const script of hook.scripts) {
    showEnvironment(view, interpreterOf(script.text) ?? script.path, isNarrow);
    const real = view.show(script.path, 'read', isProgram);
    const folders = real ? [path.dirname(script.path), path.dirname(real)] : [];
    for (const folder of folders.filter((each) => SCRIPT_FOLDER.test(path.basename(each)))) {
      showHookFolder(view, folder, isNarrow);
      if (namesLibrary) showLibrary(view, path.join(folder, '../lib'), isNarrow);
    }
    // Again, in case it was blanked with its folder's credentials.
    view.show(script.path, 'read', isProgram);
  }
}

/** A project's settings may be a stranger's. Outside the project they get single scripts that any account may read. */
export function showPublicScripts(view: View, hook: Hook, isPrivate: (file: string) => boolean): void {
  for (const { path: file, text } of hook.scripts) {
    const isPublic = (real: string): boolean =>
      !isPrivate(real) && !real.split('/').some(isCredentialName) && (fs.statSync(real).mode & 0o004) !== 0;
    if (text?.startsWith('#!')) view.show(file, 'read', isPublic);
  }
}

const HOME_PATH =
  /(?:~|\$HOME"?|\$\{HOME\}"?)\/([\w./-]+)|\b(?:home|homedir)\(\)((?:\s{0,4}[/,]\s{0,4}["'][\w./-]+["'])+)/g;

/** The paths under the home folder that a hook's text spells out, each with the text just before it. */
export function homePathsIn(text: string, home: string): { readonly path: string; readonly before: string }[] {
  return [...text.matchAll(HOME_PATH)].map(({ 1: written, 2: joined = '', index }) => ({
    path: path.join(home, written ?? joined.replace(/["'\s]/g, '').replaceAll(',', '/')),
    before: text.slice(Math.max(0, index - 30), index),
  }));
}
