// `npm link` and `npm install -g .` put a link on the PATH to a program that stays in its author's clone.
import path from 'node:path';
import { ancestorsOf } from '../../setup/locations.js';
import { attempt } from '../../support/files.js';
import { CREDENTIAL_DEPTH, entriesOf, hideCredentials, isCredentialName } from './credentials.js';
import { textOf } from './repository.js';
import { realPath, type View } from './view.js';

const GLOB = /[*?{[]/;
const LEADING_SLASH = /^\.?\//;

const manifestOf = (folder: string): { readonly bin?: unknown; readonly files?: unknown } =>
  attempt(() => JSON.parse(textOf(path.join(folder, 'package.json')))) ?? {};

/** The folder of the package that declares this program in its `bin`. */
export function packageOf(program: string): string | undefined {
  const real = realPath(program);
  if (!real) return undefined;
  return ancestorsOf(path.dirname(real)).find((folder) => {
    const { bin } = manifestOf(folder);
    const declared = typeof bin === 'string' ? [bin] : Object.values(bin ?? {});
    return declared.some((file) => path.join(folder, String(file)) === real);
  });
}

/** Tells the names at the top of a package that it publishes or needs. Without `files`, npm publishes all. */
function publishedBy(root: string, program: string): (name: string) => boolean {
  const { files } = manifestOf(root);
  if (!Array.isArray(files)) return () => true;
  const tops = [...files, 'package.json', 'node_modules', path.relative(root, program)].map(
    (file) => String(file).replace(LEADING_SLASH, '').split('/')[0] ?? '',
  );
  return (name) => tops.some((top) => top === name || (GLOB.test(top) && name.endsWith(path.extname(top))));
}

/** Shows what an installed copy of a program's package would hold. The rest of a clone is private. */
export function showPackage(view: View, program: string, isNarrow: (folder: string) => boolean): void {
  const root = packageOf(program);
  if (!root || !isNarrow(root)) return;
  const isPublished = publishedBy(root, program);
  for (const entry of entriesOf(root)) {
    const { name } = entry;
    const isDependencies = name === 'node_modules';
    const isPrivate = name.startsWith('.') || isCredentialName(name) || (entry.isSymbolicLink() && !isDependencies);
    const real = !isPrivate && isPublished(name) && view.show(path.join(root, name), 'read', isNarrow);
    if (real && !isDependencies) hideCredentials(view, real, CREDENTIAL_DEPTH);
  }
}
