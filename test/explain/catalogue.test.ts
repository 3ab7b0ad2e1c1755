import { describe, expect, it } from 'vitest';
import { catalogueOf } from '../../src/commands/changes/catalogue.js';
import { findChange } from '../../src/commands/changes/catalogue-entry.js';
import { analyse } from '../../src/compare/analyse.js';
import { gatherCalls } from '../../src/compare/gather-calls.js';
import { renderCatalogue, renderChange } from '../../src/report/catalogue.js';
import { answers, comparing, hook } from './support.js';

const ID = 'hook-allow-obeys-rules';
const APPROVED_AND_DENIED = { permissions: { deny: ['Bash(git push *)'] }, ...hook(answers('allow')) };

const catalogue = (project, options = {}) =>
  comparing(project, { from: '2.1.76', to: '2.1.78', ...options }, async (comparison) =>
    catalogueOf(await analyse(comparison, await gatherCalls(comparison, { history: false }))),
  );

describe('the catalogue', () => {
  it('lists the changes of the range alone, oldest first', async () => {
    const { changes } = await catalogue({});
    expect([...new Set(changes.map(({ release }) => release))]).toEqual(['2.1.77', '2.1.78']);
    expect(changes.filter(({ touches }) => touches !== 'no')).toEqual([]);
  });

  it('marks what touches the setup, with the rule', async () => {
    expect(renderCatalogue(await catalogue(APPROVED_AND_DENIED))).toMatch(
      /^\* 2\.1\.77 .*\s+\[hook-allow-obeys-rules\]\n +deny Bash\(git push \*\) +\.claude\/settings\.json:4/m,
    );
  });

  it('starts with the baseline when the range does', async () => {
    expect(renderCatalogue(await catalogue({}))).toMatch(/^ {2}2\.1\.76 .*\[baseline\]$/m);
    expect((await catalogue({}, { from: '2.1.77' })).baseline).toBeUndefined();
    expect(renderChange(findChange('baseline'))).toContain('changelog-data/recordings/');
  });

  it('is not sure where a hook was not run', async () => {
    const { changes } = await catalogue(APPROVED_AND_DENIED, { assume: true });
    expect(changes.find(({ id }) => id === ID).touches).toBe('maybe');
  });
});

describe('one change', () => {
  it('is shown with its evidence', () => {
    expect(renderChange(findChange(ID))).toContain('changelog-data/recordings/hook-answers-default.json');
  });

  it.each(['hook-alow-obey-rules', 'obeys', 'Hook allow'])('is suggested for %s', (text) => {
    expect(() => findChange(text)).toThrow(ID);
  });

  it.each(['zzzz', 'constructor', ''])('is not made up for "%s"', (text) => {
    expect(() => findChange(text)).toThrow('No change has the id');
  });
});
