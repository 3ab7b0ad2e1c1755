// What a variable in an MCP server's configuration expands to.
import { factOn, factsOfSubject } from '../../engine/hook-protocol/census.js';
import type { Comparison } from '../comparison.js';
import { stateTimeline, type Track, worksOnlyWhen } from './track.js';

export const mcpExpansionTracks = (comparison: Comparison): Track[] =>
  [...comparison.setup.mcpServers.values()].flatMap(({ entry, placeholders = [] }) =>
    placeholders.flatMap(({ place, name }): Track | [] => {
      const fact = factsOfSubject(`mcp:${place}`, 'sdk')[`\${${name}}`];
      if (fact === undefined) return [];
      return {
        subject: `\${${name}} in its ${place}`,
        timeline: stateTimeline(comparison, (_, behaviour) => ({ label: String(factOn(fact, behaviour)), by: entry })),
        weigh: worksOnlyWhen('its value'),
      };
    }),
  );
