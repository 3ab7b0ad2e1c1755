import { createHash } from 'node:crypto';
import type { Call, ToolInput } from '../../model/call.js';
import { isTooDeep, mainField, makeCall } from '../spelling.js';
import { CONTENT_FIELDS } from './content-fields.js';
import { type CountedCall, type History, type HistoryOptions, latestFirst, type Refusal } from './types.js';

const MAX_REFUSALS = 50;
const MAX_KEY_LENGTH = 4096;

/** Fields that differ between calls which anyone would call the same. A hook is given those of the first. */
const INCIDENTAL = ['description', 'timeout'];

/** Glob and Grep then search the session's folder, and Agent starts the general-purpose agent. */
const OPTIONAL_MAIN_FIELDS = ['path', 'subagent_type'];

export type Place = Pick<Call, 'cwd' | 'mode' | 'surface' | 'during'>;

/** One distinct input of one tool. */
export interface Usage {
  readonly tool: string;
  readonly input: ToolInput;
}

interface ToolUsages {
  readonly ignored: readonly string[];
  /** What stands in for the fields that are dropped. */
  readonly standIns?: ToolInput;
  readonly main?: string;
  readonly usages: Map<string, Usage>;
}

function keyOf(input: ToolInput, { ignored, main }: ToolUsages): string {
  const others: string[] = [];
  for (const field in input) if (field !== main && !ignored.includes(field)) others.push(field);
  let key = main && main in input ? (input[main] as string) : '';
  for (const field of others.sort()) key += `\0${field}\0${JSON.stringify(input[field])}`;
  return key.length > MAX_KEY_LENGTH ? createHash('sha256').update(key).digest('hex') : key;
}

/** Counts calls, once each however many files repeat them. */
export class Tally {
  private readonly tools = new Map<string, ToolUsages>();
  private readonly places = new Map<string, Place>();
  /** In the order in which they were found. */
  readonly calls: CountedCall[] = [];
  private readonly byPlace = new Map<Place, Map<Usage, CountedCall>>();
  private readonly byId = new Map<string, Usage>();
  private readonly versions = new Map<string, { version: string; firstSeen: string; lastSeen: string }>();
  private readonly refusals = new Map<string, Refusal>();
  /** The ids of the calls that were left out. */
  private readonly malformed = new Set<string | symbol>();
  private readonly tooOld = new Set<string | symbol>();
  private total = 0;

  constructor(private readonly options: HistoryOptions) {}

  /** The one object for places that are alike. */
  place(place: Place): Place {
    const key = JSON.stringify(place);
    if (!this.places.has(key)) this.places.set(key, JSON.parse(key));
    return this.places.get(key) as Place;
  }

  /** Undefined for a call that is too old, or lacks its main argument. */
  addCall(id: string | undefined, tool: string, input: ToolInput, place: Place, at: string): Usage | undefined {
    const { since } = this.options;
    if (since && Date.parse(at) < since.getTime()) {
      this.tooOld.add(id ?? Symbol());
      return undefined;
    }
    const usage = this.usageOf(tool, input);
    if (!usage) this.addMalformed(id);
    if (!usage || (id && this.byId.get(id) === usage)) return usage;
    if (id) this.byId.set(id, usage);
    this.total++;
    if (!this.byPlace.has(place)) this.byPlace.set(place, new Map());
    const here = this.byPlace.get(place) as Map<Usage, CountedCall>;
    const seen = here.get(usage);
    if (!seen) {
      const call: CountedCall = { tool, input: usage.input, origin: 'history', count: 1, lastSeen: at, ...place };
      here.set(usage, call);
      this.calls.push(call);
    } else {
      seen.count++;
      if (at > seen.lastSeen) seen.lastSeen = at;
    }
    return usage;
  }

  addMalformed(id: string | undefined): void {
    this.malformed.add(id ?? Symbol());
  }

  addVersion(version: string, at: string): void {
    const seen = this.versions.get(version);
    if (!seen) this.versions.set(version, { version, firstSeen: at, lastSeen: at });
    else if (at > seen.lastSeen) seen.lastSeen = at;
    else if (at < seen.firstSeen) seen.firstSeen = at;
  }

  addRefusal(id: string, refusal: Refusal): void {
    if (!this.refusals.has(id)) this.refusals.set(id, refusal);
  }

  get result(): Omit<History, 'files' | 'skippedLines' | 'searched'> {
    const refusals = [...this.refusals.values()].reverse().sort((a, b) => latestFirst(a.at, b.at));
    return {
      calls: this.calls,
      total: this.total,
      malformed: this.malformed.size,
      tooOld: this.tooOld.size,
      versions: [...this.versions.values()].sort((a, b) => latestFirst(b.firstSeen, a.firstSeen)),
      refusals: refusals.slice(0, MAX_REFUSALS),
    };
  }

  private usageOf(tool: string, input: ToolInput): Usage | undefined {
    const known = this.tools.get(tool) ?? this.addTool(tool);
    const { main, ignored, standIns, usages } = known;
    if (main && typeof input[main] !== 'string' && (main in input || !OPTIONAL_MAIN_FIELDS.includes(main)))
      return undefined;
    const key = keyOf(input, known);
    let usage = usages.get(key);
    if (!usage) {
      if (isTooDeep(input)) throw new RangeError('nested too deep');
      const kept = standIns && Object.fromEntries(Object.entries(input).filter(([field]) => !ignored.includes(field)));
      usage = { tool, input: kept ? { ...kept, ...standIns } : input };
      usages.set(key, usage);
    }
    return usage;
  }

  private addTool(tool: string): ToolUsages {
    const unseen = this.options.unhooked?.includes(tool) ? CONTENT_FIELDS.get(tool) : undefined;
    const main = mainField(tool);
    const known = {
      main,
      ignored: unseen ?? (main === 'command' ? INCIDENTAL : []),
      standIns: unseen && makeCall(tool, undefined, this.options.setup).input,
      usages: new Map(),
    };
    this.tools.set(tool, known);
    return known;
  }
}
