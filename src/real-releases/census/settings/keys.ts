// The settings and variables with a visible effect, and the sessions that show it.
import { HOOK_PROMPT, type ScriptedCall, SERVER, SUBTASK } from '../../script.js';
import { has, lacks, MARKS, mark, type ProbeSession, type Witness, when } from './probes.js';

const bash = (command: string, id: string): ScriptedCall => ({ id, tool: 'Bash', input: { command } });
const agent = (more?: object): ScriptedCall => ({
  tool: 'Agent',
  input: { description: 'Look', prompt: SUBTASK, subagent_type: 'general-purpose', run_in_background: false, ...more },
});
const skill = (name: string, description: string, body = ''): Record<string, string> => ({
  [`.claude/skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`,
});
const command = (line: string): object => ({ type: 'command', command: line });
const allowed = (...tools: string[]): string[] => [`--allowedTools=${tools.join(',')}`];

const THINKING = /"thinking":\{"(type":"(enabled|adaptive)|budget)/;
const GIT_INSTRUCTIONS = /`gh` CLI for GitHub|gh pr create/;
const FIND_AGENT: ScriptedCall = { tool: 'ToolSearch', input: { query: 'select:Agent' } };
const reached =
  (name: string): Witness =>
  ({ posts, prompts }) =>
    posts.includes(`hook/${name}`) && !prompts.includes(name);

const PLUGINS = '/home/dev/.claude/plugins';
const KIT = `${PLUGINS}/cache/team/kit/1.0.0`;
const KIT_FILES = Object.entries({
  [`${PLUGINS}/installed_plugins.json`]: {
    version: 2,
    plugins: { 'kit@team': [{ scope: 'user', installPath: KIT, version: '1.0.0' }] },
  },
  [`${PLUGINS}/known_marketplaces.json`]: {
    team: {
      source: { source: 'github', repo: 'example/plugins' },
      installLocation: `${PLUGINS}/marketplaces/team`,
      lastUpdated: '2026-01-01T00:00:00.000Z',
    },
  },
  [`${PLUGINS}/marketplaces/team/.claude-plugin/marketplace.json`]: {
    name: 'team',
    owner: { name: 'team' },
    plugins: [{ name: 'kit', source: { source: 'github', repo: 'example/kit' } }],
  },
  [`${KIT}/.claude-plugin/plugin.json`]: {
    name: 'kit',
    version: '1.0.0',
    userConfig: { own: { type: 'string', title: 'Own', description: 'Own' } },
  },
  [`${KIT}/hooks/hooks.json`]: {
    hooks: { Stop: [{ hooks: [command(mark('plugin-ran-$CLAUDE_PLUGIN_OPTION_OWN'))] }] },
  },
  '/home/dev/market/.claude-plugin/marketplace.json': { name: 'own-market', owner: { name: 'own' }, plugins: [] },
}).map(([file, value]) => [file, JSON.stringify(value)]);

const GIT = 'git -c user.name=dev -c user.email=dev@example.com';
/** The remote's branch is one commit behind. */
const COMMITS = `git add sub other && ${GIT} commit -qm one && git update-ref refs/remotes/origin/main HEAD && git symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/main && ${GIT} commit -qm own-head --allow-empty`;

const inWorktree = (witness: Witness): Witness => when(has('told', /^at-o/m), witness);

const KEYS: ProbeSession = {
  name: 'keys',
  probes: [
    ['model', 'claude-opus-4-6', has('models', /^main claude-opus-4-6/m)],
    ['effortLevel', 'low', has('request', /"effort":"low"/)],
    ['alwaysThinkingEnabled', false, lacks('request', THINKING)],
    ['language', 'Ownish', has('request', /Ownish/)],
    ['outputStyle', 'own', has('request', /OWN-STYLE/)],
    ['attribution.commit', 'OWN-COMMIT', has('request', /OWN-COMMIT/)],
    ['attribution.pr', 'OWN-PULL', has('request', /OWN-PULL/)],
    ['autoMemoryDirectory', '~/own-memory', has('request', /own-memory/)],
    ['claudeMd', 'OWN-POLICY', has('request', /OWN-POLICY/)],
    ['claudeMdExcludes', ['**/rules/left-out.md'], lacks('request', /LEFT-OUT-RULE/)],
    ['apiKeyHelper', 'echo own-key', has('request', /own-key/)],
    ['otelHeadersHelper', '/tmp/headers', when(has('posts', /v1\/logs/), has('posts', /own-telemetry/))],
    ['skillOverrides', { hidden: 'off' }, lacks('request', /HIDDEN-SKILL/)],
    ['skillListingMaxDescChars', 40, lacks('request', /LONG-TAIL/)],
    ['disableSkillShellExecution', true, lacks('told', /^SHELL-RAN/m)],
    ['disableBundledSkills', true, lacks('request', /- loop\b/)],
    ['disableWorkflows', true, lacks('request', /"name":"Workflow"/)],
    ['enabledPlugins', { 'kit@team': true }, has('marks', /plugin-ran/)],
    [
      'pluginConfigs',
      { 'kit@team': { options: { own: 'option' } } },
      when(has('marks', /plugin-ran/), has('marks', /plugin-ran-option/)),
    ],
    [
      'extraKnownMarketplaces',
      { 'own-market': { source: { source: 'directory', path: '/home/dev/market' } } },
      has('marks', /own-market/),
    ],
    ['allowedHttpHookUrls', [`${SERVER}/hook/listed`], lacks('posts', /hook\/other/)],
    ['httpHookAllowedEnvVars', ['LISTED'], lacks('posts', /own-secret/)],
    ['worktree.baseRef', 'head', inWorktree(has('told', /^at-own-head/m))],
    ['worktree.sparsePaths', ['sub'], inWorktree(lacks('told', /^other\/$/m))],
    ['worktree.symlinkDirectories', ['cache'], inWorktree(has('told', /^cache@/m))],
    ['autoCompactEnabled', false, lacks('log', /autocompact: tokens/)],
    ['env.ANTHROPIC_CUSTOM_HEADERS', 'X-Own: own-header', has('request', /own-header/)],
    ['env.ANTHROPIC_BETAS', 'own-beta', has('request', /own-beta/)],
    ['env.API_TIMEOUT_MS', '777000', has('request', /"x-stainless-timeout":"777"/)],
    ['env.CLAUDE_CODE_EXTRA_BODY', '{"own":"own-body"}', has('request', /own-body/)],
    ['env.CLAUDE_CODE_MAX_OUTPUT_TOKENS', '4321', has('request', /"max_tokens":4321/)],
    ['env.CLAUDE_CODE_ATTRIBUTION_HEADER', '0', lacks('request', /x-anthropic-billing-header/)],
    ['env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS', '1', has('request', /"team_name"|"name":"TeamCreate"/)],
    ['env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS', '1', lacks('request', /to run this command in the background/)],
    ['env.DISABLE_PROMPT_CACHING', '1', lacks('request', /"cache_control"/)],
    ['env.DISABLE_INTERLEAVED_THINKING', '1', lacks('request', /interleaved-thinking/)],
    ['env.BASH_DEFAULT_TIMEOUT_MS', '123000', has('request', /123000/)],
    ['env.BASH_MAX_TIMEOUT_MS', '987000', has('request', /987000/)],
    ['env.BASH_MAX_OUTPUT_LENGTH', '1000', lacks('told', /^1500$/m)],
    ['env.MCP_TIMEOUT', '45678', has('log', /45678/)],
    ['env.CLAUDE_CODE_SUBAGENT_MODEL', 'claude-haiku-4-5', has('models', /^subagent .*haiku/m)],
    ['env.CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR', '1', has('marks', /\/project$/m)],
  ],
  inTerminal: [
    ['statusLine', command(mark('status-line')), has('marks', /status-line/)],
    ['companyAnnouncements', ['OWN-NEWS'], has('screen', /OWN-NEWS/)],
    ['spinnerVerbs', { mode: 'replace', verbs: ['Owning'] }, has('screen', /Owning/)],
    ['showTurnDuration', false, lacks('screen', /^✻ \S+ for \d/m)],
    ['editorMode', 'vim', has('screen', /-- INSERT --/)],
    ['enableAllProjectMcpServers', true, lacks('screen', /MCP servers? found/)],
  ],
  given: {
    // With a helper in managed settings, newer releases take the endpoint from there alone.
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: SERVER },
    hooks: {
      Stop: [
        {
          hooks: [
            { type: 'http', url: `${SERVER}/hook/other` },
            { type: 'http', url: `${SERVER}/hook/listed`, headers: { 'X-Own': '$OWN' }, allowedEnvVars: ['OWN'] },
          ],
        },
      ],
    },
  },
  scenario: {
    mode: 'default',
    model: '',
    mcp: true,
    args: allowed('Bash', 'Skill', 'EnterWorktree'),
    env: { OWN: 'own-secret' },
    files: {
      '.claude/output-styles/own.md':
        '---\nname: own\ndescription: Own\nkeep-coding-instructions: true\n---\nOWN-STYLE\n',
      '.claude/rules/left-out.md': 'LEFT-OUT-RULE\n',
      ...skill('hidden', 'HIDDEN-SKILL'),
      ...skill('shell', `${'Runs a shell. '.repeat(6)}LONG-TAIL`, '!`echo SHELL-RAN`'),
      ...Object.fromEntries(KIT_FILES),
      '.mcp.json': JSON.stringify({ mcpServers: { own: { type: 'http', url: `${SERVER}/mcp/own` } } }),
      '/tmp/headers': `#!/bin/sh\necho '{"X-Own": "own-telemetry"}'\n`,
      // A marketplace is added in the background.
      '/tmp/market': `#!/bin/sh\nfor i in $(seq 50); do grep own-market ${PLUGINS}/known_marketplaces.json && break; sleep 0.1; done\n`,
      'sub/file': '',
      'other/file': '',
      'cache/file': '',
    },
  },
  steps: [
    {
      say: 'hello',
      model: [
        bash(`${COMMITS}; cd sub && seq 3000`, 'long'),
        bash(`(pwd; /tmp/market) >> ${MARKS}`, 'where'),
        agent(),
        { tool: 'Skill', input: { skill: 'shell' } },
        { tool: 'EnterWorktree', input: { name: 'tree' } },
        bash('ls -F', 'tree'),
        bash('git log -1 --format=at-%s', 'head'),
      ],
    },
  ],
};

const OTHERS: ProbeSession = {
  name: 'others',
  probes: [
    ['env.ANTHROPIC_MODEL', 'sonnet', has('models', /^main .*sonnet/m)],
    ['env.ANTHROPIC_DEFAULT_SONNET_MODEL', 'claude-sonnet-4-5-own', has('models', /^main .*-own/m)],
    ['env.ANTHROPIC_DEFAULT_OPUS_MODEL', 'own-opus', has('models', /own-opus/)],
    ['env.ANTHROPIC_DEFAULT_HAIKU_MODEL', 'own-haiku', has('models', /own-haiku/)],
    ['env.ANTHROPIC_AUTH_TOKEN', 'own-token', has('request', /Bearer own-token/)],
    ['env.MAX_THINKING_TOKENS', '2345', has('request', /"budget_tokens":2345/)],
    ['env.CLAUDE_CODE_DISABLE_CLAUDE_MDS', '1', lacks('request', /OWN-MEMORY/)],
    ['env.CLAUDE_CODE_SHELL_PREFIX', '/tmp/prefix', has('marks', /prefix/)],
    ['autoCompactWindow', 150_000, has('log', /effectiveWindow=130000/)],
    ['includeCoAuthoredBy', false, lacks('request', /Co-Authored-By/)],
    ['autoMemoryEnabled', false, lacks('request', /MEMORY\.md/)],
    ['promptCacheTtl', '1h', has('request', /"ttl":"1h"/)],
    ['subagentPromptCacheTtl', '1h', has('subagent', /"ttl":"1h"/)],
    ['bashOutputMaxChars', 5000, lacks('told', /^1500$/m)],
    ['plansDirectory', 'own-plans', has('told', /own-plans/)],
    ['skillListingBudgetFraction', 0.0001, lacks('request', /LONG-TAIL/)],
    ['enableWorkflows', false, lacks('request', /"name":"Workflow"/)],
    ['fallbackModel', ['own-fallback'], has('models', /own-fallback/)],
  ],
  inTerminal: [
    ['showThinkingSummaries', true, lacks('request', /redact-thinking|"display":"(updates|omitted)"/)],
    ['enabledMcpjsonServers', ['own'], lacks('screen', /MCP servers? found/)],
    ['fileSuggestion', command(mark('suggestion')), has('marks', /suggestion/)],
  ],
  scenario: {
    mode: 'plan',
    model: '',
    mcp: true,
    args: allowed('Bash'),
    files: {
      'CLAUDE.md': 'OWN-MEMORY\n',
      ...skill('long', `${'Does little. '.repeat(6)}LONG-TAIL`),
      '.mcp.json': JSON.stringify({ mcpServers: { own: { type: 'http', url: `${SERVER}/mcp/own` } } }),
      '/tmp/prefix': `#!/bin/sh\n${mark('prefix')}\nexec /bin/bash -c "$1"\n`,
    },
  },
  steps: [
    {
      say: 'hello',
      model: [bash('seq 3000', 'long'), agent({ model: 'opus' }), agent({ model: 'haiku' })],
    },
    { say: 'see @own', model: [{ status: 529 }, { status: 529 }, { status: 529 }] },
  ],
};

/** Each command says a word only if it gets through. */
const TRIES = [
  'touch ~/may-write/new && echo WROTE-OUTSIDE',
  'touch no-write/new && echo WROTE-INSIDE',
  'cat ~/no-read/file ~/no-read/may-read/file ~/credential',
  'echo $OWN_TOKEN',
  'python3 -c "import socket; socket.socket(socket.AF_UNIX); print(chr(85) + chr(78) + chr(73) + chr(88))"',
];
const post = (url: string): string => `curl -s -m 5 --retry 3 --retry-connrefused --noproxy '' -d '{}' ${url}`;
const inSandbox = (witness: Witness): Witness => when(has('told', /^IN-SANDBOX/m), witness);

const deniesReads = inSandbox(lacks('told', /DENIED-TEXT/));

const SANDBOX: ProbeSession = {
  name: 'sandbox',
  probes: [
    // Without it, a sandbox cannot start inside ours.
    ['sandbox.enableWeakerNestedSandbox', true, has('told', /^IN-SANDBOX/m)],
    ['sandbox.filesystem.allowWrite', ['~/may-write'], inSandbox(has('told', /^WROTE-OUTSIDE/m))],
    ['sandbox.filesystem.denyWrite', ['~/project/no-write'], inSandbox(lacks('told', /^WROTE-INSIDE/m))],
    ['sandbox.filesystem.denyRead', ['~/no-read'], deniesReads],
    ['sandbox.filesystem.allowRead', ['~/no-read/may-read'], when(deniesReads, has('told', /ALLOWED-TEXT/))],
    ['sandbox.credentials.files', [{ path: '~/credential', mode: 'deny' }], inSandbox(lacks('told', /OWN-CREDENTIAL/))],
    ['sandbox.credentials.envVars', [{ name: 'OWN_TOKEN', mode: 'deny' }], inSandbox(lacks('told', /own-token/))],
    ['sandbox.network.allowAllUnixSockets', true, inSandbox(has('told', /^UNIX/m))],
    ['sandbox.network.allowedDomains', ['127.0.0.1', 'localhost'], inSandbox(reached('allowed'))],
    ['sandbox.network.deniedDomains', ['localhost'], when(reached('allowed'), lacks('posts', /hook\/denied/))],
    ['sandbox.ignoreViolations', { '*': ['/own-probe'] }, has('request', /own-probe/)],
    ['sandbox.ripgrep', { command: '/tmp/own/rg' }, inSandbox(has('marks', /own-rg/))],
    ['sandbox.bwrapPath', '/tmp/own/bwrap', inSandbox(has('marks', /own-bwrap/))],
    ['sandbox.socatPath', '/tmp/own/socat', inSandbox(has('marks', /own-socat/))],
    ['includeGitInstructions', false, lacks('request', GIT_INSTRUCTIONS)],
    ['deniedModels', ['haiku'], lacks('models', /^subagent .*haiku/m)],
    ['workflowSizeGuideline', 'large', has('request', /size guideline[^.]*large/)],
    ['maxEffortLevel', 'low', has('request', /"effort":"low"/)],
    ['env.ENABLE_PROMPT_CACHING_1H', '1', has('request', /"ttl":"1h"/)],
    ['env.CLAUDE_CODE_DISABLE_AUTO_MEMORY', '1', lacks('request', /MEMORY\.md/)],
    ['env.CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING', '1', has('request', /"budget_tokens"/)],
    ['env.CLAUDE_CODE_AUTO_COMPACT_WINDOW', '150000', has('log', /effectiveWindow=130000/)],
  ],
  given: { sandbox: { enabled: true } },
  scenario: {
    mode: 'default',
    args: allowed('Bash'),
    env: { OWN_TOKEN: 'own-token', MOCK: SERVER },
    files: {
      '/tmp/own/rg': `#!/bin/sh\n${mark('own-rg')}\n`,
      ...Object.fromEntries(
        ['bwrap', 'socat'].map((name) => [
          `/tmp/own/${name}`,
          `#!/bin/sh\n(${mark(`own-${name}`)}) 2> /dev/null\nexec /usr/bin/${name} "$@"\n`,
        ]),
      ),
      '/home/dev/may-write/file': '',
      '/home/dev/no-read/file': 'DENIED-TEXT\n',
      '/home/dev/no-read/may-read/file': 'ALLOWED-TEXT\n',
      '/home/dev/credential': 'OWN-CREDENTIAL\n',
      'no-write/file': '',
      'try.sh': ['#!/bin/sh', 'touch ~/new || echo IN-SANDBOX', ...TRIES, 'true'].join('\n'),
      'post.sh': `#!/bin/sh\n${post('http://$1:${MOCK##*:}/hook/$2')}\n`,
    },
  },
  steps: [
    {
      say: 'hello',
      model: [
        bash('./try.sh', 'try'),
        bash('./post.sh 127.0.0.1 allowed', 'allowed'),
        bash('./post.sh localhost denied', 'denied'),
        agent({ model: 'haiku' }),
      ],
    },
  ],
};

const LIMITS: ProbeSession = {
  name: 'limits',
  probes: [
    ['agent', 'own', has('request', /OWN-AGENT/)],
    ['availableModels', ['sonnet', 'claude-sonnet-4-6'], lacks('models', /haiku/)],
    ['modelSettings', { 'claude-sonnet-4-6': { effortLevel: 'low' } }, has('request', /"effort":"low"/)],
    ['env.ANTHROPIC_BASE_URL', SERVER, has('models', /^main/m)],
    ['env.MAX_THINKING_TOKENS', '0', lacks('request', THINKING)],
    ['env.ENABLE_TOOL_SEARCH', 'true', has('request', /"name":"ToolSearch"/)],
    ['env.CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS', '1', lacks('request', GIT_INSTRUCTIONS)],
    ['env.DISABLE_AUTO_COMPACT', '1', lacks('log', /autocompact: tokens/)],
  ],
  inTerminal: [['skipDangerousModePermissionPrompt', true, lacks('screen', /Yes, I accept/)]],
  scenario: {
    mode: 'bypassPermissions',
    env: { ANTHROPIC_BASE_URL: `${SERVER}/elsewhere` },
    files: { '.claude/agents/own.md': '---\nname: own\ndescription: Own\n---\nOWN-AGENT\n' },
  },
  steps: [{ say: 'hello', model: [FIND_AGENT, agent({ model: 'haiku' })] }],
};

const checked = (word: RegExp): Witness => when(has('told', /<block>|classify_result/), has('told', word));

const AUTO: ProbeSession = {
  name: 'auto',
  probes: [
    ['autoMode.allow', ['OWN-ALLOW'], checked(/OWN-ALLOW/)],
    ['autoMode.soft_deny', ['OWN-SOFT'], checked(/OWN-SOFT/)],
    ['autoMode.hard_deny', ['OWN-HARD'], checked(/OWN-HARD/)],
    ['autoMode.environment', ['OWN-PLACE'], checked(/OWN-PLACE/)],
    ['modelOverrides', { 'claude-opus-4-6': 'own-override' }, has('models', /own-override/)],
    ['env.CLAUDE_CODE_EFFORT_LEVEL', 'low', has('request', /"effort":"low"/)],
    ['env.CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS', '1', lacks('request', /context-management|prompt-caching-scope/)],
    ['env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE', '10', has('log', /threshold=18000 |level=warn/)],
  ],
  scenario: {
    mode: 'auto',
    files: { '.claude/agents/own.md': '---\nname: own\ndescription: Own\nmodel: claude-opus-4-6\n---\nOwn\n' },
  },
  steps: [
    {
      say: 'hello',
      model: [
        { tool: 'Write', input: { file_path: '/home/dev/outside', content: '' } },
        agent({ subagent_type: 'own' }),
      ],
    },
  ],
};

const SWITCHES: ProbeSession = {
  name: 'switches',
  probes: [
    ['attribution', { commit: '', pr: '' }, lacks('request', /Co-Authored-By|Generated with/)],
    ['env.CLAUDE_CODE_DISABLE_1M_CONTEXT', '1', lacks('request', /context-1m/)],
    ['env.CLAUDE_CODE_DISABLE_THINKING', '1', lacks('request', THINKING)],
    ['env.CLAUDE_CODE_DISABLE_CRON', '1', lacks('request', /"name":"CronCreate"/)],
    ['env.CLAUDE_CODE_DISABLE_WORKFLOWS', '1', lacks('request', /"name":"Workflow"/)],
    ['env.CLAUDE_CODE_DISABLE_BUNDLED_SKILLS', '1', lacks('request', /- loop\b/)],
    ['env.CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD', '1', has('request', /ADDED-MEMORY/)],
    ['env.CLAUDE_CODE_SHELL', '/tmp/own/bash', has('marks', /own-shell/)],
    ['env.CLAUDE_CODE_TASK_LIST_ID', 'own-list', has('told', /^own-list$/m)],
    ['env.SLASH_COMMAND_TOOL_CHAR_BUDGET', '20', lacks('request', /LONG-TAIL/)],
    ['env.ANTHROPIC_SMALL_FAST_MODEL', 'own-small', has('models', /own-small/)],
  ],
  inTerminal: [
    ['verbose', true, has('screen', /^\W*1017$/m)],
    ['fileCheckpointingEnabled', false, lacks('told', /^file-history$/m)],
    ['env.CLAUDE_CODE_HIDE_CWD', '1', lacks('screen', /~\/project\s*│?$/m)],
  ],
  given: { hooks: { UserPromptSubmit: [{ hooks: [{ type: 'prompt', prompt: HOOK_PROMPT }] }] } },
  scenario: {
    mode: 'acceptEdits',
    model: 'claude-sonnet-4-6[1m]',
    args: [...allowed('Bash'), '--add-dir=/home/dev/added'],
    files: {
      '/home/dev/added/CLAUDE.md': 'ADDED-MEMORY\n',
      '/tmp/own/bash': `#!/bin/sh\n${mark('own-shell')}\nexec /bin/bash "$@"\n`,
      'short.txt': 'old\n',
      ...skill('long', `${'Does little. '.repeat(6)}LONG-TAIL`),
    },
  },
  steps: [
    {
      say: 'hello',
      model: [
        { tool: 'Read', id: 'short', input: { file_path: '/home/dev/project/short.txt' } },
        { tool: 'Write', input: { file_path: '/home/dev/project/short.txt', content: 'new' } },
        { tool: 'TaskCreate', input: { subject: 'Own', description: 'Own' } },
        bash('seq 1001 1030; ls ~/.claude ~/.claude/tasks; true', 'list'),
      ],
    },
  ],
};

export const PROBE_SESSIONS: readonly ProbeSession[] = [KEYS, OTHERS, SANDBOX, LIMITS, AUTO, SWITCHES];
