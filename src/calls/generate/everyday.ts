import { realPath } from '../../engine/paths/links.js';
import type { Call, GeneratedCall } from '../../model/call.js';
import type { Setup } from '../../setup/types.js';
import path from '../../support/paths.js';
import { behaviourOf } from '../../versions/behaviour.js';
import { NEWEST, OLDEST } from '../../versions/releases.js';
import { makeCall } from '../spelling.js';
import { addedFolders, linksIn, withFile } from './paths.js';
import { EVERYDAY_RATE, estimatedAt, LINK_RATE } from './rates.js';
import type { Seeds } from './seeds.js';
import { COMMON_TOOLS, everydayCalls, mcpTools } from './tools.js';

export const isSet = (key: string, setup: Setup): boolean =>
  [OLDEST, NEWEST].some((release) => setup.policy(behaviourOf(release), 'sdk').setting(key)?.value);

/** What is worth trying under any setup, since a mode or a sandbox setting names no call. */
export function everydaySeeds(setup: Setup, hooks: Seeds): Seeds {
  const { options } = setup;
  // A command that nothing approves prompts in any shape. A hook's own commands stand for all that it sees.
  const mayBeApproved =
    isSet('sandbox.enabled', setup) ||
    setup.rules.some(({ tool, content }) => tool === 'Bash' && content === undefined) ||
    (hooks.witnesses.some(({ tool }) => tool === 'Bash') && !hooks.subjects.some(({ kind }) => kind === 'command'));
  const linkedSettings = setup.documents
    .filter(({ file }) => path.isAbsolute(file) && setup.files.linkTarget(file) !== undefined)
    .map(({ file }) => realPath(file, setup));
  const links = linksIn(options.project, setup);
  const opening = (file: string): Call[] => ['Read', 'Write'].map((tool) => makeCall(tool, file, options));
  const named = [
    ...addedFolders(setup).map(withFile).flatMap(opening),
    ...mcpTools(setup).map((tool) => makeCall(tool, undefined, options)),
  ];
  return {
    witnesses: [
      ...COMMON_TOOLS.flatMap((tool) => everydayCalls(tool, setup).slice(0, 1)).map((call) =>
        estimatedAt(EVERYDAY_RATE, call),
      ),
      ...named.map((call): GeneratedCall => ({ ...call, plain: true })),
    ],
    variants: [
      ...links.flatMap(opening).map((call) => estimatedAt(LINK_RATE, call)),
      ...links.map((file) =>
        makeCall('Bash', `rm "${path.relative(options.project, file).split(path.sep)[0]}"`, options),
      ),
      ...linkedSettings.map((file) => makeCall('Write', file, options)),
    ],
    subjects: [
      { kind: 'command', text: 'npm run build', plainOnly: !mayBeApproved },
      { kind: 'path', text: path.join(options.project, 'src/index.ts') },
    ],
  };
}
