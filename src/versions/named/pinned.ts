// The release behind a pin.
import { attempt } from '../../support/files.js';
import { actionRelease, actionReleaseOffline } from './action.js';
import { found, type NamedRelease } from './named-release.js';
import { directPin, type Pin, usualPins } from './pins.js';
import { sdkRelease, sdkReleaseOffline } from './registry.js';

/** `where` is the file, and perhaps the git ref. */
function originOf({ of, written }: Pin, where: string): string {
  if (of === 'claude-code') return `pinned in ${where}`;
  return `the release of ${of === 'sdk' ? `Agent SDK ${written}` : `claude-code-action@${written}`}, in ${where}`;
}

/** May ask the user's npm or git. */
export async function releaseOfPin(pin: Pin, project: string, where = pin.file): Promise<NamedRelease> {
  const lookUp = { 'claude-code': (version: string) => version, sdk: sdkRelease, action: actionRelease }[pin.of];
  return found(await lookUp(pin.written, project), originOf(pin, where));
}

/** The release of the first pin that needs no network and is not older than the data. */
export function firstUsable(pins: readonly Pin[], project: string): NamedRelease | undefined {
  const lookUp = { 'claude-code': (version: string) => version, sdk: sdkReleaseOffline, action: actionReleaseOffline };
  return pins
    .map((pin) => attempt(() => found(lookUp[pin.of](pin.written, project) ?? '', originOf(pin, pin.file))))
    .find(Boolean);
}

export function directlyPinned(project: string): NamedRelease | undefined {
  const pin = directPin(project);
  return pin && found(pin.written, originOf(pin, pin.file));
}

/** The release that a project pins, in whatever way. It needs no network. */
export const pinnedIn = (project: string): NamedRelease | undefined =>
  directlyPinned(project) ?? firstUsable(usualPins(project), project);
