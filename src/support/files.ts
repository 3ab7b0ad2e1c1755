import fs from 'node:fs';
import { InputError } from './errors.js';

/** A read-only view of a file system, so that a setup can come from a disk or from a scenario. Paths are absolute. */
export interface Files {
  /** Undefined when nothing is there. Throws an InputError when something is and cannot be read. */
  read(path: string): string | undefined;
  /** The names in a folder, sorted; none when it is missing. */
  list(path: string): readonly string[];
  /** Follows links. */
  kind(path: string): 'file' | 'executable' | 'directory' | undefined;
  /** The target as written, when the last part of the path is a symbolic link. */
  linkTarget(path: string): string | undefined;
  /** The system's error code, when this user may not read a path or look into a folder above it. */
  denial?(path: string): string | undefined;
}

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/** Undefined when the action fails. */
export function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

const stat = (path: string): fs.Stats | undefined => attempt(() => fs.statSync(path, { throwIfNoEntry: false }));

/** Like releases, it takes UTF-16 only after a little-endian byte order mark, as Windows PowerShell writes it. */
export const encodingOf = (bytes: Buffer): BufferEncoding =>
  bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8';

export const withoutBom = (text: string): string => text.replace(/^\uFEFF/, '');

const LEADS_NOWHERE = ['ENOTDIR', 'ELOOP', 'ENAMETOOLONG'];

export const diskFiles: Files = {
  read(path) {
    const stats = stat(path);
    if (!stats) return undefined;
    if (!stats.isFile()) throw new InputError(`${path}: not a regular file`);
    if (stats.size > MAX_FILE_BYTES) throw new InputError(`${path}: over the limit of ${MAX_FILE_BYTES >> 20} MiB`);
    try {
      const bytes = fs.readFileSync(path);
      return bytes.toString(encodingOf(bytes));
    } catch (error) {
      throw new InputError(`${path}: cannot be read (${(error as NodeJS.ErrnoException).code})`);
    }
  },
  list: (path) => (stat(path)?.isDirectory() && attempt(() => fs.readdirSync(path).sort())) || [],
  kind(path) {
    const stats = stat(path);
    if (!stats) return undefined;
    if (stats.isDirectory()) return 'directory';
    return stats.mode & 0o111 ? 'executable' : 'file';
  },
  linkTarget: (path) =>
    attempt(() =>
      fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.readlinkSync(path) : undefined,
    ),
  denial(path) {
    try {
      const stats = fs.statSync(path, { throwIfNoEntry: false });
      if (stats?.isDirectory()) fs.opendirSync(path).closeSync();
      else if (stats?.isFile()) fs.closeSync(fs.openSync(path, 'r'));
      return undefined;
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      return LEADS_NOWHERE.includes(code) ? undefined : code;
    }
  },
};

/** Writes a whole file or nothing, through a link if it is one, keeping its mode and owner. */
export function replaceFile(path: string, text: string, encoding?: BufferEncoding): void {
  const existing = stat(path);
  if (existing && !existing.isFile()) throw new InputError(`${path}: not a regular file`);
  const target = existing ? fs.realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    fs.writeFileSync(temporary, text, { encoding, flag: 'wx', mode: existing?.mode, flush: true });
    if (existing) {
      fs.chmodSync(temporary, existing.mode);
      attempt(() => fs.chownSync(temporary, existing.uid, existing.gid));
    }
    fs.renameSync(temporary, target);
  } catch (error) {
    attempt(() => fs.rmSync(temporary));
    throw new InputError(`${path}: cannot be written (${(error as NodeJS.ErrnoException).code})`);
  }
}

/** A misspelt folder would read as one with no settings, in which nothing ever changes. */
export function requireFolder(path: string): void {
  if (diskFiles.kind(path) !== 'directory') throw new InputError(`${path}: no such folder`);
}
