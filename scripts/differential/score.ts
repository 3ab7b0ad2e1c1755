import type { Label } from '../../src/real-releases/scenario/scenario.js';
import type { Answer } from '../../src/real-releases/shrink.js';

const plain = (label: Label): string => label.replace('-unreported', '');
const moved = (labels: readonly Label[]): boolean => plain(labels[0] as Label) !== plain(labels.at(-1) as Label);

export class Score {
  calls = 0;
  agreed = 0;
  /** Calls that the engine would not predict. They count against it. */
  unknown = 0;
  /** Calls for which a release gave no readable result. They are left out of every other figure. */
  unreadable = 0;
  changes = 0;
  missed = 0;
  falseAlarms = 0;

  /** Takes one call's answers, oldest release first, and gives the first on which the engine is wrong. */
  add(answers: readonly Answer[]): Answer | undefined {
    if (answers.some(({ observed }) => observed === 'unknown')) return void this.unreadable++;
    const wrong = answers.find(({ observed, predicted }) => observed !== predicted);
    const isUnknown = answers.some(({ predicted }) => predicted === 'unknown');
    const really = moved(answers.map(({ observed }) => observed));
    const said = !isUnknown && moved(answers.map(({ predicted }) => predicted));
    this.calls++;
    if (!wrong) this.agreed++;
    if (isUnknown) this.unknown++;
    if (really) this.changes++;
    if (really && !said) this.missed++;
    if (said && !really) this.falseAlarms++;
    return wrong;
  }

  toString(): string {
    const percent = this.calls > 0 ? ((100 * this.agreed) / this.calls).toFixed(1) : '-';
    return [
      `${this.agreed}/${this.calls} calls agree on every release asked (${percent}%); the engine said unknown for ${this.unknown}.`,
      `First to last release: ${this.changes} changes, ${this.missed} missed, ${this.falseAlarms} false alarms.`,
      `${this.unreadable} more calls had no readable result.`,
    ].join('\n');
  }
}
