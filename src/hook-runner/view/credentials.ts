import fs from 'node:fs';
import path from 'node:path';
import type { View } from './view.js';

const CREDENTIAL_NAMES = [
  /^\.(?:ssh|aws|azure|gnupg|kube|docker|git|netrc|pgpass|pypirc|git-credentials|claude\.json|password-store|envrc)$/,
  /^\.?(?:npmrc|env(?:\..*)?)$|\.env$/,
  /^id_(?:rsa|dsa|ecdsa|ed25519)|\.(?:pem|key|p12|pfx|keystore)$/,
  /(?:^|[._-])(?:credentials?|secrets?|tokens?|passwords?|auth|api[_-]?keys?)(?:\.(?:json|toml|ya?ml|txt|ini))?$/i,
  /^\.?(?:credentials|secrets)\.\w*sh$/,
];
const MAX_ENTRIES = 2000;
/** How far a folder of somebody's own code is searched. */
export const CREDENTIAL_DEPTH = 4;

export const isCredentialName = (name: string): boolean => CREDENTIAL_NAMES.some((pattern) => pattern.test(name));

export function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Blanks what is named like a credential in a folder that is shown, down to `depth` levels. A checkout in it is left whole. */
export function hideCredentials(view: View, root: string, depth: number): void {
  const folders = [{ folder: root, level: 1 }];
  let seen = 0;
  for (const { folder, level } of folders) {
    if (seen > MAX_ENTRIES) return;
    for (const entry of entriesOf(folder)) {
      seen++;
      const file = path.join(folder, entry.name);
      if (view.isUntrusted(file) && !view.isUntrusted(root)) continue;
      if (isCredentialName(entry.name)) {
        if (entry.isDirectory()) view.add({ kind: 'empty-folder', path: file });
        else if (entry.isFile()) view.add({ kind: 'text', path: file, text: '' });
      } else if (entry.isDirectory() && level < depth && !/^(?:node_modules|\.?venv)$/.test(entry.name))
        folders.push({ folder: file, level: level + 1 });
    }
  }
}
