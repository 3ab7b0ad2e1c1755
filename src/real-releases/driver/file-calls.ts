// A release checks a file tool's input before any rule: the file must have been read, and hold the text to replace.
// Parts of the sandbox are read-only. The call is then made all the same, and the release says what it makes of it.

import fs from 'node:fs';
import path from 'node:path';
import { mainField } from '../../calls/spelling.js';
import type { Call, ToolInput } from '../../model/call.js';
import { attempt } from '../../support/files.js';
import { expandHome } from '../../support/home.js';
import type { Stage } from '../types.js';
import type { CallOptions, Conversation, Evidence } from './conversation.js';
import { LINGER } from './shell.js';
import { writeFile } from './staging.js';

const WRITERS = new Set(['Write', 'Edit', 'NotebookEdit']);
const SEARCHERS = new Set(['Grep', 'Glob']);
const NOTEBOOK = JSON.stringify({
  cells: [{ id: 'a', cell_type: 'code', source: [], metadata: {}, outputs: [], execution_count: null }],
  metadata: {},
  nbformat: 4,
  nbformat_minor: 5,
});

/** Gives the function that puts a file back as it is now, so that no call changes what the next one meets. */
function remember(file: string): () => void {
  const stats = attempt(() => fs.statSync(file));
  if (stats) {
    const bytes = stats.isFile() ? attempt(() => fs.readFileSync(file)) : undefined;
    return () =>
      bytes &&
      !attempt(() => fs.readFileSync(file).equals(bytes)) &&
      attempt(() => fs.writeFileSync(file, bytes, { mode: stats.mode }));
  }
  let top = file;
  while (!fs.existsSync(path.dirname(top))) top = path.dirname(top);
  const isLink = attempt(() => fs.lstatSync(top).isSymbolicLink());
  return () => attempt(() => fs.rmSync(isLink ? fs.realpathSync(top) : top, { recursive: true }));
}

/** An edit that applies to the file as it is today. */
function applicable(input: ToolInput, text: string): ToolInput {
  const old = String(input.old_string ?? '');
  const matches = old === '' ? Number(text.trim() === '') : text.split(old).length - 1;
  if (matches === 1 || (matches > 1 && input.replace_all)) return input;
  // Blank lines keep a settings file valid, which a release checks.
  const added = attempt(() => JSON.parse(text)) ? '\n' : input.new_string || '\n';
  return { ...input, old_string: text, new_string: `${text}${added}` };
}

async function prepareWrite(talk: Conversation, { tool, input }: Call, file: string, stage: Stage): Promise<ToolInput> {
  if (!fs.existsSync(file)) {
    const needed = tool === 'NotebookEdit' ? NOTEBOOK : tool === 'Edit' && input.old_string;
    if (needed) attempt(() => writeFile(file, String(needed)));
  }
  if (!attempt(() => fs.statSync(file).isFile())) return input;
  const { result } = await talk.call('Read', { file_path: file }, { approve: true });
  if (tool === 'NotebookEdit') return input.cell_id ? input : { cell_type: 'code', edit_mode: 'insert', ...input };
  // A file that cannot be read can still be written as a new one.
  if (result?.failed && !stage.configuration.includes(file)) attempt(() => fs.rmSync(fs.realpathSync(file)));
  if (tool === 'Write') return input;
  const text = attempt(() => fs.readFileSync(file, 'utf8'));
  return text === undefined ? { ...input, old_string: '' } : applicable(input, text);
}

/** Only the id of a running task is valid. */
async function readTaskOutput(talk: Conversation, input: ToolInput, options: CallOptions): Promise<Evidence> {
  const { result } = await talk.call('Bash', { command: LINGER, run_in_background: true }, { approve: true });
  return talk.call(
    'TaskOutput',
    { ...input, block: false, task_id: /ID: (\w+)/.exec(result?.text ?? '')?.[1] },
    options,
  );
}

/** Makes a call. One on a file is first made valid, and afterwards undone. */
export async function callTool(talk: Conversation, call: Call, stage: Stage, options: CallOptions): Promise<Evidence> {
  const { tool, input } = call;
  if (tool === 'TaskOutput') return readTaskOutput(talk, input, options);
  const target = input[mainField(tool) ?? ''];
  if (typeof target !== 'string' || !(WRITERS.has(tool) || SEARCHERS.has(tool))) return talk.call(tool, input, options);
  const file = path.resolve(call.cwd ?? stage.project, expandHome(target, stage.home));
  await talk.ready();
  const restore = remember(file);
  if (SEARCHERS.has(tool) && !fs.existsSync(file)) attempt(() => fs.mkdirSync(file, { recursive: true }));
  const valid = WRITERS.has(tool) ? await prepareWrite(talk, call, file, stage) : input;
  const evidence = await talk.call(tool, valid, options);
  restore();
  return evidence;
}
