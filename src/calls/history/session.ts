import type { Mode } from '../../model/call.js';
import { isObject } from '../../setup/tree.js';
import type { SetupOptions } from '../../setup/types.js';
import path from '../../support/paths.js';
import { folderIn, isOnWindows, modeIn, surfaceOf, withOurPaths, withTexts } from './fields.js';
import type { EntryReader } from './lines.js';
import { checkoutOfSession } from './project.js';
import { isRefusal, resultText } from './refusals.js';
import { type Relocation, relocationOf } from './relocate.js';
import type { Place, Tally, Usage } from './tally.js';
import { type Entry, type TranscriptFile, textIn } from './types.js';

/** What a subagent's file does not repeat from its session. */
export interface Session {
  readonly isOurs: boolean;
  readonly relocation?: Relocation;
  /** In the order of time. */
  readonly modes: { readonly at: string; readonly mode?: Mode }[];
}

export interface Surroundings {
  readonly setup: SetupOptions;
  readonly checkouts: readonly string[];
  readonly tally: Tally;
  readonly wantsRefusals: boolean;
  readonly sessions: Map<string, Session>;
}

function blocksOf({ message }: Entry): readonly unknown[] {
  return isObject(message) && Array.isArray(message.content) ? message.content : [];
}

/** Follows one transcript or stream-json log, carrying forward what its lines say only now and then. */
export class SessionReader implements EntryReader {
  done = false;
  callCount = 0;
  private session: Session | undefined;
  private parent: Session | undefined;
  private cwd: string | undefined;
  private mode: Mode | undefined;
  private modeBeforePlan: Mode | undefined;
  private entrypoint: string | undefined;
  private version: string | undefined;
  /** A call that changes the mode unless it is turned down. */
  private switching: { readonly id: unknown; readonly from?: Mode } | undefined;
  private place: Place | undefined;
  private readonly calls = new Map<unknown, { usage: Usage; place: Place; text?: string }>();

  /** `at` dates the lines of a log that has no timestamps. */
  constructor(
    private readonly file: TranscriptFile,
    private at: string,
    private readonly surroundings: Surroundings,
  ) {}

  /** Whether anything so far showed this to be a transcript or a log. */
  get hasBegun(): boolean {
    return this.session !== undefined;
  }

  get wantsAll(): boolean {
    return !this.session || this.switching !== undefined;
  }

  get wantsRefusals(): boolean {
    return this.surroundings.wantsRefusals;
  }

  read(line: Entry): void {
    const { type, data } = line;
    const isLogStart = type === 'system' && line.subtype === 'init';
    const message = type === 'progress' && isObject(data) && isObject(data.message) ? data.message : line;
    const isCalling = message.type === 'assistant';
    if (isLogStart || (!this.session && (isCalling || textIn(line.cwd)))) this.begin(line);
    if (this.done) return;
    this.follow(line, isLogStart);
    if (this.session && this.version) this.surroundings.tally.addVersion(this.version, this.at);

    if (type === 'result' && Array.isArray(line.permission_denials))
      for (const denial of line.permission_denials) if (isObject(denial)) this.refuse(denial.tool_use_id);
    for (const block of blocksOf(message)) {
      if (!isObject(block)) continue;
      if (isCalling && block.type === 'tool_use') this.readCall(block);
      else if (message.type === 'user' && block.type === 'tool_result') this.readResult(block, message);
    }
  }

  private begin(line: Entry): void {
    const { setup, checkouts, sessions } = this.surroundings;
    const { folder, path: file } = this.file;
    const id = textIn(line.sessionId) ?? file;
    this.parent = line.isSidechain === true ? sessions.get(id) : undefined;
    const start = folderIn(line) ?? setup.project;
    const checkout = checkoutOfSession(start, folder, checkouts, setup);
    this.session = this.parent ?? {
      isOurs: !folder || checkout !== undefined,
      relocation: relocationOf(checkout ?? start, setup, !checkout),
      modes: [{ at: '', mode: this.mode }],
    };
    if (line.isSidechain !== true) sessions.set(id, this.session);
    this.done = !this.session.isOurs;
    this.place = undefined;
  }

  private follow(line: Entry, isLogStart: boolean): void {
    this.at = textIn(line.timestamp) ?? this.at;
    this.version = textIn(isLogStart ? line.claude_code_version : line.version) ?? this.version;
    const cwd = folderIn(line) ?? this.cwd;
    const entrypoint = isLogStart ? 'sdk-cli' : (textIn(line.entrypoint) ?? this.entrypoint);
    if (cwd !== this.cwd || entrypoint !== this.entrypoint) this.place = undefined;
    this.cwd = cwd;
    this.entrypoint = entrypoint;
    if (line.permissionMode) {
      this.parent = undefined;
      this.setMode(modeIn(line));
    } else if (this.parent) this.setMode(this.parent.modes.findLast(({ at }) => at <= this.at)?.mode);
  }

  private setMode(mode: Mode | undefined): void {
    if (mode === this.mode) return;
    if (mode === 'plan') this.modeBeforePlan = this.mode;
    this.mode = mode;
    this.place = undefined;
    if (!this.isSubagent) this.session?.modes.push({ at: this.at, mode });
  }

  private get isSubagent(): boolean {
    return path.basename(this.file.path).startsWith('agent-');
  }

  private currentPlace(): Place {
    const { setup, tally } = this.surroundings;
    const cwd = this.cwd && (this.session?.relocation?.(this.cwd) ?? this.cwd);
    return tally.place({
      cwd: path.resolve(setup.project, cwd ?? ''),
      mode: this.mode,
      surface: this.entrypoint ? surfaceOf(this.entrypoint) : undefined,
      during: this.parent && path.basename(this.file.path).startsWith('agent-acompact') ? 'compaction' : undefined,
    });
  }

  private readCall({ id, name, input }: Entry): void {
    this.callCount++;
    if (typeof name !== 'string' || !isObject(input)) {
      this.surroundings.tally.addMalformed(textIn(id));
      return;
    }
    this.place ??= this.currentPlace();
    const relocation = this.session?.relocation;
    const made = isOnWindows(this.cwd) ? withOurPaths(input) : input;
    const moved = relocation ? withTexts(made, relocation) : made;
    const usage = this.surroundings.tally.addCall(textIn(id), name, moved, this.place, this.at);
    if (usage && this.wantsRefusals) this.calls.set(id, { usage, place: this.place });
    // These change the mode in the middle of a turn, which older releases do not write down.
    if (name !== (this.mode === 'plan' ? 'ExitPlanMode' : 'EnterPlanMode')) return;
    this.switching = { id, from: this.mode };
    this.setMode(this.mode === 'plan' ? (this.modeBeforePlan ?? 'default') : 'plan');
  }

  private readResult(block: Entry, line: Entry): void {
    const { tool_use_id: id, is_error: failed } = block;
    if (this.switching && this.switching.id === id) {
      if (failed) this.setMode(this.switching.from);
      this.switching = undefined;
    }
    const call = failed === true && this.calls.get(id);
    if (!call) return;
    call.text = resultText(block);
    if (isRefusal(call.usage.tool, call.text, line)) this.refuse(id);
  }

  private refuse(id: unknown): void {
    const made = this.calls.get(id);
    if (!made) return;
    const { usage, place, text = '' } = made;
    const call = { tool: usage.tool, input: usage.input, ...place };
    this.surroundings.tally.addRefusal(String(id), { call, at: this.at, version: this.version, text });
  }
}
