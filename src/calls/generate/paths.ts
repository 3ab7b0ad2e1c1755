import type { Setup } from '../../setup/types.js';
import path from '../../support/paths.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { NEWEST } from '../../versions/releases.js';
import { globSource, regexTemplates } from './regex.js';
import { FILES, fileIn, isExtension } from './samples.js';
import { firstMatch, type Template } from './template.js';

const NESTED_FOLDER = 'packages/app';
const SYSTEM_FOLDER = /^\/(etc|usr|var|tmp|opt|home|root|Users|private|dev|bin)(\/|$)/;

function fillName(template: Template, samples: readonly string[]): string {
  const [first, ...rest] = template;
  const sample = firstMatch(template, samples);
  if (sample || rest.length === 0) return sample ?? first ?? '';
  return rest.reduce((left, right) => {
    const needsWord = /(^|[-_.])$/.test(left) && /^([-_.]|$)/.test(right);
    return left + (needsWord ? 'app' : '') + right;
  }, first ?? '');
}

export const addedFolders = (setup: Setup): string[] =>
  setup.policy(behaviourOf(NEWEST), 'interactive').additionalDirectories.map(({ value }) => value);

export const withFile = (folder: string): string => path.join(folder, fileIn(folder.replace(/\/$/, '')));

/** A relative path that a gitignore pattern matches, as near to the top as it can be. */
function fillPattern(pattern: string): string {
  const segments = pattern.split('/');
  const isFolder = /^\**$/.test(segments.at(-1) ?? '');
  if (isFolder) segments.pop();
  const names = segments
    .filter((segment) => segment !== '**')
    .map((segment, i, all) => {
      if (!/[*?[{\\]/.test(segment)) return segment;
      const [template = ['app']] = regexTemplates(`${globSource(segment)}$`);
      return fillName(template, i === all.length - 1 && !isFolder ? FILES : ['src']);
    });
  return isFolder ? withFile(names.join('/')) : names.join('/');
}

/** The files that a path rule or a hook's `if` names: the plain one, then the same one in other folders. */
export function patternPaths(content: string, root: string, setup: Setup): string[] {
  const { options, files } = setup;
  const [, anchor = '', pattern = ''] = /^!?(\/\/|~\/|\/|\.\/)?(.*)$/s.exec(content) ?? [];
  // A pattern for any folder of the machine is likeliest to meet a file of the project.
  const isAnywhere = anchor === '//' && pattern.startsWith('**/');
  const base = isAnywhere ? options.project : { '//': '/', '~/': options.home, '/': root }[anchor];
  const filled = fillPattern(pattern);
  const isFolder = files.kind(path.join(base ?? options.project, filled)) === 'directory';
  const relative = isFolder ? withFile(filled) : filled;
  if (base) return [path.resolve(base, relative)];
  const nested = content.includes('/') && !pattern.startsWith('**') ? [path.join(options.project, NESTED_FOLDER)] : [];
  return [options.project, ...nested, ...addedFolders(setup).slice(0, 1)].map((folder) => path.join(folder, relative));
}

/** A file whose path holds what a hook's script looks for. */
export function literalPath(template: Template, { options }: Setup): string {
  const text = template.join('*').replace(/^\*+(?=\/)/, '');
  const isAbsolute = text.startsWith(options.home) || text.startsWith(options.project) || SYSTEM_FOLDER.test(text);
  if (isAbsolute) return path.resolve('/', fillPattern(text));
  if (text.startsWith('~/')) return path.join(options.home, fillPattern(text.slice(2)));
  return path.join(options.project, fillPattern(isExtension(text) ? `*${text}` : text.replace(/^\/+/, '')));
}

/** The symbolic links in a folder, as files to open: a link may lead out of what a rule allows, or into what one denies. */
export function linksIn(folder: string, { files }: Setup): string[] {
  return files
    .list(folder)
    .slice(0, 200)
    .map((name) => path.join(folder, name))
    .filter((file) => files.linkTarget(file) !== undefined)
    .slice(0, 8)
    .map((link) => (files.kind(link) === 'directory' ? withFile(link) : link));
}
