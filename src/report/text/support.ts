import { locationOf } from '../../compare/sources.js';
import type { Shortfall, Support } from '../../model/support.js';
import { OLDEST } from '../../versions/releases.js';
import { releasesOf, transitionOf } from '../wording.js';
import { Page, type TextOptions } from './page.js';

const NEEDS_SHOWN = 5;

function writeShortfall(page: Page, lead: string, { title, sources, example }: Shortfall): void {
  page.write([[lead, 'bold'], ` ${title}`], { indent: 2, hang: 2 });
  const shown = page.options.verbose ? sources : sources.slice(0, 1);
  const others = sources.length > shown.length ? ` +${sources.length - shown.length}` : '';
  for (const source of shown) page.row(4, source.text, [locationOf(source) + others, 'dim']);
  page.row(4, example.text, [transitionOf(example), 'dim']);
}

function headlineOf({ oldest, to, avoid, caveats }: Support): string {
  const where = oldest === OLDEST ? `On every known release, from ${oldest} on` : `From ${oldest} on`;
  const but = avoid.length > 0 ? ', but for the releases to avoid' : '';
  if (caveats.length === 0) return `${where}, this setup works as on ${to}${but}.`;
  return `On ${to}, ${caveats.join('; ').replace('both releases ignore', 'Claude Code ignores')}. ${where}, what is left works as there${but}.`;
}

export function renderSupport(support: Support, options: TextOptions = {}): string {
  const { promised, needs, avoid, incomplete, warnings } = support;
  const page = new Page(options);
  page.write([[headlineOf(support), 'bold']]);
  if (promised && !promised.holds)
    page.write([[`It does not work so on ${promised.release}, the promised minimum.`, 'red']]);
  else if (promised && incomplete.length + support.caveats.length === 0)
    page.write([[`The promised minimum, ${promised.release}, holds.`, 'green']]);
  if (incomplete.length > 0) page.write([[`The answer is incomplete. ${incomplete.join(' ')}`, 'yellow']]);
  if (needs.length > 0) page.gap();
  const shown = options.verbose ? needs : needs.slice(0, NEEDS_SHOWN);
  for (const need of shown) writeShortfall(page, `Needs ${need.release}:`, need);
  if (shown.length < needs.length)
    page.write([[`and ${needs.length - shown.length} older needs (--verbose)`, 'dim']], { indent: 2 });
  if (avoid.length > 0) page.gap();
  for (const shortfall of avoid) writeShortfall(page, `Avoid ${releasesOf(shortfall)}:`, shortfall);
  for (const warning of warnings) page.write([[warning, 'yellow']]);
  return page.toString();
}
