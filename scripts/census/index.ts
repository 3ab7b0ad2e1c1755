// npm run census: takes the census on real releases, from what changelog-data/census already holds.
import { Command } from 'commander';
import { PLAYS } from '../../src/real-releases/census/take.js';
import { compareReleases, NEWEST, OLDEST, RELEASES } from '../../src/versions/releases.js';
import { jobsOption, releaseList, run } from '../support.js';
import { writeCensus } from './files.js';
import { describeMove, unexplainedMoves } from './moves.js';
import { survey } from './survey.js';

const options = new Command('npm run census --')
  .option('--at <releases>', 'the releases to ask in any case', releaseList, [OLDEST, NEWEST])
  .option('--only <regex>', 'take only the plays so named')
  .option('--afresh', 'forget what is known, as after a change to a play')
  .option('--losses-only', 'do not search for the release that only added something')
  .addOption(jobsOption())
  .parse()
  .opts();

await run(async () => {
  const plays = PLAYS.filter(({ name }) => new RegExp(options.only ?? '').test(name));
  const published = [...new Set<string>([...RELEASES, ...options.at])].sort(compareReleases);
  const census = await survey(plays, { ...options, at: options.at, jobs: options.jobs, published });
  for (const [play, data] of Object.entries(census)) writeCensus(play, data);
  for (const move of unexplainedMoves(census)) console.log(describeMove(move));
});
