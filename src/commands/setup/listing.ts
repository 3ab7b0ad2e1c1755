// A setup as one release loads it.

import { findReleaseInUse, nameRelease } from '../../calls/history/name-releases.js';
import { shortPath } from '../../calls/spelling.js';
import { locationOf, sourceRef } from '../../compare/sources.js';
import { validOptions } from '../../compare/valid-options.js';
import type { Surface } from '../../model/call.js';
import type { SourceRef } from '../../model/report.js';
import type { ListedDrop, SetupListing } from '../../model/setup-listing.js';
import { defaultOptions } from '../../setup/locations.js';
import { readSetup } from '../../setup/read-setup.js';
import { RULE_LISTS } from '../../setup/rules.js';
import { startMode } from '../../setup/start-mode.js';
import type { Dropped, Setup, SetupOptions, Source } from '../../setup/types.js';
import { setupWarnings } from '../../setup/warnings.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { isNewerThanData, NEWEST } from '../../versions/releases.js';

export interface ListingOptions extends Partial<SetupOptions> {
  /** Default: the release in use, else the newest known. */
  readonly release?: string;
  readonly surface?: Surface;
  /** Keep only the entries whose text, scope or file holds this, in any case. */
  readonly filter?: string;
}

const warningsOf = (setup: Setup, release: string): string[] => [
  ...(isNewerThanData(release) ? [`${release} is newer than the data: this is what ${NEWEST} loads.`] : []),
  ...setupWarnings(setup),
];

export function listingOf(setup: Setup, release: string, surface: Surface, filter?: string): SetupListing {
  const behaviour = behaviourOf(release);
  const policy = setup.policy(behaviour, surface);
  const start = startMode(setup, policy, surface, behaviour);
  const ref = (source: Source): SourceRef => sourceRef(source, setup.options);
  const word = filter?.toLowerCase() ?? '';
  const isWanted = (source: SourceRef): boolean =>
    `${source.text} ${source.scope} ${locationOf(source)}`.toLowerCase().includes(word);

  // Several faults can lose the same entries, which are listed under the first.
  const listed = new Set<Dropped['lost']>();
  function drop({ entry, extent, reason, change, lost }: Dropped): ListedDrop {
    const source = ref(entry);
    const all = listed.has(lost) ? [] : lost.map(ref);
    listed.add(lost);
    return { source, extent, reason: maskSecrets(reason), change, lost: isWanted(source) ? all : all.filter(isWanted) };
  }

  return {
    schemaVersion: 1,
    release,
    surface,
    filter,
    mode: start.mode,
    modeSource: start.by && ref(start.by),
    files: setup.documents.map(({ scope, file }) => ({ scope, file: shortPath(file, setup.options) })),
    rules: RULE_LISTS.flatMap((list) =>
      policy.rules[list].map((rule) => ({ ...ref(rule), list, rule: maskSecrets(rule.text) })),
    ).filter(isWanted),
    hooks: policy.hooks.map((hook) => ({ ...ref(hook), event: hook.event, owner: hook.owner })).filter(isWanted),
    directories: policy.additionalDirectories
      .map((folder) => ({ ...ref(folder), text: folder.value }))
      .filter(isWanted),
    dropped: policy.dropped.map(drop).filter(({ source, lost }) => isWanted(source) || lost.length > 0),
    refusal: policy.refusal && { ...drop(policy.refusal), lost: [] },
    warnings: warningsOf(setup, release),
  };
}

/** The merged rules and hooks of a project, as one release loads them. */
export async function listSetup(given: ListingOptions = {}): Promise<SetupListing> {
  const options = validOptions(given);
  const setup = readSetup(defaultOptions(options));
  const named = await (options.release === undefined
    ? findReleaseInUse(setup.options)
    : nameRelease(options.release, setup.options));
  return listingOf(setup, named?.release ?? NEWEST, options.surface ?? 'interactive', options.filter);
}
