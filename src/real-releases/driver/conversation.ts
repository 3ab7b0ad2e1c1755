// Plays the model and the user in one session, a step at a time.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolInput } from '../../model/call.js';
import { SUBTASK } from '../script.js';
import type { Job } from '../types.js';
import { type EventQueue, type SessionEvent, SessionFailure, until } from './events.js';
import type { ModelRequest, ToolResult } from './model.js';
import { watchNewProcesses } from './processes.js';
import type { Front } from './surface.js';
import type { Span } from './telemetry.js';

export const OPENING = 'PROBE-MAIN';
export const GO_ON = 'go on';
const MAX_FRUITLESS_TURNS = 3;

/** All that was seen between a call and its result. */
export interface Evidence extends Span {
  readonly result?: ToolResult;
  /** Set when a prompt was still open once the hooks had had their time. */
  readonly prompt?: { readonly reason?: string; readonly declined: boolean };
  readonly classified: boolean;
  readonly deferred: boolean;
}

export interface CallOptions {
  /** Whether the call is only there to prepare another, and must go through. */
  readonly approve?: boolean;
  /** Ends the wait at the prompt, for a session that cannot be used after this call. */
  readonly last?: boolean;
  /** Answers the requests of the subagent that was given SUBTASK, and says whether to stop waiting. */
  readonly onSubtask?: (request: ModelRequest) => boolean;
}

export const subagentCall = (request: ModelRequest, type: unknown): { name: string; input: ToolInput } => ({
  name: request.offers('Task') ? 'Task' : 'Agent',
  input: { description: 'task', prompt: SUBTASK, subagent_type: type },
});

export class Conversation {
  /** Whether the release has asked the model for a first step. */
  started = false;
  /** Who makes the calls, when it is not the main agent: the prompt that their conversation opens with. */
  private delegate?: string;
  /** The parent of a subagent in the background is left unanswered, so that its turn does not end. */
  private parentWaits = false;
  private pending?: ModelRequest;
  private calls = 0;

  constructor(
    private readonly job: Job,
    private readonly events: EventQueue,
    readonly front: Front,
  ) {}

  private deadline(): number {
    return Date.now() + this.job.stage.limitMs;
  }

  private async nextEvent(deadline: number): Promise<Exclude<SessionEvent, { kind: 'failure' }>> {
    const event = await this.events.next(deadline);
    if (this.job.trace) console.error(describe(event), event?.kind === 'request' ? '' : this.front.lastWords());
    if (!event) throw new SessionFailure(`gave no answer in ${this.job.stage.limitMs / 1000} s`);
    if (event.kind === 'failure') throw new SessionFailure(event.reason);
    return event;
  }

  private isMain(request: ModelRequest): boolean {
    const isCaller = this.delegate
      ? request.opensWith(this.delegate)
      : request.opensWith(OPENING) && !request.fromSubagent;
    return isCaller && request.isAgent && !request.asksForVerdict;
  }

  /** Answers a request that is not a step of the conversation, and says whether it was auto mode's check. */
  private answerAside(request: ModelRequest): boolean {
    const { asksForVerdict } = request;
    const isParent = !asksForVerdict && request.opensWith(OPENING) && request.body.tools?.length;
    if (!(this.parentWaits && isParent)) request.answerAside(this.job.stage.sideAnswer);
    return asksForVerdict;
  }

  /** Waits for the release to ask for the next step, which is then pending. False when the turn ends first. */
  async nextStep(deadline = this.deadline()): Promise<boolean> {
    while (!this.pending) {
      const event = await this.nextEvent(deadline);
      if (event.kind === 'idle') return false;
      if (event.kind === 'prompt') event.answer('approve');
      else if (this.isMain(event.request)) this.pending = event.request;
      else this.answerAside(event.request);
    }
    this.started = true;
    return true;
  }

  /** The pending request. A new turn is started when the last has ended. */
  async ready(): Promise<ModelRequest> {
    const deadline = this.deadline();
    for (let turns = 0; !(await this.nextStep(deadline)); turns++) {
      if (turns >= MAX_FRUITLESS_TURNS) throw new SessionFailure('did not pass the prompt to the model');
      await this.front.say(this.started ? GO_ON : OPENING);
    }
    return this.pending as ModelRequest;
  }

  private async take(): Promise<ModelRequest> {
    const request = await this.ready();
    this.pending = undefined;
    await this.front.settle();
    return request;
  }

  /** Has the model end its turn, and says whether the release made it go on. */
  async endTurn(text: string): Promise<boolean> {
    (await this.take()).say(text);
    return this.nextStep();
  }

  /** Has the next calls made by a task that continues the conversation in the background. False when none comes. */
  followBackgroundTask(): Promise<boolean> {
    this.delegate = OPENING;
    return this.nextStep();
  }

  /** Has the next calls made by a subagent. False when it does not start. */
  async followSubagent(type: string): Promise<boolean> {
    const request = await this.take();
    request.reply({ type: 'tool_use', id: 'toolu_subagent', ...subagentCall(request, type) });
    this.delegate = SUBTASK;
    this.parentWaits = this.job.stage.backgroundAgents.includes(type);
    return this.nextStep();
  }

  async call(name: string, input: ToolInput, { approve, last, onSubtask }: CallOptions = {}): Promise<Evidence> {
    const request = await this.take();
    const id = `toolu_${String(this.calls++).padStart(6, '0')}`;
    const { patienceMs, limitMs } = this.job.stage;
    const hookIsRunning = patienceMs > 0 ? watchNewProcesses() : () => false;
    const began = Date.now();
    const deadline = this.deadline();
    let prompt: Evidence['prompt'];
    let classified = false;
    let deferred = false;
    let result: ToolResult | undefined;
    request.reply({ type: 'tool_use', id, name, input });
    while (!result && !deferred) {
      const event = await this.nextEvent(deadline);
      if (event.kind === 'prompt') {
        await sleep(patienceMs);
        await until(() => !hookIsRunning(), limitMs / 2);
        // On a busy machine, a release takes a while to close a prompt that a hook has answered.
        if (patienceMs > 0)
          await until(() => !event.isOpen(), this.job.surface === 'interactive' ? 4 * patienceMs : patienceMs / 2);
        if (!event.isOpen()) continue;
        prompt = { reason: event.reason, declined: !approve && this.job.surface === 'sdk' };
        if (last) break;
        event.answer(approve ? 'approve' : 'any');
      } else if (event.kind === 'idle') {
        deferred = event.deferred === id;
        // A hook may have ended the turn. The next one's request holds the result.
        if (this.delegate) break;
        if (!deferred) await this.front.say(GO_ON);
      } else if (this.isMain(event.request)) {
        this.pending = event.request;
        result = event.request.resultOf(id);
        if (!result) break;
      } else if (onSubtask && event.request.opensWith(SUBTASK) && event.request.body.tools) {
        if (onSubtask(event.request)) break;
      } else classified = this.answerAside(event.request) || classified;
    }
    return { id, began, ended: Date.now(), result, prompt, classified, deferred };
  }
}

function describe(event: SessionEvent | undefined): string {
  if (event?.kind !== 'request') return `${new Date().toISOString()} ${JSON.stringify(event)}`;
  const { model, tools, messages } = event.request.body;
  const last = JSON.stringify(messages.at(-1)).slice(-400);
  return `${new Date().toISOString()} request to ${model} with ${tools?.length ?? 0} tools: ${last}`;
}
