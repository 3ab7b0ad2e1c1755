// What the explanations of a call and of a hook or setting have in common.
import { locationOf } from '../compare/sources.js';
import type { Diagnosis, ExplainedCall, ExplainedChange, ExplainedTrack } from '../model/explanation.js';
import { compareReleases } from '../versions/releases.js';
import type { Page } from './text/page.js';

const RELEASE_WIDTH = 9;

export const moveOf = (from: string, to: string): string => (compareReleases(from, to) > 0 ? 'downgrade' : 'upgrade');

export function heading(page: Page, title: string): void {
  page.gap();
  page.write([[title, 'bold']]);
}

export const note = (page: Page, indent: number, name: string, text: string): void =>
  page.write([[name, 'dim'], ` ${text}`], { indent, hang: name.length + 1 });

function writeChange(page: Page, change: ExplainedChange, isLasting: boolean): void {
  const indent = RELEASE_WIDTH + 2;
  const { title, cause, revertedIn, explanation, remedy } = change;
  page.write([title, revertedIn ? [` (reverted in ${revertedIn})`, 'yellow'] : '', [` [${cause}]`, 'dim']], { indent });
  if (!isLasting && !page.options.verbose) return;
  note(page, indent, 'Why:', explanation);
  note(page, indent, 'Fix:', remedy);
}

/** With `advises`, each change that lasts comes with its explanation and remedy. */
export function writeTimeline(
  page: Page,
  title: string,
  steps: ExplainedTrack['timeline'],
  changes: readonly ExplainedChange[],
  advises: boolean,
): void {
  heading(page, title);
  const undoings = new Set(changes.map(({ revertedIn }) => revertedIn));
  const releases = new Set([...steps.map(({ since }) => since), ...changes.map(({ release }) => release)]);
  for (const release of [...releases].sort(compareReleases)) {
    const states = steps.filter(({ since }) => since === release).map(({ state }) => state);
    const own = changes.filter((change) => change.release === release);
    const unmoved = own.some(({ takesOver }) => takesOver)
      ? 'the same, for another reason'
      : "for some of a hook's answers";
    page.write([release.padEnd(RELEASE_WIDTH), states.length > 0 ? [states.join(' → '), 'bold'] : [unmoved, 'dim']], {
      indent: 2,
      hang: RELEASE_WIDTH,
    });
    for (const change of own)
      writeChange(page, change, advises && !change.revertedIn && (!!change.takesOver || !undoings.has(release)));
  }
}

export function writeDiagnoses(page: Page, diagnoses: readonly Diagnosis[], verdict: ExplainedCall['verdict']): void {
  if (diagnoses.length > 0) heading(page, verdict === 'same' ? 'Cause' : 'Also, on both releases');
  for (const { source, cause, fix } of diagnoses) {
    if (source) page.row(2, source.text, [locationOf(source), 'dim']);
    page.write(cause, { indent: source ? 4 : 2 });
    note(page, source ? 4 : 2, 'Fix:', fix);
  }
}
