import { locationOf } from '../compare/sources.js';
import type { Catalogue, CatalogueEntry, MarkedChange } from '../model/catalogue.js';
import type { ChangeData, Shape } from '../model/changelog-data.js';
import { inertJson } from './inert.js';
import { Page, type StyledText, type TextOptions } from './text/page.js';
import { counted, listed } from './wording.js';

const MARKS: Readonly<Record<MarkedChange['touches'], StyledText>> = {
  yes: ['*', 'red'],
  maybe: ['?', 'yellow'],
  no: ' ',
};
const SOURCES_SHOWN = 2;
const INDENT = 11;

/** Such as `from 2.1.85 until 2.1.88, and from 2.1.90 on`. */
export const holdsOf = ({ holds }: ChangeData): string =>
  holds.map(({ since, until }) => (until ? `from ${since}, reverted in ${until}` : `from ${since} on`)).join('; ');

export const announcedOf = ({ announced }: ChangeData): string =>
  announced ? `in the changelog of ${announced}` : 'in no changelog entry';

const circumstancesOf = ({ mode, surface, during }: Shape): string =>
  [mode && ` in ${mode} mode`, surface && ` on ${surface}`, during && ` during ${during}`].filter(Boolean).join('');

function writeListed(page: Page, change: MarkedChange): void {
  const { id, release, title, touches, sources, holds, explanation, remedy } = change;
  const { verbose } = page.options;
  const span = holds.length > 1 || holds[0]?.until ? ` (${holdsOf(change)})` : '';
  const heading: StyledText = touches === 'no' ? title : [title, 'bold'];
  page.write([MARKS[touches], ` ${release.padEnd(7)}  `, heading, span, [` [${id}]`, 'dim']], { hang: INDENT });
  const shown = verbose ? sources : sources.slice(0, SOURCES_SHOWN);
  for (const source of shown) page.row(INDENT + 2, source.text, [locationOf(source), 'dim']);
  if (shown.length < sources.length)
    page.write([[`and ${sources.length - shown.length} more`, 'dim']], { indent: INDENT + 2 });
  if (verbose) page.write(`${explanation} ${remedy}`, { indent: INDENT + 2 });
}

function writeNotes(page: Page, { notes }: Catalogue): void {
  const shown = notes.filter(({ couldTouch }) => couldTouch || page.options.verbose);
  if (notes.length === 0) return;
  page.gap();
  page.write([['Announced, but not modelled', 'bold']]);
  for (const { id, release, summary, couldTouch } of shown)
    page.write([MARKS[couldTouch ? 'maybe' : 'no'], ` ${release.padEnd(7)}  ${summary}`, [` [${id}]`, 'dim']], {
      hang: INDENT,
    });
  if (shown.length < notes.length)
    page.write([[`${counted(notes.length - shown.length, 'note')} for other setups; --verbose lists them.`, 'dim']], {
      indent: 2,
    });
}

export function renderCatalogue(
  catalogue: Catalogue,
  format: 'text' | 'json' = 'text',
  options: TextOptions = {},
): string {
  if (format === 'json') return `${inertJson(catalogue)}\n`;
  const { from, to, baseline, changes, warnings } = catalogue;
  const page = new Page(options);
  const count = (wanted: MarkedChange['touches']): number => changes.filter(({ touches }) => touches === wanted).length;
  const maybe = count('maybe') > 0 ? `, and ${count('maybe')} may, depending on a hook (?)` : '';
  const marked = changes.length > 0 ? `; ${counted(count('yes'), 'touches', 'touch')} this setup (*)${maybe}` : '';
  page.write([[`Claude Code ${from} → ${to}: `, 'bold'], counted(changes.length, 'known change'), marked]);
  for (const warning of warnings) page.write([[warning, 'yellow']]);
  page.gap();
  if (baseline)
    page.write([`  ${baseline.release.padEnd(7)}  ${baseline.title}`, [` [${baseline.id}]`, 'dim']], { hang: INDENT });
  for (const change of changes) writeListed(page, change);
  writeNotes(page, catalogue);
  if (changes.length > 0) {
    page.gap();
    page.write([['`cc-upgrade-check changes ID` shows one in full.', 'dim']]);
  }
  return page.toString();
}

function fieldsOf(entry: CatalogueEntry): [string, readonly string[]][] {
  if ('summary' in entry)
    return [
      ['Announced', [`in the changelog of ${entry.release}`]],
      ['Not modelled', [entry.whyNotModelled]],
    ];
  const { recordings, census, links = [] } = entry.evidence;
  const evidence = [
    ...recordings.map((name) => `changelog-data/recordings/${name}.json`),
    ...(census ? ['changelog-data/census'] : []),
    ...links,
  ];
  if (!('holds' in entry))
    return [
      ['Holds', [`on ${entry.release}`]],
      ['What', [entry.explanation]],
      ['Evidence', evidence],
    ];
  const { explanation, remedy, shapes, lists } = entry;
  return [
    ['Holds', [holdsOf(entry)]],
    ['Announced', [announcedOf(entry)]],
    ['What', [explanation]],
    ['Remedy', [remedy]],
    ['Adds', lists.flatMap(({ list, adds }) => (adds ? `to ${list}: ${listed(adds)}` : []))],
    ['Removes', lists.flatMap(({ list, removes }) => (removes ? `from ${list}: ${listed(removes)}` : []))],
    ['Shown by', shapes.map((shape) => shape.call + circumstancesOf(shape))],
    ['Evidence', evidence],
  ];
}

/** One change or note in full. */
export function renderChange(
  entry: CatalogueEntry,
  format: 'text' | 'json' = 'text',
  options: TextOptions = {},
): string {
  if (format === 'json') return `${inertJson({ schemaVersion: 1, ...entry })}\n`;
  const page = new Page(options);
  const fields = fieldsOf(entry);
  const width = Math.max(...fields.map(([name]) => name.length)) + 2;
  page.write([
    ['summary' in entry ? entry.summary : entry.title, 'bold'],
    [` [${entry.id}]`, 'dim'],
  ]);
  page.gap();
  for (const [name, lines] of fields)
    for (const [i, line] of lines.entries())
      page.write([[(i === 0 ? name : '').padEnd(width), 'dim'], line], { hang: width });
  return page.toString();
}
