import { analyse } from '../../compare/analyse.js';
import { acceptedIn, applyBaseline } from '../../compare/baseline/baseline.js';
import { type CheckOptions, type Comparison, withComparison } from '../../compare/comparison.js';
import { checkedOf } from '../../compare/coverage.js';
import { gatherCalls } from '../../compare/gather-calls.js';
import { ranked } from '../../compare/ranking.js';
import { reportedCall } from '../../compare/reported-call.js';
import type { CheckedCall } from '../../compare/shifts.js';
import type { Report } from '../../model/report.js';
import { ReleaseCache } from '../../real-releases/releases/cache.js';
import { counted } from '../../report/wording.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { reportOf, statusOf } from '../check/check.js';
import { chosen, withStartModeCalls } from './choice.js';
import { disagreementsOf, type ScenarioOptions } from './disagreements.js';
import { Examiner, type ExaminerOptions } from './examiner.js';
import { observedFindings, observedHookFindings, observedSettingFindings } from './findings.js';
import { verifyHooks } from './hooks.js';
import { settingsAhead } from './settings-ahead.js';
import { hasMoved, isContradicted, isObserved, isOfNote, isOverruled, observedOf } from './trial.js';

export interface VerifyOptions extends CheckOptions, ExaminerOptions, ScenarioOptions {
  /** Also find the release on which each call changes. */
  readonly bisect?: boolean;
  /** The most generated and replayed calls to ask about. Given calls are all asked about. */
  readonly maxCalls?: number;
}

const DEFAULT_MAX_CALLS = 300;

async function verified(comparison: Comparison, options: VerifyOptions): Promise<Report> {
  const { range, setup } = comparison;
  const accepted = await acceptedIn(setup.options.project, options.baseline);
  const cache = new ReleaseCache(options.onStatus);
  const examiner = await Examiner.open(comparison, cache, options);
  const found = await gatherCalls(comparison, options);
  const gathered = options.calls ? found : withStartModeCalls(comparison, found);
  const analysis = await analyse(comparison, gathered);
  const trials = await examiner.try(chosen(analysis.evaluations, options.maxCalls ?? DEFAULT_MAX_CALLS));
  const steps = await examiner.stepsOf(options.bisect ? trials.filter(hasMoved) : []);

  // Where the releases overrule the engine, its findings give way to theirs.
  const overruled = trials.filter(isOverruled);
  const dropped = new Set(overruled.map(({ evaluation }) => evaluation.call));
  const standing = (calls: readonly CheckedCall[]): CheckedCall[] => calls.filter((call) => !dropped.has(call));
  const upheld = await analyse(
    comparison,
    {
      ...gathered,
      primary: standing(gathered.primary),
      history: async () => ({ ...analysis.history, calls: standing(analysis.history.calls) }),
    },
    { elsewhere: true },
  );
  // Someone who names the calls is asking about those alone, also when none of them is left.
  const isEmpty = options.calls && upheld.evaluations.length === 0;
  const base = await reportOf(isEmpty ? { ...upheld, groups: [], tracks: [] } : upheld, { list: 'none' });
  const unpredicted = observedFindings(
    comparison,
    overruled.filter(hasMoved),
    (trial) => steps.get(trial)?.[0]?.release,
  );
  const hooks = options.calls ? undefined : await verifyHooks(comparison, cache, options);
  const ofHooks = observedHookFindings(comparison, hooks?.shifts ?? []);
  const settings = options.calls ? undefined : await settingsAhead(comparison, cache, options.onStatus);
  const ofSettings = observedSettingFindings(comparison, settings?.shifts ?? []);
  const { findings, stale } = applyBaseline([...base.findings, ...unpredicted, ...ofHooks, ...ofSettings], accepted);

  const unknown = trials.filter((trial) => !isObserved(trial)).length;
  const skipped = analysis.evaluations.length - trials.length;
  const incomplete = [
    ...base.incomplete.filter((gap) => !(range.beyondData && gap.startsWith(range.beyondData))),
    ...(hooks?.gaps.map(maskSecrets) ?? []),
    ...(settings?.gaps ?? []),
    ...(ofHooks.some(({ standing }) => standing === 'conditional')
      ? ['The releases treat a hook differently that cannot be run here.']
      : []),
    ...(unknown > 0 ? [`What the releases do with ${counted(unknown, 'call')} could not be observed.`] : []),
    ...(skipped > 0 && range.beyondData
      ? [
          `${range.beyondData} is newer than the data, and was not asked about ${counted(skipped, 'call')}: see --max-calls.`,
        ]
      : []),
  ];
  const started = trials.find(
    ({ evaluation }) => !evaluation.call.mode && evaluation.call.surface === comparison.surface,
  );
  return {
    ...base,
    status: statusOf(findings, incomplete),
    incomplete,
    findings: ranked(findings),
    staleBaseline: stale,
    target: overruled.length + ofHooks.length > 0 || range.beyondData ? undefined : base.target,
    calls: trials
      .filter((trial) => options.all || isOfNote(trial))
      .map((trial) => ({
        ...reportedCall(comparison, trial.evaluation),
        ...(isObserved(trial) && { changed: hasMoved(trial) }),
        observed: observedOf(trial, steps.get(trial)),
      })),
    checked: checkedOf(analysis),
    warnings: [
      ...base.warnings,
      ...(options.hooks === 'run' ? ['verify always contains hooks: --hooks run was not applied.'] : []),
      ...examiner.failures.map(maskSecrets),
    ],
    verification: {
      asked: trials.length,
      skipped,
      changed: trials.filter(hasMoved).length,
      agreed: trials.filter((trial) => trial.from.agrees && trial.to.agrees).length,
      unknown,
      startMode: started && { from: started.from.observed.mode, to: started.to.observed.mode },
      ...(hooks?.started && { hooksStarted: hooks.started }),
      disagreements: await disagreementsOf(comparison, trials.filter(isContradicted), cache, options),
    },
  };
}

export const verify = (options: VerifyOptions = {}): Promise<Report> =>
  withComparison({ ...options, hooks: options.hooks === 'assume' ? 'assume' : 'contain' }, (comparison) =>
    verified(comparison, options),
  );
