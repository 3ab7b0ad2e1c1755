// Performs a script, a step at a time.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../../support/files.js';
import type { Performance, Post, SeenStep, Step } from '../script.js';
import type { ScriptJob } from '../types.js';
import { EventQueue, type Prompt, until as poll, SessionFailure } from './events.js';
import { startRelease } from './launch.js';
import { McpStubs } from './mcp-stubs.js';
import { ScriptedModel } from './scripted-model.js';
import { serve } from './server.js';
import { driverEnvironment, layOut, withServer, writeFile } from './staging.js';
import type { Front } from './surface.js';
import { DecisionLog } from './telemetry.js';

const REAL_SHELL = { CLAUDE_CODE_SHELL: '/bin/bash', SHELL: '/bin/bash' };
const POLL_MS = 50;

const readText = (file: string): string | undefined => attempt(() => fs.readFileSync(file, 'utf8'));

const filesIn = (place: string): string[] =>
  attempt(() => fs.readdirSync(place, { recursive: true, encoding: 'utf8' }).map((name) => path.join(place, name))) ?? [
    place,
  ];

class Performer {
  private front?: Front;
  private state: 'busy' | 'idle' | 'leaving' | 'gone' = 'gone';
  private readonly model: ScriptedModel;
  private readonly collected = new Map<string, string>();
  private awaited: Step['until'];
  private screen: string[] = [];

  constructor(
    private readonly job: ScriptJob,
    private readonly events: EventQueue,
    private readonly start: (args: readonly string[], prompt: string) => Front,
  ) {
    this.model = new ScriptedModel(job.script.bodies ?? false, job.stage.sideAnswer, () => this.front?.interrupt());
  }

  async take(step: Step): Promise<void> {
    const { write = {}, restart, control, say, until, quit } = step;
    this.model.begin(step);
    this.awaited = until;
    for (const [file, text] of Object.entries(write)) writeFile(file, text);
    if (restart) await this.quit();
    if (control) this.front?.control(control);
    if (say !== undefined) await this.say(say, restart);
    await this.serveWhile(() => this.state === 'busy');
    if (until) {
      const deadline = Date.now() + until.ms;
      const isAwaited = (): boolean => Date.now() < deadline && !this.hasCome();
      await this.serveWhile(() => this.state === 'busy' || isAwaited(), until.ms);
    }
    if (quit) await this.quit(quit === true ? undefined : quit);
  }

  /** What was seen since the last step. */
  seen(): Omit<SeenStep, 'posts'> {
    const files: Record<string, string> = {};
    for (const file of (this.job.script.collect ?? []).flatMap(filesIn)) {
      const text = readText(file);
      if (text === undefined || text === this.collected.get(file)) continue;
      this.collected.set(file, text);
      files[file] = text;
    }
    const screen = [...this.screen.splice(0), ...(this.front?.newLines() ?? [])];
    return { requests: this.model.requests, calls: this.model.calls, screen, files };
  }

  private async say(text: string, args: readonly string[] = []): Promise<void> {
    if (this.front && this.state !== 'gone') await this.front.say(text);
    else {
      this.screen.push(...(this.front?.newLines() ?? []));
      this.front = this.start(args, text);
    }
    this.state = 'busy';
  }

  private async quit(command?: string): Promise<void> {
    if (this.state === 'gone') return;
    this.state = 'leaving';
    await this.front?.quit(command);
    await this.serveWhile(() => this.state !== 'gone');
  }

  private async answerPrompt(prompt: Prompt): Promise<void> {
    const call = this.model.current;
    await poll(() => !prompt.isOpen() || this.hasCome(), call?.patienceMs ?? 0);
    if (!prompt.isOpen()) return;
    if (call) this.model.notePrompt(call);
    prompt.answer(call?.decline ? 'decline' : 'approve');
  }

  /** Whether the step's `until` is met. */
  private hasCome(): boolean {
    return !!this.awaited && !!readText(this.awaited.file)?.includes(this.awaited.holds);
  }

  /** The limit is on silence, so that a step may hold many calls. */
  private async serveWhile(goesOn: () => boolean, extraMs = 0): Promise<void> {
    const limitMs = this.job.stage.limitMs + extraMs;
    for (let lastEvent = Date.now(); goesOn() || this.events.size > 0; ) {
      await this.events.arrival(POLL_MS);
      const event = this.events.shift();
      if (!event) {
        if (Date.now() - lastEvent > limitMs) throw new SessionFailure(`gave no answer in ${limitMs / 1000} s`);
        continue;
      }
      lastEvent = Date.now();
      if (event.kind === 'prompt') void this.answerPrompt(event);
      else if (event.kind === 'failure') {
        const expected = this.state === 'leaving';
        this.state = 'gone';
        if (!expected) throw new SessionFailure(event.reason);
      } else if (event.kind === 'idle') {
        if (this.state === 'busy') this.state = 'idle';
      } else if (this.model.answer(event.request) === 'main' && this.state !== 'leaving') {
        this.state = 'busy';
        this.front?.expectTurnEnd();
      }
    }
  }
}

export async function perform(given: ScriptJob): Promise<Performance> {
  const { steps, realShell, unset = [] } = given.script;
  const events = new EventQueue();
  const replies = steps.flatMap(({ model = [], subagent = [] }) => [...model, ...subagent]);
  const stubs = new McpStubs(replies.filter((reply) => 'tool' in reply));
  const posts: Post[] = [];
  const url = await serve(events.emit, new DecisionLog(false), stubs, (post) => posts.push(post));
  const job = withServer(given, url);
  const { stage } = job;
  layOut(stage);
  const inherited = Object.entries({ ...process.env, ...driverEnvironment(url), ...(realShell && REAL_SHELL) });
  const env = { ...Object.fromEntries(inherited.filter(([name]) => !unset.includes(name))), ...stage.env };
  const servers = stage.stubMcp ? stubs.args(url) : [];
  const performer = new Performer(job, events, (args, prompt) =>
    startRelease(job, { args: [...args, ...servers], env, prompt }, events.emit),
  );
  const seen: SeenStep[] = [];
  for (const step of job.script.steps) {
    let failure: string | undefined;
    try {
      await performer.take(step);
    } catch (error) {
      if (!(error instanceof SessionFailure)) throw error;
      failure = error.message;
    }
    seen.push({ name: step.name, ...performer.seen(), posts: posts.splice(0) });
    if (failure) return { steps: seen, failure };
  }
  return { steps: seen };
}
