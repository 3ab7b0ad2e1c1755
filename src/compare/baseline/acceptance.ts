// What a baseline records of a finding, so that it accepts no more than was reviewed.
import type { Mode, Surface } from '../../model/call.js';
import {
  type BaselineEntry,
  type Finding,
  KINDS,
  type Kind,
  LEVELS,
  type Level,
  type Report,
} from '../../model/report.js';
import type { Scope } from '../../model/source.js';

export interface Acceptance extends BaselineEntry {
  /** Absent in format 1, which has none of the fields below. */
  readonly release?: string;
  readonly scope?: Scope;
  /** Set when it was less than a break. It is accepted for as long as it is no worse. */
  readonly level?: Level;
  /** Set when it hung on a hook's answer. It is not accepted once it is certain. */
  readonly conditional?: true;
  /** What a run needs to meet it, where that is more than the defaults. */
  readonly surface?: Surface;
  readonly mode?: Mode;
  readonly calls?: 'history' | 'given';
  /** `reason`, and whatever else people wrote. */
  readonly notes: Readonly<Record<string, unknown>>;
}

export const isOfFormat1 = ({ release }: Acceptance): boolean => release === undefined;

export function acceptanceOf(finding: Finding, { surface, mode }: Pick<Report, 'surface' | 'mode'>): Acceptance {
  const { id, kind, cause, release, source, level, conditions, examples } = finding;
  const origin = examples[0]?.call?.origin;
  return {
    id,
    kind,
    cause,
    release,
    source: source?.text,
    scope: source?.scope,
    level: level === 'breaks' ? undefined : level,
    conditional: conditions || kind === 'unknown' ? true : undefined,
    surface: surface === 'interactive' ? undefined : surface,
    mode: mode === 'default' ? undefined : mode,
    calls: origin === 'generated' ? undefined : origin,
    notes: {},
  };
}

const withoutScope = (id: string): string => id.replace(/@.*/, '');

/** In format 1, an id has no scope, and its kind is the worst of all spellings, the rare ones too. */
export function isAbout(entry: Acceptance, finding: Finding): boolean {
  if (!isOfFormat1(entry)) return entry.id === finding.id;
  if (entry.id === withoutScope(finding.id)) return true;
  const isNoWorse =
    KINDS.includes(entry.kind as Kind) && KINDS.indexOf(finding.kind) > KINDS.indexOf(entry.kind as Kind);
  return isNoWorse && entry.cause === finding.cause && entry.source === finding.source?.text;
}

export function accepts(entry: Acceptance, finding: Finding, all: readonly Finding[]): boolean {
  if (!isAbout(entry, finding)) return false;
  if (entry.conditional && !finding.conditions && finding.kind !== 'unknown') return false;
  if (entry.level && LEVELS.indexOf(finding.level) < LEVELS.indexOf(entry.level)) return false;
  // Format 1 does not say which of two files was reviewed; the organisation's is not taken for granted.
  const isTwin = ({ id }: Finding): boolean => id !== finding.id && withoutScope(id) === entry.id;
  return !(isOfFormat1(entry) && finding.source?.scope === 'managed' && all.some(isTwin));
}
