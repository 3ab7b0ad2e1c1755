import path from 'node:path';
import { entriesOf, hideCredentials } from './credentials.js';
import type { View } from './view.js';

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
  '.local/pipx',
];
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'pyvenv.cfg'];

export function showSystem(view: View): void {
  const inEtc = entriesOf('/etc').flatMap(({ name }) => (IN_ETC.test(name) ? `/etc/${name}` : []));
  for (const file of [...SYSTEM, ...inEtc, process.execPath]) view.show(file, 'read');
  for (const prefix of ['/usr', '/usr/local', '/opt/homebrew']) hideCredentials(view, `${prefix}/etc`, 1);
}

/**
 * Shows the programs that this process could start. `folders` come from its own PATH, never from a settings file.
 * `isNarrow` refuses a folder that holds a home folder.
 */
export function showToolchains(
  view: View,
  homes: readonly string[],
  folders: readonly string[],
  isNarrow: (folder: string) => boolean,
): void {
  const installed = folders.flatMap((folder) =>
    path.basename(folder) === 'bin' ? [folder, ...BESIDE_BIN.map((name) => path.join(folder, '..', name))] : folder,
  );
  for (const file of [...homes.flatMap((home) => IN_HOME.map((name) => path.join(home, name))), ...installed]) {
    const real = view.show(file, 'read', (found) => isNarrow(found) && !view.shows(found));
    if (real) hideCredentials(view, real, 1);
  }
}
