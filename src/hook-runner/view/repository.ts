import fs from 'node:fs';
import path from 'node:path';
import { maskSecrets } from '../../support/secrets/mask.js';
import { realPath, type View } from './view.js';

const MAX_BYTES = 1024 * 1024;

export function smallText(file: string): string {
  try {
    const stats = fs.statSync(file);
    return stats.isFile() && stats.size <= MAX_BYTES ? fs.readFileSync(file, 'utf8') : '';
  } catch {
    return '';
  }
}

/** The main repository's .git of a linked worktree. It must name the worktree too, as anyone can write a pointer. */
function sharedGitFolder(pointer: string): string | undefined {
  const named = /^gitdir: (.+)/.exec(smallText(pointer))?.[1];
  const folder = named && realPath(path.resolve(path.dirname(pointer), named));
  if (!folder || path.basename(path.dirname(folder)) !== 'worktrees') return undefined;
  const pointsBack = realPath(path.resolve(folder, smallText(path.join(folder, 'gitdir')).trim())) === pointer;
  return pointsBack ? path.join(folder, '../..') : undefined;
}

/** Makes git work in the checkout at `root`, without the token that CI leaves in its configuration. */
export function showRepository(view: View, root: string): void {
  const own = path.join(root, '.git');
  const shared = sharedGitFolder(own);
  if (shared) view.show(shared, 'read');
  const config = path.join(shared ?? own, 'config');
  if (realPath(config) !== config) return;
  const written = smallText(config);
  const text = maskSecrets(written.replace(/^[ \t]*extraheader\b.*/gim, ''));
  if (text !== written) view.add({ kind: 'text', path: config, text });
}

/** The user's name and address alone. The checkout's owner may be someone else in a sandbox, which git refuses. */
export function gitConfigFor(home: string): string {
  const section = /^\[user\]([^[]*)/m.exec(smallText(path.join(home, '.gitconfig')))?.[1] ?? '';
  const identity = section.split('\n').filter((line) => /^\s*(?:name|email)\s*=/.test(line));
  return ['[safe]', 'directory = *', '[user]', ...identity, ''].join('\n');
}
