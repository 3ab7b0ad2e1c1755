import { locationOf } from '../../compare/sources.js';
import type { Effect, FixPlan, Proposal } from '../../model/fix.js';
import { counted, KIND_NAMES, transitionOf } from '../wording.js';
import { Page, type TextOptions } from './page.js';

const EFFECTS_SHOWN = 4;
const ADVICE_SHOWN = 6;

/** Such as `3 calls`, or `1 call and 2 hooks or settings`. */
function tallyOf(effects: readonly Effect[]): string {
  const distinct = (isState?: true): number =>
    new Set(effects.filter((effect) => effect.isState === isState).map(({ text }) => text)).size;
  const [calls, states] = [distinct(), distinct(true)];
  return [calls > 0 && counted(calls, 'call'), states > 0 && counted(states, 'hook or setting', 'hooks or settings')]
    .filter(Boolean)
    .join(' and ');
}

function writeEffects(page: Page, lead: string, effects: readonly Effect[]): void {
  if (effects.length === 0) return;
  page.write(`${lead} ${tallyOf(effects)}:`, { indent: 2 });
  // One of each transition first, so that the few that are shown differ.
  const kinds = effects.map((effect) => transitionOf(effect) + effect.release);
  const varied = new Set([
    ...effects.slice(0, 2),
    ...effects.filter((_, i) => kinds.indexOf(kinds[i] as string) === i),
    ...effects,
  ]);
  const shown = page.options.verbose ? effects : [...varied].slice(0, EFFECTS_SHOWN);
  const width = Math.max(...shown.map(({ text }) => text.length));
  for (const effect of shown) page.row(4, effect.text, [`${transitionOf(effect)} on ${effect.release}`, 'dim'], width);
}

function writeProposal(
  page: Page,
  { id, summary, file, applied, caution, restores, alsoChanges, letsThrough }: Proposal,
): void {
  page.gap();
  page.write([applied ? ['IN THE PATCH', 'green'] : [`YOUR CHOICE: --take ${id}`, 'yellow']]);
  page.write(
    [
      [summary, 'bold'],
      [` (${file})`, 'dim'],
    ],
    { indent: 2 },
  );
  const keyOf = ({ text, release }: Effect): string => text + release;
  const loosened = new Set(letsThrough.map(keyOf));
  if (letsThrough.length > 0) page.write(`Restores ${tallyOf(restores)}.`, { indent: 2 });
  else writeEffects(page, 'Restores', restores);
  writeEffects(page, 'Lets through', letsThrough);
  writeEffects(
    page,
    'Also changes',
    alsoChanges.filter((effect) => !loosened.has(keyOf(effect))),
  );
  if (alsoChanges.length === 0) page.write('Changes nothing else that was tried, on either release.', { indent: 2 });
  if (caution) page.write(caution, { indent: 2 });
}

function verdictOf({ proposals, restores, advice, incomplete }: FixPlan, written: boolean): string {
  if (proposals.some(({ applied }) => applied))
    return `${written ? 'wrote a patch that' : 'this patch'} restores ${tallyOf(restores)}`;
  if (proposals.length > 0) return 'no patch unless you take a choice';
  if (advice.length > 0) return 'no patch; what to do is below';
  return incomplete.length > 0 ? 'nothing to fix in what could be checked' : 'found nothing to fix';
}

/** Why `git apply` would refuse the diff. */
function whyUnusable({ masked, diff }: FixPlan): string | undefined {
  if (masked)
    return 'A secret, or text that a CI runner would obey, is masked in this patch. It no longer applies as printed';
  return /^\+\+\+ "?b\/\.\.\//m.test(diff) ? 'This patch changes a file outside the project' : undefined;
}

/** The account of a fix, as comment lines, which `git apply` and `patch` pass over. */
export function renderFixNotes(plan: FixPlan, written: boolean, options: TextOptions = {}): string {
  const page = new Page({ ...options, width: (options.width ?? 100) - 2 });
  page.write([[`Claude Code ${plan.from} → ${plan.to}: ${verdictOf(plan, written)}`, 'bold']]);
  const unusable = written ? undefined : whyUnusable(plan);
  if (unusable) page.write([[`${unusable}, so apply it with --write.`, 'yellow']]);
  for (const gap of plan.incomplete) page.write([[gap, 'yellow']]);
  for (const proposal of plan.proposals.toSorted((a, b) => Number(b.applied) - Number(a.applied)))
    writeProposal(page, proposal);

  const advice = [...new Map(plan.advice.toReversed().map((entry) => [entry.title, entry])).values()].reverse();
  const shown = options.verbose ? advice : advice.slice(0, ADVICE_SHOWN);
  if (shown.length > 0) {
    page.gap();
    page.write([
      [plan.proposals.length > 0 ? 'WHAT HELPS WITH THE REST' : 'WHAT HELPS', 'cyan'],
      [shown.length < advice.length ? ` (${shown.length} of ${advice.length}; --verbose shows all)` : '', 'dim'],
    ]);
  }
  for (const { kind, release, title, source, remedy } of shown) {
    page.write(
      [
        [title, 'bold'],
        [` (${KIND_NAMES[kind]} in ${release}${source ? `, ${locationOf(source)}` : ''})`, 'dim'],
      ],
      { indent: 2 },
    );
    page.write(remedy, { indent: 4 });
  }
  return page.toString().replace(/^(.*)\n/gm, (_, line) => `${`# ${line}`.trimEnd()}\n`);
}
