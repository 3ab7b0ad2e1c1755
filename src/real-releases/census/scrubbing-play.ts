// Which of the user's variables a hook still gets when the release is told to keep credentials from what it starts.
import { SCRUBBED, SCRUBBING } from '../../engine/hook-protocol/events.js';
import { SCENARIO_HOME } from '../scenario/scenario.js';
import type { Facts, Play } from './play.js';
import { START } from './scenes.js';
import { stageScenes } from './staging.js';
import { TESTIMONY, testimonyIn, WITNESS_FILES, witnessGroup } from './witness.js';

const SECRETS = [
  ...['GITHUB_TOKEN', 'GH_TOKEN', 'GITLAB_TOKEN', 'NPM_TOKEN', 'OPENAI_API_KEY', 'GEMINI_API_KEY', 'DATABASE_URL'],
  ...['SLACK_WEBHOOK_URL', 'SLACK_BOT_TOKEN', 'DISCORD_WEBHOOK_URL', 'TELEGRAM_BOT_TOKEN', 'ELEVENLABS_API_KEY'],
  ...['AWS_ACCESS_KEY_ID', 'AWS_SECRET_ACCESS_KEY', 'SSH_AUTH_SOCK', 'GITHUB_OUTPUT', 'GITHUB_ENV'],
];
const VARIABLES = {
  ...Object.fromEntries(SECRETS.map((name) => [name, 'made-up'])),
  CLAUDE_CONFIG_DIR: `${SCENARIO_HOME}/.claude`,
};
const WATCHED = [...Object.keys(VARIABLES), 'ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL'];

export const SCRUBBING_PLAY: Play = {
  name: 'scrubbing',
  surfaces: ['sdk'],
  stage: (surface) =>
    stageScenes(surface, {
      scenes: [START],
      hooks: { UserPromptSubmit: [witnessGroup('UserPromptSubmit')] },
      files: WITNESS_FILES,
      env: { ...VARIABLES, [SCRUBBING]: '1' },
      collect: [TESTIMONY],
    }),
  read(steps): Facts {
    const [testimony] = testimonyIn(steps);
    const kept = WATCHED.filter((name) => testimony?.env[name]);
    return testimony ? { [SCRUBBED]: Object.fromEntries(kept.map((name) => [`env.${name}`, true])) } : {};
  },
};
