// Candidates that a trial has shown to work, and which of them are applied.

import type { Candidate } from '../../model/fix.js';
import { InputError } from '../../support/errors.js';
import type { TrialResult } from './trial.js';

export interface Offer {
  readonly id: string;
  readonly candidate: Candidate;
  readonly result: TrialResult;
  readonly findings: string[];
}

export const isChoice = ({ candidate, result }: Offer): boolean =>
  candidate.caution !== undefined || result.letsThrough.length > 0;

/** The offers that need no decision and those that were taken. Two of them never rewrite the same entry. */
export function offersToApply(offers: readonly Offer[], take: readonly string[]): Offer[] {
  const unknown = take.find((id) => !offers.some((offer) => offer.id === id));
  if (unknown)
    throw new InputError(
      `There is no proposal ${unknown}. ${offers.length > 0 ? `The proposals are ${offers.map(({ id }) => id).join(', ')}.` : 'There are none.'}`,
    );
  const targets = ({ candidate }: Offer): string[] =>
    candidate.edits.filter(({ op }) => op !== 'append').map(({ path }) => `${candidate.file} ${path}`);
  const taken = offers.filter(({ id }) => take.includes(id));
  const chosen: Offer[] = [];
  for (const offer of new Set([...taken, ...offers.filter((other) => !isChoice(other))])) {
    const rival = chosen.find((other) => targets(other).some((target) => targets(offer).includes(target)));
    if (!rival) chosen.push(offer);
    else if (taken.includes(offer))
      throw new InputError(`${rival.id} and ${offer.id} change the same entry: take one of them.`);
  }
  return chosen;
}
