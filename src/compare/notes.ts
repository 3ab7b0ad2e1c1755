import type { NoteData } from '../model/changelog-data.js';
import type { ReportedNote } from '../model/report.js';
import type { Hook, Setting, Setup } from '../setup/types.js';
import { behaviourOf } from '../versions/behaviour.js';
import { NOTES } from '../versions/data.generated.js';
import { compareReleases } from '../versions/releases.js';
import { type Comparison, modeOnFrom } from './comparison.js';
import type { Range } from './range.js';
import { codeOf } from './tracks/hook-code.js';
import { contextOnFrom, statusLineOf } from './tracks/hook-subjects.js';

const spelledOut = (hook: Hook, setup: Setup): string =>
  `${hook.event} ${hook.matcher ?? ''} ${hook.type} ${codeOf(hook, setup).text}\nscope:${hook.origin.scope}${hook.async ? ' async' : ''}`;

function touches(
  comparison: Comparison,
  { platforms, rule, hook, settings, scopes, value, modes, surfaces }: NoteData['touches'],
): boolean {
  const { setup, range, surface } = comparison;
  const isMeant = (setting: Setting): boolean =>
    (!scopes || scopes.some((scope) => scope === setting.origin.scope)) &&
    (!value || new RegExp(value).test(JSON.stringify(setting.value)));
  const isSet = (key: string): boolean =>
    [range.from, range.to].some((release) =>
      setup.policy(behaviourOf(release), surface).settingInEachScope(key).some(isMeant),
    );
  const programs = (): Hook[] => [...setup.hooks, ...statusLineOf(contextOnFrom(comparison)).map(({ hook }) => hook)];
  return (
    (!platforms || platforms.some((platform) => platform === setup.options.platform)) &&
    (!surfaces || surfaces.includes(surface)) &&
    (!modes || modes.includes(modeOnFrom(comparison))) &&
    (!settings || settings.some(isSet)) &&
    (!rule || setup.rules.some(({ text }) => text.match(rule))) &&
    (!hook || programs().some((each) => spelledOut(each, setup).match(hook)))
  );
}

/** The announced changes in a range that are not modelled, newest first. */
export function notesIn({ from, to, downgrade }: Range): (NoteData & { readonly id: string })[] {
  const [older, newer] = downgrade ? [to, from] : [from, to];
  return Object.entries(NOTES)
    .filter(([, { release }]) => compareReleases(release, older) > 0 && compareReleases(release, newer) <= 0)
    .map(([id, note]) => ({ id, ...note }))
    .sort((a, b) => compareReleases(b.release, a.release));
}

/** Those that could touch this setup. */
export const notesFor = (comparison: Comparison): ReportedNote[] =>
  notesIn(comparison.range)
    .filter((note) => touches(comparison, note.touches))
    .map(({ id, release, summary }) => ({ id, release, summary }));
