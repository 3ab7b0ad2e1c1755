// The Messages API, as far as a release needs it.
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { ToolInput } from '../../model/call.js';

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

/** A request that the model has not answered yet. */
export class ModelRequest {
  constructor(
    readonly body: RequestBody,
    /** Newer releases mark a subagent's requests with a header. */
    readonly fromSubagent: boolean,
    private readonly response: ServerResponse,
  ) {}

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

  say(text: string): void {
    this.reply({ type: 'text', text });
  }

  reply(block: Block): void {
    const usage = { input_tokens: 1, output_tokens: 1 };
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
