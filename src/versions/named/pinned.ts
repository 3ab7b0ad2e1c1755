// The release behind a pin.
import { attempt } from '../../support/files.js';
import { actionRelease, actionReleaseOffline } from './action.js';
import { found, type NamedRelease } from './named-release.js';
import { directPin, type Pin, usualPins } from './pins.js';
import { sdkRelease, sdkReleaseOffline } from './registry.js';

/** `where` is the file, and perhaps the git ref. */
function originOf({ of, written, tag }: Pin, where: string): string {
  if (of === 'claude-code') return `pinned in ${where}`;
  const bringer = of === 'sdk' ? `Agent SDK ${written}` : `claude-code-action@${tag ?? written}`;
  return `the release of ${bringer}, in ${where}`;
}

function versionOffline({ of, written, tag }: Pin, project: string): string | undefined {
  if (of === 'claude-code') return written;
  return of === 'sdk' ? sdkReleaseOffline(written, project) : actionReleaseOffline(tag ?? written);
}

/** May ask the user's npm or git. */
export async function releaseOfPin(pin: Pin, project: string, where: string): Promise<NamedRelease> {
  const version =
    pin.of === 'sdk'
      ? await sdkRelease(pin.written, project)
      : (versionOffline(pin, project) ?? (await actionRelease(pin.written)));
  return found(version, originOf(pin, where));
}

/** The release of the first pin that needs no network and is not older than the data. */
export const firstUsable = (pins: readonly Pin[], project: string): NamedRelease | undefined =>
  pins.map((pin) => attempt(() => found(versionOffline(pin, project) ?? '', originOf(pin, pin.file)))).find(Boolean);

export function directlyPinned(project: string): NamedRelease | undefined {
  const pin = directPin(project);
  return pin && found(pin.written, originOf(pin, pin.file));
}

/** The release that a project pins, in whatever way. It needs no network. */
export const pinnedIn = (project: string): NamedRelease | undefined =>
  directlyPinned(project) ?? firstUsable(usualPins(project), project);
