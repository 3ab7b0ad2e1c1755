import { InputError } from '../../support/errors.js';
import { NEWEST, parseRelease } from '../releases.js';

export interface NamedRelease {
  readonly release: string;
  /** Where it came from, in words that follow "2.1.200 is". Absent when the user wrote the number. */
  readonly origin?: string;
}

export interface NamedReleases {
  readonly from: NamedRelease;
  readonly to: NamedRelease;
  /** Set when no release is ahead, so that the range is that of the last update. */
  readonly looksBack?: true;
  /** The sentence to show when a base ref has the same pins. Both releases are then the same. */
  readonly noPinMoved?: string;
}

export const NEWEST_KNOWN: NamedRelease = { release: NEWEST, origin: 'the newest known release' };

/** A version that was found somewhere. When it cannot be used, the error says where it was found. */
export function found(version: string, origin: string): NamedRelease {
  try {
    return { release: parseRelease(version), origin };
  } catch (error) {
    throw new InputError(`${version} is ${origin}. ${(error as Error).message.replace(version, 'It')}`);
  }
}
