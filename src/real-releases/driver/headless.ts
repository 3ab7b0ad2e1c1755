// `claude -p` over the stream-json protocol, with a prompt tool (`sdk`) or without (`print`).
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import readline from 'node:readline';
import type { Mode, ToolInput } from '../../model/call.js';
import { type Emit, type Prompt, until } from './events.js';
import { exitReason, type Front, type Launch } from './surface.js';

/** The message with which the driver turns a prompt down. */
export const DECLINED = 'PROBE-DECLINED';

const STREAM = ['-p', '--verbose', '--input-format', 'stream-json', '--output-format', 'stream-json'];
const CLOSING_MS = 15_000;

interface Message {
  readonly type?: string;
  readonly subtype?: string;
  readonly permissionMode?: Mode;
  readonly request_id?: string;
  readonly request?: { readonly subtype: string; readonly input: ToolInput; readonly decision_reason?: string };
  readonly permission_denials?: readonly { readonly tool_use_id: string }[];
  readonly deferred_tool_use?: { readonly id: string };
  readonly result?: string;
}

function parse(line: string): Message {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

export function startHeadless({ argv, cwd, env, prompt }: Launch, promptTool: boolean, emit: Emit): Front {
  const [program = '', ...args] = argv;
  const child = spawn(program, [...args, ...STREAM, ...(promptTool ? ['--permission-prompt-tool', 'stdio'] : [])], {
    cwd,
    env,
  });
  const send = (message: object): void => void child.stdin.write(`${JSON.stringify(message)}\n`);
  const control = (request: object): void => send({ type: 'control_request', request_id: randomUUID(), request });
  const interrupt = (): void => control({ subtype: 'interrupt' });
  const denials = new Set<string>();
  const withdrawn = new Set<string | undefined>();
  const printed: string[] = [];
  let mode: Mode | undefined;
  let inTurn = false;
  let ended = false;
  let lastWords = '';

  function receive(message: Message): void {
    const { type, request, request_id } = message;
    if (type === 'system' && message.subtype === 'init') mode ??= message.permissionMode;
    if (type === 'control_request' && request?.subtype === 'can_use_tool') {
      const answer: Prompt['answer'] = (wish) => {
        const response =
          wish === 'approve'
            ? { behavior: 'allow', updatedInput: request.input }
            : { behavior: 'deny', message: DECLINED };
        send({ type: 'control_response', response: { subtype: 'success', request_id, response } });
      };
      emit({ kind: 'prompt', reason: request.decision_reason, isOpen: () => !withdrawn.has(request_id), answer });
    }
    if (type === 'control_request' && request?.subtype === 'elicitation')
      send({ type: 'control_response', response: { subtype: 'success', request_id, response: { action: 'decline' } } });
    if (type === 'control_cancel_request') withdrawn.add(request_id);
    if (type === 'result') {
      for (const { tool_use_id } of message.permission_denials ?? []) denials.add(tool_use_id);
      lastWords = message.result || lastWords;
      inTurn = false;
      emit({ kind: 'idle', deferred: message.deferred_tool_use?.id });
    }
  }

  async function say(content: string): Promise<void> {
    inTurn = true;
    send({ type: 'user', message: { role: 'user', content } });
  }

  function end(reason: string): void {
    ended = true;
    emit({ kind: 'failure', reason });
  }

  readline.createInterface({ input: child.stdout }).on('line', (line) => {
    printed.push(line);
    receive(parse(line));
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    printed.push(text);
    lastWords = (lastWords + text).slice(-2000);
  });
  // A release that has gone is reported by `close`.
  child.stdin.on('error', () => {});
  child.on('error', (error) => end(`could not be started (${error.message})`));
  child.on('close', (code, signal) => end(exitReason(code, signal)));
  void say(prompt);

  return {
    say,
    settle: async () => {},
    expectTurnEnd: () => {},
    interrupt,
    control,
    newLines: () => printed.splice(0),
    quit: async () => void child.stdin.end(),
    lastWords: () => lastWords,
    async close() {
      if (inTurn) interrupt();
      await until(() => !inTurn || ended, CLOSING_MS);
      return { mode, denials: inTurn ? undefined : denials };
    },
  };
}
