// The tools that read, write and search files.
import type { Call } from '../../model/call.js';
import { judgePath } from '../paths/access.js';
import { isProcessFile, isSignInFile } from '../paths/closed-files.js';
import { isLink, realPath } from '../paths/links.js';
import { type Access, pathsOf, resolveArgument } from '../paths/location.js';
import { hasOddName } from '../paths/odd-names.js';
import { findOutsideBlock } from '../paths/outside.js';
import { findRuleAt } from '../paths/rules.js';
import type { Context, Verdict } from '../types.js';
import { findToolRule } from './names.js';

interface FileTool {
  readonly access: Access;
  /** The field of the input that holds the path. */
  readonly field: string;
}

export const FILE_TOOLS: ReadonlyMap<string, FileTool> = new Map([
  ['Read', { access: 'read', field: 'file_path' }],
  ['Grep', { access: 'read', field: 'path' }],
  ['Glob', { access: 'read', field: 'path' }],
  ['LSP', { access: 'read', field: 'filePath' }],
  ['Edit', { access: 'write', field: 'file_path' }],
  ['Write', { access: 'write', field: 'file_path' }],
  ['NotebookEdit', { access: 'write', field: 'notebook_path' }],
]);

export function fileOf({ tool, input }: Call, context: Context): string {
  const argument = input[FILE_TOOLS.get(tool)?.field ?? ''];
  return resolveArgument(typeof argument === 'string' ? argument : '.', context);
}

function refusalByReadRule(tool: string, file: string, context: Context): Verdict | undefined {
  const by =
    findToolRule('deny', 'Read', context) ??
    findRuleAt('deny', 'read', file, context) ??
    findRuleAt('deny', 'read', realPath(file, context.setup), context);
  if (!by || !context.behaviour.has(tool === 'Edit' ? 'read-deny-blocks-edit' : 'read-deny-blocks-write'))
    return undefined;
  return { outcome: 'deny', step: 'deny-rule', by, detail: file };
}

const validatesPath = (tool: string): boolean => tool === 'Read' || tool === 'Edit' || tool === 'Write';

function refusalOfPath(tool: string, file: string, context: Context): Verdict | undefined {
  const by = findRuleAt('deny', tool === 'Read' ? 'read' : 'write', file, context);
  if (by) return { outcome: 'deny', step: 'deny-rule', by, detail: file };
  if (tool !== 'Read') return refusalByReadRule(tool, file, context);
  if (!isProcessFile(file, context)) return undefined;
  return { outcome: 'deny', step: 'safety-check', detail: `${file} is a process file`, reported: false };
}

export const refusalOfFileTool = (call: Call, context: Context): Verdict | undefined =>
  validatesPath(call.tool) ? refusalOfPath(call.tool, fileOf(call, context), context) : undefined;

/** The folder that a Glob searches: its `path`, or on newer releases the one that its pattern starts with. */
function globFolder(call: Call, context: Context): string {
  const folder = fileOf(call, context);
  const [fixed = ''] = String(call.input.pattern).split(/[*?[{]/, 1);
  const start = fixed.slice(0, fixed.lastIndexOf('/') + 1);
  if (!start) return folder;
  const paths = pathsOf(context.setup);
  const counts = context.behaviour.has(
    paths.isAbsolute(start) ? 'glob-checks-absolute-pattern' : 'glob-checks-relative-pattern',
  );
  return counts ? paths.resolve(folder, start) : folder;
}

export function judgeFileTool(call: Call, access: Access, context: Context): Verdict {
  const { setup, behaviour } = context;
  const file = call.tool === 'Glob' ? globFolder(call, context) : fileOf(call, context);
  const verdict =
    (validatesPath(call.tool) && refusalOfPath(call.tool, file, context)) || judgePath(access, file, context);
  if (verdict.outcome === 'deny') return verdict;
  if (access === 'write' && isSignInFile(file, context))
    return { outcome: 'deny', step: 'safety-check', detail: `${file} holds Claude Code's sign-in` };
  const block = findOutsideBlock(access, file, context);
  if (block) return { outcome: 'deny', step: 'outside-directories', by: block, detail: file };
  if (access === 'write' && isLink(file, setup) && behaviour.has('edits-refuse-links'))
    return { outcome: 'deny', step: 'safety-check', detail: `${file} is a symbolic link` };
  const isOddRead = access === 'read' && verdict.outcome === 'allow' && hasOddName(file, context);
  return isOddRead ? { outcome: 'ask', step: 'no-rule', detail: `${file} is ambiguous on Windows` } : verdict;
}
