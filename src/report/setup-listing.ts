import { locationOf } from '../compare/sources.js';
import type { SourceRef } from '../model/report.js';
import type { ListedDrop, SetupListing } from '../model/setup-listing.js';
import { RULE_LISTS } from '../setup/rules.js';
import { inertJson } from './inert.js';
import { Page, type TextOptions } from './text/page.js';
import { counted, number } from './wording.js';

const LOST_SHOWN = 5;
const MAX_COLUMN = 56;

type Row = readonly [text: string, source: SourceRef];

function writeRows(page: Page, rows: readonly Row[], indent: number): void {
  const column = rows.reduce((widest, [text]) => Math.max(widest, Math.min(text.length, MAX_COLUMN)), 0);
  for (const [text, source] of rows) page.row(indent, text, [locationOf(source), 'dim'], column);
}

function writeSection(page: Page, title: string, rows: readonly Row[]): void {
  if (rows.length === 0) return;
  page.gap();
  page.write([[`${title} (${number(rows.length)})`, 'bold']]);
  writeRows(page, rows, 2);
}

function writeDrop(page: Page, { source, extent, reason, change, lost }: ListedDrop): void {
  const what = extent === 'file' ? 'the whole file' : source.text;
  page.write(
    [
      [locationOf(source), 'cyan'],
      ' ',
      [what, extent === 'file' ? 'red' : 'yellow'],
      `: ${reason}`,
      [change ? ` (${change})` : '', 'dim'],
    ],
    { indent: 2, hang: 2 },
  );
  const others = lost.filter((entry) => entry !== source);
  const shown = page.options.verbose ? others : others.slice(0, LOST_SHOWN);
  writeRows(
    page,
    shown.map((entry) => [entry.text, entry]),
    4,
  );
  if (shown.length < others.length)
    page.write([[`and ${number(others.length - shown.length)} more; --verbose lists them`, 'dim']], { indent: 4 });
}

function writeHeading(
  page: Page,
  { release, surface, filter, mode, modeSource, files, rules, hooks, refusal }: SetupListing,
): void {
  const loaded = `${counted(rules.length, 'rule')} and ${counted(hooks.length, 'hook')}`;
  const from = filter ? `with "${filter}"` : `from ${counted(files.length, 'source')}`;
  page.write([[`Claude Code ${release} (${surface}): `, 'bold'], `${loaded} ${from}`]);
  if (refusal) page.write([[`It refuses to start: ${locationOf(refusal.source)} is ${refusal.reason}.`, 'red']]);
  else
    page.write([
      `Starts in ${mode} mode`,
      [modeSource ? ` (${modeSource.text} at ${locationOf(modeSource)})` : '', 'dim'],
    ]);
}

export function renderListing(
  listing: SetupListing,
  format: 'text' | 'json' = 'text',
  options: TextOptions = {},
): string {
  if (format === 'json') return `${inertJson(listing)}\n`;
  const { rules, hooks, directories, dropped, files, warnings } = listing;
  const page = new Page(options);
  writeHeading(page, listing);
  for (const warning of warnings) page.write([[warning, 'yellow']]);
  if (dropped.length > 0) {
    page.gap();
    page.write([[`Not loaded (${number(dropped.length)})`, 'bold']]);
    for (const drop of dropped) writeDrop(page, drop);
  }
  for (const list of RULE_LISTS)
    writeSection(
      page,
      list,
      rules.flatMap((rule): Row[] => (rule.list === list ? [[rule.rule, rule]] : [])),
    );
  writeSection(
    page,
    'Hooks',
    hooks.map((hook) => [hook.owner ? `in ${hook.owner}: ${hook.text}` : hook.text, hook]),
  );
  writeSection(
    page,
    'Additional directories',
    directories.map((folder) => [folder.text, folder]),
  );
  page.gap();
  page.write([[`Read: ${files.map(({ file }) => file).join(', ') || 'no settings were found'}.`, 'dim']], { hang: 2 });
  page.write([['Not seen: server-managed settings, device policy, and flags that were not given here.', 'dim']]);
  return page.toString();
}
