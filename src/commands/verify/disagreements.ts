import fs from 'node:fs';
import path from 'node:path';
import type { Comparison } from '../../compare/comparison.js';
import { labelOf } from '../../compare/evaluate.js';
import { reportedCall } from '../../compare/reported-call.js';
import type { Disagreement } from '../../model/report.js';
import { formatScenario } from '../../real-releases/record.js';
import type { ReleaseCache } from '../../real-releases/releases/cache.js';
import { InputError } from '../../support/errors.js';
import { fingerprint } from '../../support/fingerprint.js';
import { isNewerThanData } from '../../versions/releases.js';
import { bugScenario } from './bug-scenario.js';
import type { Trial } from './trial.js';

export interface ScenarioOptions {
  /** Where the scenarios of disagreements go. Default: beside the cached releases. */
  readonly scenarioDir?: string;
  readonly onStatus?: (message: string) => void;
}

const MAX_SCENARIOS = 3;

function save(text: string, folder: string): string {
  const file = path.join(folder, `disagreement-${fingerprint(text)}.json`);
  try {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(file, text);
    return file;
  } catch (error) {
    throw new InputError(
      `${folder} cannot be written (${(error as NodeJS.ErrnoException).code}). Choose another with --scenario-dir.`,
    );
  }
}

/** Where the engine was wrong. The first of each kind gets a scenario. */
export async function disagreementsOf(
  comparison: Comparison,
  trials: readonly Trial[],
  cache: ReleaseCache,
  options: ScenarioOptions,
): Promise<Disagreement[]> {
  const folder = path.resolve(options.scenarioDir ?? path.join(cache.folder, '..', 'disagreements'));
  const disagreements: Disagreement[] = [];
  const kinds = new Set<string>();
  for (const { evaluation, from, to } of trials)
    for (const side of new Set([from, to])) {
      // The data says nothing of a newer release, so there the engine cannot be wrong.
      if (side.agrees !== false || isNewerThanData(side.release)) continue;
      const [predicted, observed] = [labelOf(side.predicted), labelOf(side.observed)];
      const entry = { call: reportedCall(comparison, evaluation).text, release: side.release, predicted, observed };
      const kind = [evaluation.call.tool, side.predicted.step, predicted, observed].join();
      if (kinds.has(kind) || kinds.size === MAX_SCENARIOS) {
        disagreements.push(entry);
        continue;
      }
      kinds.add(kind);
      options.onStatus?.(`Making a small scenario for ${side.release}`);
      const setup = (side === to && comparison.toSetup) || comparison.setup;
      const { recording, reproduces } = await bugScenario(setup, evaluation.call, side, cache);
      const scenario = save(formatScenario(recording), folder);
      disagreements.push({ ...entry, scenario, reproduces });
    }
  return disagreements;
}
