import path from 'node:path';
import { diskFiles } from '../../support/files.js';
import { foldersOf } from '../programs.js';
import { entriesOf, hideCredentials } from './credentials.js';
import { showPackage } from './packages.js';
import { realPath, type View } from './view.js';

const SYSTEM = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store', '/gnu/store'],
  ...['/opt/homebrew', '/opt/local', '/home/linuxbrew/.linuxbrew'],
];
/** The rest of /etc holds keys and passwords, which root can read. */
const IN_ETC =
  /^(?:alternatives|passwd|group|hosts|nsswitch\.conf|localtime|os-release|ld\.so\.cache|ld-musl.*|python3.*|java.*|perl|php|crypto-policies)$/;

/** Where version managers and installers keep programs, under the home folder. */
const IN_HOME = [
  ...['.pyenv', '.rbenv', '.nodenv', '.goenv', '.asdf', '.nvm', '.fnm', '.volta', '.rustup', '.sdkman/candidates'],
  ...['.tool-versions', '.python-version', '.nvmrc', '.cargo/bin', '.bun/bin', '.deno/bin', '.local/bin', '.local/lib'],
  ...['mise', 'fnm', 'pipx', 'uv/python', 'uv/tools'].map((name) => `.local/share/${name}`),
  ...['.local/pipx', 'Library/Python', 'Library/Application Support/fnm'],
];
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'pyvenv.cfg'];
const SEARCH_PATHS = ['PYTHONPATH', 'NODE_PATH', 'UV_PYTHON_INSTALL_DIR'];
const RUNTIME = /^(?:node|npx|bunx?|deno|tsx|ts-node|uvx?|python[\d.]*|ruby|perl|php|pwsh|bash|zsh|[jy]q|git|rg)$/;
const PACKAGES = /^.*?\/node_modules(?=\/)/;

export type FolderTest = (folder: string) => boolean;

export function showSystem(view: View): void {
  const inEtc = entriesOf('/etc').flatMap(({ name }) => (IN_ETC.test(name) ? `/etc/${name}` : []));
  for (const file of [...SYSTEM, ...inEtc, process.execPath]) view.show(file, 'read');
  for (const prefix of ['/usr', '/usr/local', '/opt/homebrew']) hideCredentials(view, `${prefix}/etc`, 1);
}

/** Shows a folder of programs, with the libraries beside it. */
export function showInstalled(view: View, folder: string, isNarrow: FolderTest): void {
  const beside = path.basename(folder) === 'bin' ? BESIDE_BIN.map((name) => path.join(folder, '..', name)) : [];
  for (const file of [folder, ...beside]) {
    const real = view.show(file, 'read', (found) => isNarrow(found) && !view.shows(found));
    if (real) hideCredentials(view, real, 1);
  }
}

/** Shows what a link to a program leads to: the program, and the packages or the installation that it is part of. */
export function showLinkedProgram(view: View, link: string, isNarrow: FolderTest): void {
  const wasShown = view.shows(realPath(link) ?? '/');
  const real = view.show(link, 'read', (found) => diskFiles.kind(found) === 'executable');
  if (!real || wasShown) return;
  const folder = PACKAGES.exec(real)?.[0] ?? path.dirname(real);
  const isInstallation = ['node_modules', 'bin'].includes(path.basename(folder)) || path.basename(real) === 'pwsh';
  if (isInstallation) showInstalled(view, folder, isNarrow);
  if (!PACKAGES.test(real)) showPackage(view, real, isNarrow);
}

export interface Toolchains {
  readonly homes: readonly string[];
  /** From this process's own PATH, never from a settings file. */
  readonly folders: readonly string[];
  /** The words of the user's own hooks. A link on the PATH is followed to a runtime, or to what they name. */
  readonly named: ReadonlySet<string>;
}

/** Shows the programs that this process could start. `isNarrow` refuses a folder that holds a home folder. */
export function showToolchains(view: View, { homes, folders, named }: Toolchains, isNarrow: FolderTest): void {
  const inHomes = homes.flatMap((home) => IN_HOME.map((name) => path.join(home, name)));
  const searched = SEARCH_PATHS.flatMap((name) => foldersOf(process.env[name])).filter(path.isAbsolute);
  for (const folder of [...inHomes, ...folders, ...searched]) showInstalled(view, folder, isNarrow);
  for (const folder of folders)
    for (const entry of entriesOf(folder))
      if (entry.isSymbolicLink() && (RUNTIME.test(entry.name) || named.has(entry.name)))
        showLinkedProgram(view, path.join(folder, entry.name), isNarrow);
}

/** Where uv keeps the packages and environments of scripts. */
export const uvCache = (home: string): string =>
  process.env.UV_CACHE_DIR ?? path.join(process.env.XDG_CACHE_HOME ?? path.join(home, '.cache'), 'uv');
