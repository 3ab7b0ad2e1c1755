// The Messages API, as far as a release needs it.
import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import type { ToolInput } from '../../model/call.js';
import type { ScriptedFailure } from '../script.js';

export type Block =
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'tool_use'; readonly id: string; readonly name: string; readonly input: ToolInput };

type Content = string | readonly ContentBlock[];

interface ContentBlock {
  readonly type: string;
  readonly text?: string;
  readonly tool_use_id?: string;
  readonly is_error?: boolean;
  readonly content?: Content;
}

export interface RequestBody {
  readonly model: string;
  readonly stream?: boolean;
  readonly system?: Content;
  readonly tools?: readonly { readonly name: string }[];
  readonly messages: readonly { readonly role: string; readonly content: Content }[];
}

export interface ToolResult {
  readonly failed: boolean;
  readonly text: string;
}

const blocksOf = (content: Content = []): readonly ContentBlock[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

export const textsOf = (content?: Content): string[] => blocksOf(content).flatMap(({ text }) => text ?? []);

const AGENT_INSTRUCTIONS = /interactive (agent|CLI)/;
/** The tool through which older releases take auto mode's verdict. */
const VERDICT_TOOL = 'classify_result';

/** A request that the model has not answered yet. */
export class ModelRequest {
  constructor(
    readonly body: RequestBody,
    readonly headers: IncomingHttpHeaders,
    private readonly response: ServerResponse,
  ) {}

  /** Newer releases mark a subagent's requests with a header. */
  get fromSubagent(): boolean {
    return 'x-claude-code-agent-id' in this.headers;
  }

  /** Titles, summaries and command prefixes are asked for too, under other instructions. */
  get isAgent(): boolean {
    return !!this.body.tools?.length || this.hasAgentInstructions;
  }

  get hasAgentInstructions(): boolean {
    return textsOf(this.body.system).some((text) => AGENT_INSTRUCTIONS.test(text));
  }

  /** Whether this is auto mode's check. */
  get asksForVerdict(): boolean {
    const { tools = [], system } = this.body;
    return (
      this.offers(VERDICT_TOOL) || (tools.length === 0 && textsOf(system).some((text) => text.includes('<block>')))
    );
  }

  /** Every text that the model is given to read. */
  get texts(): string[] {
    const blocks = this.body.messages.flatMap(({ content }) => blocksOf(content));
    return [...textsOf(this.body.system), ...blocks.flatMap(({ text, content }) => text ?? textsOf(content))];
  }

  /** Whether the conversation began with this prompt. */
  opensWith(prompt: string): boolean {
    return textsOf(this.body.messages[0]?.content).some((text) => text.trim() === prompt);
  }

  offers(tool: string): boolean {
    return this.body.tools?.some(({ name }) => name === tool) ?? false;
  }

  resultOf(id: string): ToolResult | undefined {
    const block = this.body.messages
      .flatMap(({ content }) => blocksOf(content))
      .findLast(({ tool_use_id }) => tool_use_id === id);
    return block && { failed: block.is_error === true, text: textsOf(block.content).join('') };
  }

  say(text: string, tokens?: number): void {
    this.reply({ type: 'text', text }, tokens);
  }

  /** Answers a request that is no step of a conversation. `verdict` is for auto mode's check. */
  answerAside(verdict = '<block>no</block>'): void {
    const input = { thinking: '', shouldBlock: verdict.includes('yes'), reason: 'scripted' };
    if (this.offers(VERDICT_TOOL)) this.reply({ type: 'tool_use', id: 'toolu_verdict', name: VERDICT_TOOL, input });
    // "none" is also the neutral answer when an older release asks for a command's prefix.
    else this.say(this.asksForVerdict ? verdict : 'none');
  }

  fail({ status, error = { type: 'api_error', message: 'scripted' } }: ScriptedFailure): void {
    this.response.statusCode = status;
    this.response.setHeader('x-should-retry', 'false');
    sendJson(this.response, { type: 'error', error });
  }

  reply(block: Block, tokens = 1): void {
    const usage = { input_tokens: tokens, output_tokens: 1 };
    const message = { id: `msg_${randomUUID()}`, type: 'message', role: 'assistant', model: this.body.model, usage };
    const stop_reason = block.type === 'text' ? 'end_turn' : 'tool_use';
    if (!this.body.stream) {
      sendJson(this.response, { ...message, content: [block], stop_reason });
      return;
    }
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    const events = [
      { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
      { type: 'content_block_start', index: 0, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason }, usage },
      { type: 'message_stop' },
    ];
    this.response.setHeader('content-type', 'text/event-stream');
    this.response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }
}

export function sendJson(response: ServerResponse, value: unknown): void {
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(value));
}
