// The order of findings: by cause, worst first.

import { type Finding, KINDS, LEVELS, STANDINGS } from '../model/report.js';
import { groupBy } from '../support/groups.js';

/** From this share of calls on, a stop is met every working day. */
const FREQUENT_RATE = 1 / 2000;

/** What all the findings of one cause come to. */
interface Weight {
  readonly made: number;
  readonly rate: number;
}

/** The findings of one cause share its estimate, where it has one. */
export function rateOfFindings(findings: readonly Finding[]): number {
  const rates = (estimated: boolean): number[] =>
    findings.flatMap(({ typical }) => (typical?.estimated === estimated ? typical.rate : []));
  return rates(false).reduce((sum, rate) => sum + rate, Math.max(0, ...rates(true)));
}

const weightOf = (findings: readonly Finding[]): Weight => ({
  made: findings.reduce((sum, { history }) => sum + (history?.count ?? 0), 0),
  rate: rateOfFindings(findings),
});

/** A lost guard; then what stops daily work or belongs to no one call; a guard lost for rare spellings; the rest. */
function urgencyOf({ kind, rareSpellings, examples }: Finding, { made, rate }: Weight): number {
  if (kind === 'guard-lost') return rareSpellings ? 2 : 0;
  return made > 0 || rate >= FREQUENT_RATE || !examples[0]?.call ? 1 : 3;
}

/** What fails or could comes first. The rest goes by level alone, whether or not it rests on the setup. */
const tierOf = ({ standing }: Finding): number => STANDINGS.indexOf(standing === 'built-in' ? 'minor' : standing);

function compare(a: Finding, b: Finding, ofA: Weight, ofB: Weight): number {
  return (
    tierOf(a) - tierOf(b) ||
    LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
    (a.level === 'breaks' ? urgencyOf(a, ofA) - urgencyOf(b, ofB) : Number(!!b.source) - Number(!!a.source)) ||
    Number(!b.examples[0]?.call) - Number(!a.examples[0]?.call) ||
    ofB.made - ofA.made ||
    ofB.rate - ofA.rate ||
    KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind)
  );
}

const worstFirst = (a: Finding, b: Finding): number => compare(a, b, weightOf([a]), weightOf([b]));

/** A cause weighs what its findings do together, since one that stops many rules' calls is spread over many. */
export function ranked(findings: readonly Finding[]): Finding[] {
  const keyOf = (finding: Finding): string => `${finding.cause} ${tierOf(finding)} ${finding.level}`;
  return [...groupBy(findings, keyOf).values()]
    .map((group) => ({ group: group.sort(worstFirst), weight: weightOf(group) }))
    .sort((a, b) => compare(a.group[0], b.group[0], a.weight, b.weight))
    .flatMap(({ group }) => group);
}
