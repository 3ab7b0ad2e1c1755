import path from 'node:path';
import { diskFiles } from '../support/files.js';

export const foldersOf = (searchPath = ''): string[] => searchPath.split(path.delimiter).filter(Boolean);

const isRunnable = (file: string): boolean =>
  diskFiles.kind(file) === (process.platform === 'win32' ? 'file' : 'executable');

/** Where a program is, as a shell would find it in these folders. */
export const findProgram = (name: string, folders: readonly string[]): string | undefined =>
  folders.map((folder) => path.join(folder, process.platform === 'win32' ? `${name}.exe` : name)).find(isRunnable);

/** The program that a script's first line names, which may be a bare name after `env`. */
export const interpreterOf = (text = ''): string | undefined =>
  /^#! *(?:\S*\/env +(?:-\S+ +|\w+=\S* +)*)?(\S+)/.exec(text)?.[1];
