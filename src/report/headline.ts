// The first lines of a report, on one project or many, in every format.
import { type CauseSummary, type FleetReport, KINDS, type Report } from '../model/report.js';
import { groupBy } from '../support/groups.js';
import { groupsOf } from './sections.js';
import { counted, KIND_NAMES, kindNameOf } from './wording.js';

function findingsVerdict(report: Report): string {
  const { status, findings, checked } = report;
  const subject = checked.calls.given > 0 ? 'these calls' : 'this setup';
  const [singular, plural] = checked.strict ? ['affects', 'affect'] : ['breaks', 'break'];
  const changes = groupsOf(report, 'counts').length;
  if (status === 'changed') return `${counted(changes, `change ${singular}`, `changes ${plural}`)} ${subject}`;
  if (status === 'incomplete') return 'the answer is incomplete';
  const isAccepted = findings.some(({ standing }) => standing === 'accepted');
  const nothing = report.caveats.length > 0 ? 'nothing breaks in what is left' : `nothing breaks for ${subject}`;
  return `${nothing}${isAccepted ? ' beyond the baseline' : ''}`;
}

export const verdictOf = (report: Report): string =>
  [...report.caveats, report.noPinMoved ? 'no pin moved' : findingsVerdict(report)].join('; ');

const PLURALS: Readonly<Record<string, string>> = {
  'guard lost': 'guards lost',
  'stops working': 'stop working',
  'newly prompts': 'newly prompt',
};

/** Such as `1 guard lost, 2 newly blocked`: each change once, under the kind of its worst finding. */
function tallyOf(report: Report): string {
  const names = groupsOf(report, 'counts').map(([first]) => kindNameOf(first));
  return [...groupBy(names, (name) => name)]
    .map(([name, { length }]) => counted(length, name, PLURALS[name] ?? name))
    .join(', ');
}

export const pinningOf = (release: string): string =>
  `To stay on ${release}, run \`claude install ${release}\` and set DISABLE_AUTOUPDATER=1.`;

function targetLine({ target, from, to, status, incomplete }: Report): string | undefined {
  if (!target?.heldBy || status !== 'changed') return undefined;
  const { safe, heldBy } = target;
  if (safe === from) return `No release after ${from} and up to ${to} is safe. ${pinningOf(from)}`;
  return `Safe target${incomplete.length > 0 ? ', as far as is known' : ''}: ${safe}, held there by ${heldBy.release} (${heldBy.title}). ${pinningOf(safe)}`;
}

function originLine({ from, to, origins, looksBack, noPinMoved }: Report): string {
  const said = [origins?.from && `${from} is ${origins.from}.`, origins?.to && `${to} is ${origins.to}.`];
  return (
    noPinMoved ??
    [looksBack && 'No release is ahead, so this is about your last update.', ...said].filter(Boolean).join(' ')
  );
}

/** What stands right under the verdict. */
export const leadLines = (report: Report): string[] =>
  [originLine(report), tallyOf(report), ...report.incomplete, targetLine(report) ?? ''].filter(Boolean);

function fleetVerdict({ projects, failures }: FleetReport): string {
  const count = (wanted: string): number => projects.filter(({ status }) => status === wanted).length;
  const withCaveat = projects.filter(({ caveats }) => caveats.length > 0).length;
  return [
    `${count('changed')} of ${counted(projects.length + failures.length, 'project')} affected`,
    count('incomplete') > 0 && `${count('incomplete')} incomplete`,
    withCaveat > 0 && `${withCaveat} with no settings or an ignored file`,
    failures.length > 0 && `${failures.length} could not be checked`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** What stands right under the verdict on many projects: how many meet each kind, and where all can go. */
export function fleetLeadLines({ summary, safe, to }: FleetReport): string[] {
  if (summary.length === 0) return [];
  const tally = KINDS.flatMap((kind) => {
    const { size } = new Set(summary.flatMap((cause) => (cause.kind === kind ? cause.projects : [])));
    return size > 0 ? `${KIND_NAMES[kind]} in ${counted(size, 'project')}` : [];
  });
  const target = safe
    ? `Safe target for all: ${safe}. ${pinningOf(safe)}`
    : `No one release up to ${to} is safe for all.`;
  return [tally.join(', '), target];
}

export const managedLine = ({ managed }: CauseSummary): string | undefined =>
  managed.length > 0 ? `From managed policy: ${managed.map(({ text }) => text).join('; ')}` : undefined;

/** A project's line among many. */
export function projectLine(report: Report): string {
  const { from, status, caveats, target, staleBaseline } = report;
  return [
    `from ${from}: ${status === 'changed' ? [...caveats, tallyOf(report)].join('; ') : verdictOf(report)}`,
    status === 'changed' && target && `safe up to ${target.safe}`,
    staleBaseline.length > 0 && counted(staleBaseline.length, 'stale baseline entry', 'stale baseline entries'),
  ]
    .filter(Boolean)
    .join('; ');
}

export const headlineOf = (report: Report | FleetReport): string =>
  'projects' in report
    ? `Claude Code → ${report.to}: ${fleetVerdict(report)}`
    : `Claude Code ${report.from} → ${report.to}: ${verdictOf(report)}`;
