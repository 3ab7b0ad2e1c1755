// The fields of a transcript's line, in this program's terms.
import { MODES, type Mode, type Surface, type ToolInput } from '../../model/call.js';
import { pathsOn } from '../../support/paths.js';
import { type Entry, textIn } from './types.js';

const RELEASE = /^\d+\.\d+\.\d+$/;
const WINDOWS_PATH = /^[a-z]:[\\/]/i;
const UNATTENDED = /^sdk-cli$|github-action/;

/** `sdk-cli` is also what a session with a prompt tool records. Editors and the SDKs have names of their own. */
export function surfaceOf(entrypoint: string): Surface {
  if (entrypoint === 'cli') return 'interactive';
  return UNATTENDED.test(entrypoint) ? 'print' : 'sdk';
}

export const modeIn = ({ permissionMode }: Entry): Mode | undefined =>
  permissionMode === 'manual' ? 'default' : MODES.find((mode) => mode === permissionMode);

/** A log has it in its first line, under another name. */
export function releaseIn({ version, claude_code_version: ofLog }: Entry): string | undefined {
  const written = textIn(ofLog ?? version);
  return written && RELEASE.test(written) ? written : undefined;
}

const inOurForm = (file: string): string => (WINDOWS_PATH.test(file) ? pathsOn('win32').resolve(file) : file);

export const folderIn = ({ cwd }: Entry): string | undefined => (typeof cwd === 'string' ? inOurForm(cwd) : undefined);

export const isOnWindows = (folder: string | undefined): boolean => folder !== undefined && WINDOWS_PATH.test(folder);

/** An input in which each text has gone through `change`. */
export const withTexts = (input: ToolInput, change: (text: string, field: string) => string): ToolInput =>
  Object.fromEntries(
    Object.entries(input).map(([field, value]) => [field, typeof value === 'string' ? change(value, field) : value]),
  );

/** Commands stay as they were written. */
export const withOurPaths = (input: ToolInput): ToolInput =>
  withTexts(input, (text, field) => (field.endsWith('path') ? inOurForm(text) : text));
