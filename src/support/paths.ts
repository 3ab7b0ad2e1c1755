// Stands in for `node:path`, so that every path inside has forward slashes: `C:/Users/dev` on Windows. Node, Git Bash
// and people all take that form, so only rules and hooks need another.
import nodePath from 'node:path';

const { posix, win32 } = nodePath;

const DRIVE = /^([a-z]):/i;
const DRIVE_AS_FOLDER = /^\/([a-z])(?:\/|$)/i;
const ROOT_WITHOUT_DRIVE = /^\/(?!\/)/;

const slashed = (file: string): string => file.replaceAll('\\', '/').replace(DRIVE, (drive) => drive.toUpperCase());

const withDrive = (file: string): string => slashed(file.replace(DRIVE_AS_FOLDER, '$1:/'));

/** Takes Git Bash's `/c/x` too. `/tmp/x` stays as it is, since no drive can be told for it. */
function resolveOnWindows(...written: string[]): string {
  const parts = written.map(withDrive);
  const hasNoDrive = ROOT_WITHOUT_DRIVE.test(parts.findLast(win32.isAbsolute) ?? '');
  return hasNoDrive ? withDrive(posix.resolve(...parts)) : slashed(win32.resolve(...parts));
}

const windows: nodePath.PlatformPath = {
  ...win32,
  sep: '/',
  resolve: resolveOnWindows,
  join: (...parts) => slashed(win32.join(...parts)),
  normalize: (file) => slashed(win32.normalize(file)),
  dirname: (file) => slashed(win32.dirname(file)),
  relative: (from, to) => slashed(win32.relative(from, to)),
};

/** The path functions of a platform, which need not be this machine's. */
export const pathsOn = (platform: NodeJS.Platform): nodePath.PlatformPath => (platform === 'win32' ? windows : posix);

export default pathsOn(process.platform);

/** An absolute path as a rule writes it after its first slash: `C:/x` is `/c/x`. */
export const asInRule = (file: string): string =>
  DRIVE.test(file) ? slashed(file).replace(DRIVE, (_, drive: string) => `/${drive.toLowerCase()}`) : file;

/** An absolute path as Claude Code hands it to a hook: `C:/x` is `C:\x`. */
export const asNative = (file: string): string => (DRIVE.test(file) ? file.replaceAll('/', '\\') : file);
