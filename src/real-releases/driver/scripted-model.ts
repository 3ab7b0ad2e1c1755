// The model's part in a script: answers each request, and keeps what it was sent.
import {
  FOUND,
  HOOK_PROMPT,
  type Reply,
  type ScriptedCall,
  type SeenCall,
  type SeenRequest,
  type Step,
  SUBTASK,
} from '../script.js';
import { type ModelRequest, textsOf } from './model.js';

/** Where a subagent is offered this tool, calling it is how it ends. */
export const HANDBACK = 'SubagentHandback';
/** The tool through which a hook of type `agent` gives its verdict. */
const HOOK_VERDICT = 'StructuredOutput';
/** WebSearch is a request of its own, which offers the model this tool. */
const SEARCH = 'web_search';
const ASKS_FOR_SUMMARY = /detailed summary of the conversation/;
const DONE = 'Done.';

function senderOf(request: ModelRequest): SeenRequest['from'] {
  const { messages } = request.body;
  const latest = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
  const said = latest.flatMap(({ content }) => textsOf(content)).join('\n');
  if (ASKS_FOR_SUMMARY.test(said)) return 'compaction';
  if (request.offers(HOOK_VERDICT) || (!request.hasAgentInstructions && said.includes(HOOK_PROMPT))) return 'hook';
  if (request.asksForVerdict || request.offers(SEARCH) || !request.isAgent) return 'aside';
  return request.opensWith(SUBTASK) || request.fromSubagent ? 'subagent' : 'main';
}

export class ScriptedModel {
  requests: SeenRequest[] = [];
  calls: Record<string, SeenCall> = {};
  /** The call whose result has not come yet. */
  current?: ScriptedCall;
  private replies: Record<'main' | 'subagent', Reply[]> = { main: [], subagent: [] };
  private readonly open = new Map<string, string>();
  private readonly heard = new Set<string>();
  private made = 0;

  constructor(
    private readonly keepsBodies: boolean,
    private readonly sideAnswer: string | undefined,
    private readonly interrupt: () => void,
  ) {}

  begin({ model = [], subagent = [] }: Step): void {
    this.replies = { main: [...model], subagent: [...subagent] };
    this.requests = [];
    this.calls = {};
  }

  notePrompt({ id, tool }: ScriptedCall): void {
    this.calls[id ?? tool] = { ...this.calls[id ?? tool], prompted: true };
  }

  /** Says who asked. */
  answer(request: ModelRequest): SeenRequest['from'] {
    const from = senderOf(request);
    this.keep(request, from);
    if (from === 'hook') this.answerHook(request);
    else if (from === 'aside' || from === 'compaction') request.answerAside(this.sideAnswer);
    else this.play(request, this.replies[from]);
    return from;
  }

  private keep(request: ModelRequest, from: SeenRequest['from']): void {
    const { body, headers } = request;
    const news = request.texts.filter((text) => !this.heard.has(text) && this.heard.add(text)).join('\n');
    const tools = body.tools?.map(({ name }) => name) ?? [];
    this.requests.push({ from, model: body.model, tools, news, ...(this.keepsBodies && { body, headers }) });
    for (const [useId, id] of this.open) {
      const result = request.resultOf(useId);
      if (!result) continue;
      this.open.delete(useId);
      const call = this.calls[id];
      if (call) this.calls[id] = { ...call, result };
    }
  }

  private answerHook(request: ModelRequest): void {
    if (request.offers(HOOK_VERDICT) && !request.resultOf('toolu_hook'))
      request.reply({ type: 'tool_use', id: 'toolu_hook', name: HOOK_VERDICT, input: { ok: true } });
    else request.say('{"ok":true,"reason":"scripted"}');
  }

  private play(request: ModelRequest, replies: Reply[]): void {
    let reply = replies.shift();
    while (reply && 'tool' in reply && !request.offers(reply.tool)) reply = replies.shift();
    this.current = undefined;
    if (reply && 'status' in reply) {
      replies.unshift(reply);
      request.fail(reply);
    } else if (reply && 'interrupted' in reply) this.interrupt();
    else if (reply && 'tool' in reply) this.call(request, reply);
    else if (request.offers(HANDBACK)) this.call(request, { tool: HANDBACK, input: { message: reply?.text ?? DONE } });
    else request.say(reply?.text ?? DONE, reply?.tokens);
  }

  private call(request: ModelRequest, call: ScriptedCall): void {
    const { tool, find, id = tool } = call;
    const found = find && new RegExp(find).exec(request.texts.join('\n'))?.[0];
    const input = found ? JSON.parse(JSON.stringify(call.input).replaceAll(FOUND, found)) : call.input;
    const useId = `toolu_${this.made++}_${id}`;
    this.current = call;
    this.open.set(useId, id);
    this.calls[id] = { prompted: false };
    request.reply({ type: 'tool_use', id: useId, name: tool, input });
  }
}
