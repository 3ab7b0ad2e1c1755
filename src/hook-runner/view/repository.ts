import fs from 'node:fs';
import path from 'node:path';
import { attempt, diskFiles } from '../../support/files.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { entriesOf, isCredentialName } from './credentials.js';
import { realPath, type View } from './view.js';

/** Large, and filled by package managers, which keep no repository there. */
const PACKAGE_FOLDER = /^(?:node_modules|site-packages|__pycache__)$/;
const URL_CREDENTIALS = /(:\/\/)(?<!ssh:\/\/)[^\s/]*@/g;
const SECTION = /^\s*\[([\w-]+)(?:"(?:[^"\\]|\\.)*"|[^\]"])*\]/;
const ACCESS_SECTION = /^(?:https?|credential|url|sendemail|imap)$/i;
const SECRET_KEY = /^\s*[\w-]*(?:token|pass(?:word|wd)?|secret|key|header|auth|sshcommand)\s*=/i;
const INCLUDED_PATH = /(?:^|\])\s*path\s*=\s*"?([^"\n#;]*[^"\s#;])/gim;
const CREDENTIAL_STORE = /\bstore +--file[= ]+\\?["']?([^\s"'\\]+)/g;

/** Empty when the file cannot be read. */
export const textOf = (file: string): string => attempt(() => diskFiles.read(file)) ?? '';

/** The main repository's .git of a linked worktree. It must name the worktree too, as anyone can write a pointer. */
function sharedGitFolder(pointer: string): string | undefined {
  const named = /^gitdir: (.+)/.exec(textOf(pointer))?.[1];
  const folder = named && realPath(path.resolve(path.dirname(pointer), named));
  if (!folder || path.basename(path.dirname(folder)) !== 'worktrees') return undefined;
  const pointsBack = realPath(path.resolve(folder, textOf(path.join(folder, 'gitdir')).trim())) === pointer;
  return pointsBack ? path.join(folder, '../..') : undefined;
}

const withoutUrlCredentials = (text: string): string => text.replace(URL_CREDENTIALS, '$1');

/** A git configuration without the sections and keys that give access to a server. */
function withoutAccess(config: string): string {
  let isDropping = false;
  const kept = config.split(/(?<!\\\r?)\n/).filter((line) => {
    const section = SECTION.exec(line)?.[1];
    if (section) isDropping = ACCESS_SECTION.test(section);
    return !isDropping && !/^\s*[#;]/.test(line) && !SECRET_KEY.test(line.replace(SECTION, ''));
  });
  return maskSecrets(withoutUrlCredentials(kept.join('\n')));
}

/** Shows `clean(text)` in place of a file that is in view. Returns the text as it was. */
function replace(view: View, file: string, clean: (text: string) => string): string {
  const real = realPath(file);
  if (!real || !view.shows(real) || !fs.statSync(real).isFile()) return '';
  const written = attempt(() => diskFiles.read(real));
  const text = clean(written ?? '');
  if (text !== written) view.add({ kind: 'text', path: real, text });
  return written ?? '';
}

function cleanConfig(view: View, config: string, home: string): void {
  const files = new Set([config]);
  for (const file of files) {
    const written = replace(view, file, withoutAccess);
    if (view.hides(file)) view.gitConfigs.push(file);
    const named = (pattern: RegExp, folder: string): string[] =>
      [...written.matchAll(pattern)].flatMap(
        ([, name = '']) => realPath(path.resolve(folder, name.replace(/^~(?=\/)/, home))) ?? [],
      );
    for (const included of named(INCLUDED_PATH, path.dirname(file))) files.add(included);
    for (const store of named(CREDENTIAL_STORE, path.join(config, '../..'))) replace(view, store, () => '');
  }
}

/** Cleans each repository under `root`: its own, and those of submodules, worktrees and other checkouts. */
function hideTokens(view: View, root: string, home: string): void {
  const folders = [{ folder: root, isLog: false, isInGit: false }];
  for (const { folder, isLog, isInGit } of folders) {
    const entries = entriesOf(folder);
    const has = (name: string): boolean => entries.some((entry) => entry.name === name);
    const hasHead = entries.some((entry) => entry.name === 'HEAD' && !entry.isDirectory());
    const isGitFolder = !isLog && hasHead && (has('objects') || has('commondir'));
    // A submodule is kept under its own name, which can be anything, and its folder may be left half removed.
    const isGitData = isGitFolder || isInGit;
    for (const entry of entries) {
      const { name } = entry;
      const file = `${folder}/${name}`;
      if (entry.isDirectory()) {
        const isSearched = isGitFolder ? name !== 'objects' && name !== 'refs' : isInGit || !PACKAGE_FOLDER.test(name);
        const holdsLogs = isLog || (isGitFolder && name === 'logs');
        if (isSearched) folders.push({ folder: file, isLog: holdsLogs, isInGit: isGitData || name === '.git' });
      }
      // The log of `git pull URL` has the URL as it was typed.
      else if (isLog || (isGitData && name === 'FETCH_HEAD')) replace(view, file, withoutUrlCredentials);
      else if (isGitData && name.startsWith('config')) cleanConfig(view, file, home);
      else if (name === '.git-credentials' || (isGitFolder && isCredentialName(name))) replace(view, file, () => '');
    }
  }
}

/** Makes git work in the checkout at `root`, without the tokens that CI and people leave in its configuration. */
export function showRepository(view: View, root: string, home: string): void {
  const shared = sharedGitFolder(path.join(root, '.git'));
  if (shared) view.show(shared, 'read');
  for (const folder of shared ? [root, shared] : [root]) hideTokens(view, folder, home);
}

/** The user's name and address alone. The checkout's owner may be someone else in a sandbox, which git refuses. */
export function gitConfigFor(home: string): string {
  const section = /^\[user\]([^[]*)/m.exec(textOf(path.join(home, '.gitconfig')))?.[1] ?? '';
  const identity = section.split('\n').filter((line) => /^\s*(?:name|email)\s*=/.test(line));
  return ['[safe]', 'directory = *', '[user]', ...identity, ''].join('\n');
}
