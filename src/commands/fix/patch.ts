import fs from 'node:fs';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { visit } from 'jsonc-parser';
import type { Candidate, FilePatch } from '../../model/fix.js';
import { withoutWorkflowCommands } from '../../report/inert.js';
import { readSetup } from '../../setup/read-setup.js';
import type { Setup } from '../../setup/types.js';
import { InputError } from '../../support/errors.js';
import { attempt, diskFiles, encodingOf, replaceFile } from '../../support/files.js';
import { groupBy } from '../../support/groups.js';
import path from '../../support/paths.js';
import { maskSecrets, mixedWordsIn } from '../../support/secrets/mask.js';
import { MASK } from '../../support/secrets/spans.js';
import { editJson } from './json-edit.js';

/** Only the user's own settings files, and only where writing the text back loses nothing. */
export function isEditable(file: string, { documents, options, files }: Setup): boolean {
  const scope = documents.find((document) => document.file === file)?.scope;
  if (!scope) return file.startsWith(options.project + path.sep) && !files.kind(file) && !files.linkTarget(file);
  if (!['project', 'local', 'user', 'cli'].includes(scope) || !files.kind(file)) return false;
  const isManaged = (other: Setup['documents'][number]): boolean =>
    other.scope === 'managed' && fs.realpathSync(other.file) === fs.realpathSync(file);
  return !documents.some(isManaged) && !files.read(file)?.includes('\uFFFD');
}

export function patchesOf(candidates: readonly Candidate[], { files }: Setup): FilePatch[] {
  return [...groupBy(candidates, ({ file }) => file)].map(([file, own]) => {
    const before = files.read(file);
    const edits = own.flatMap((candidate) => candidate.edits);
    return { file, before, after: editJson(before ?? '{}\n', edits) };
  });
}

/** The setup as it would be read with the patches applied. */
export function patchedSetup({ options, files }: Setup, patches: readonly FilePatch[]): Setup {
  const texts = new Map(patches.map(({ file, after }) => [file, after]));
  return readSetup(options, {
    ...files,
    read: (file) => texts.get(file) ?? files.read(file),
    kind: (file) => files.kind(file) ?? (texts.has(file) ? 'file' : undefined),
  });
}

/** Masks the secrets of a settings file. Those in `env` and `headers` can have any name. */
function maskerFor(settings: string): (text: string) => string {
  const secrets: string[] = [];
  visit(settings, {
    onLiteralValue(value, offset, length, _line, _column, pathOf) {
      if (
        typeof value === 'string' &&
        mixedWordsIn(value).length > 0 &&
        /^(env|headers)$/.test(String(pathOf().at(-2)))
      )
        secrets.push(settings.slice(offset + 1, offset + length - 1));
    },
  });
  return (text) => maskSecrets(secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text));
}

/**
 * For `git apply` or `patch -p1` in the project. It has less context where that keeps out a secret, or text that a CI
 * runner would obey. Where one line of context, which git needs, still shows such, it is masked and the diff is only
 * for reading.
 */
export function unifiedDiff({ file, before, after }: FilePatch, project: string): { text: string; masked: boolean } {
  const name = path.relative(project, file);
  const withContext = (context: number): string =>
    createTwoFilesPatch(
      before === undefined ? '/dev/null' : `a/${name}`,
      `b/${name}`,
      before ?? '',
      after,
      undefined,
      undefined,
      { context, headerOptions: FILE_HEADERS_ONLY },
    );
  const withoutSecrets = maskerFor(before ?? '');
  const mask = (diff: string): string => withoutWorkflowCommands(withoutSecrets(diff));
  const clean = [3, 2, 1].map(withContext).find((diff) => mask(diff) === diff);
  return { text: clean ?? mask(withContext(1)), masked: clean === undefined };
}

const WRITE_BITS = 0o222;

/** A file is replaced through its folder, which its own mode would not stop. Nor does a mode stop root. */
const isReadOnly = (file: string): boolean =>
  (fs.statSync(file).mode & WRITE_BITS) === 0 || !attempt(() => fs.accessSync(file, fs.constants.W_OK) ?? true);

/** Writes nothing unless every file is still as it was read, and may be written. */
export function writePatches(patches: readonly FilePatch[]): void {
  const moved = patches.find(({ file, before }) => diskFiles.read(file) !== before);
  if (moved) throw new InputError(`${moved.file}: changed while the fix was being worked out. Nothing was written.`);
  const locked = patches.find(({ file, before }) => before !== undefined && isReadOnly(file));
  if (locked) throw new InputError(`${locked.file}: is read-only. Nothing was written.`);
  for (const { file, before, after } of patches) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    replaceFile(file, after, before === undefined ? 'utf8' : encodingOf(fs.readFileSync(file)));
  }
}
