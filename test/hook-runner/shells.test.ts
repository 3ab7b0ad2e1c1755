import { expect, test } from 'vitest';
import { withShell } from '../../src/hook-runner/shells.js';

const DEFAULT_BASH = 'C:\\Program Files\\Git\\bin\\bash.exe';
const POWERSHELL = 'C:\\Windows\\powershell.exe';
const PWSH = 'C:\\PowerShell\\pwsh.exe';

/** The argv of `guard` on a Windows machine that has these files, with all their folders on its PATH. */
function onWindows(files: string[], variables = {}, hook = {}) {
  return withShell({ hook }, ['/bin/sh', '-c', 'guard'], 'C:/dev/project', {
    platform: 'win32',
    variable: (name) => variables[name],
    exists: (file) => files.includes(file),
    find: (program, accept = () => true) =>
      files.find((file) => file.endsWith(`\\${program}.exe`) && accept(file.replace(/\\[^\\]+$/, ''))),
  });
}

test.each([
  ['D:\\tools\\bash.exe', 'D:\\tools\\bash.exe'],
  ['D:\\tools\\git-bash.exe', DEFAULT_BASH],
  ['D:\\gone\\bash.exe', DEFAULT_BASH],
])('with CLAUDE_CODE_GIT_BASH_PATH=%s, the shell is %s', (chosen, shell) => {
  const files = [DEFAULT_BASH, 'D:\\tools\\bash.exe', 'D:\\tools\\git-bash.exe'];
  expect(onWindows(files, { CLAUDE_CODE_GIT_BASH_PATH: chosen })).toEqual([shell, '-c', 'guard']);
});

test("Git Bash is found through git on the PATH, but not through a project's own git, and WSL's bash is not it", () => {
  const own = ['C:\\dev\\project\\node_modules\\cmd\\git.exe', 'C:\\dev\\project\\node_modules\\bin\\bash.exe'];
  const files = ['C:\\Windows\\System32\\bash.exe', ...own, 'D:\\Git\\cmd\\git.exe', 'D:\\Git\\bin\\bash.exe'];
  expect(onWindows(files)[0]).toBe('D:\\Git\\bin\\bash.exe');
});

test('PowerShell runs a hook that asks for it, without the prefix, and any other where Git Bash is missing', () => {
  const argv = onWindows(
    [DEFAULT_BASH, POWERSHELL, PWSH],
    { CLAUDE_CODE_SHELL_PREFIX: 'wrap' },
    { shell: 'powershell' },
  );
  expect([argv[0], argv.at(-1)]).toEqual([PWSH, 'guard']);
  expect(onWindows([POWERSHELL])[0]).toBe(POWERSHELL);
  expect(onWindows([POWERSHELL], {}, { shell: 'bash' })).toEqual({ missing: 'Git Bash is not installed' });
});
