import type { CheckOptions, Machine } from '../../compare/comparison.js';
import type { FleetReport, Report } from '../../model/report.js';
import { InputError } from '../../support/errors.js';
import { checkOn } from './check.js';

type Failure = FleetReport['failures'][number];
export type Result = Report | Failure;
export type ProjectCheck = CheckOptions & { readonly project: string };

/** Projects that several threads take in turn. */
export interface Queue {
  readonly checks: readonly ProjectCheck[];
  /** One shared number: how many have been taken. */
  readonly taken: Int32Array;
}

export const queueOf = (checks: readonly ProjectCheck[]): Queue => ({
  checks,
  taken: new Int32Array(new SharedArrayBuffer(4)),
});

/** Thrown by a machine that leaves a project to another. */
export class PassedOn extends Error {}

export function failureOf(project: string, error: unknown): Failure {
  if (!(error instanceof InputError)) throw error;
  return { project, error: error.message };
}

/** Checks projects until none is left. One that is passed on has no result. */
export async function workThrough(
  { checks, taken }: Queue,
  machine: Machine,
  onResult: (result: Result) => void,
): Promise<void> {
  for (let options = checks[Atomics.add(taken, 0, 1)]; options; options = checks[Atomics.add(taken, 0, 1)]) {
    try {
      onResult(await checkOn(machine, options));
    } catch (error) {
      if (!(error instanceof PassedOn)) onResult(failureOf(options.project, error));
    }
  }
}
