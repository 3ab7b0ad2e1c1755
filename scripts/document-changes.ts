// Writes docs/changes.md from changelog-data/.
import fs from 'node:fs';
import { changeEntry } from '../src/commands/changes/catalogue-entry.js';
import type { CataloguedChange } from '../src/model/catalogue.js';
import { announcedOf, holdsOf } from '../src/report/catalogue.js';
import type { ChangeId } from '../src/versions/behaviour.js';
import { BASELINE, CHANGES, NOTES } from '../src/versions/data.generated.js';
import { compareReleases, NEWEST, OLDEST } from '../src/versions/releases.js';

/** Rules and shell syntax in prose stay as written; code spans are kept. */
const text = (prose: string): string =>
  prose.replace(/(`[^`]*`)|[\\*_<>[\]|$~]/g, (found, code) => code?.replaceAll('|', '\\|') ?? `\\${found}`);

const sinceOf = ({ holds }: CataloguedChange): string => holds[0]?.since ?? OLDEST;
const changes = (Object.keys(CHANGES) as ChangeId[])
  .map(changeEntry)
  .sort((a, b) => compareReleases(sinceOf(a), sinceOf(b)));
const notes = Object.values(NOTES).sort((a, b) => compareReleases(a.release, b.release));

const row = (change: CataloguedChange): string =>
  `| ${change.holds.map(({ since, until }) => (until ? `${since} until ${until}` : since)).join(', ')} | ${change.area} | [${text(change.title)}](#${change.id}) | ${change.announced ?? 'no'} |`;

function section(change: CataloguedChange): string {
  const recordings = [
    ...change.evidence.recordings.map((name) => `[${name}](../changelog-data/recordings/${name}.json)`),
    ...(change.evidence.census ? ['[the census](census.md)'] : []),
  ];
  return `### ${change.id}

**${text(change.title)}.** Holds ${holdsOf(change)}. Announced ${announcedOf(change)}.

${text(change.explanation)}

Remedy: ${text(change.remedy)}

Recorded in ${recordings.join(', ')}.
`;
}

fs.mkdirSync('docs', { recursive: true });
fs.writeFileSync(
  'docs/changes.md',
  `# The catalogue of changes

<!-- Written by \`npm run docs:changes\` from changelog-data/. -->

${changes.length} changes between Claude Code ${OLDEST} and ${NEWEST} can move the outcome of a tool call.
${changes.filter(({ announced }) => !announced).length} of them are in no changelog entry. Each is recorded on real releases, on Linux.

\`cc-upgrade-check changes --from A --to B\` lists those in a range and marks the ones that touch your setup.
\`cc-upgrade-check changes ID\` shows one in full.

The baseline is ${OLDEST}. ${text(BASELINE.explanation)}

| Release | Area | Change | Announced |
|---|---|---|---|
${changes.map(row).join('\n')}

## Each change

${changes.map(section).join('\n')}
## Announced, but not modelled

A report shows these only to setups that they could touch.

| Release | Change | Why it is not modelled |
|---|---|---|
${notes.map(({ release, summary, whyNotModelled }) => `| ${release} | ${text(summary)} | ${text(whyNotModelled)} |`).join('\n')}
`,
);
