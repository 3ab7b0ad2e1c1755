// What an organisation sets: telemetry, the marketplaces and servers on offer, and limits.
import { SERVER } from '../../script.js';
import { has, lacks, MARKS, type ProbeSession, when } from './probes.js';

const MARKETS = ['open', 'blocked', 'unlisted'];
const market = (name: string): object => ({ source: 'directory', path: `/home/dev/${name}` });
const KNOWN_MARKETS = '/home/dev/.claude/plugins/known_marketplaces.json';
const addsMarkets = has('marks', /open-market/);

/** Its one tool answers after two seconds. */
const SLOW_SERVER = `#!/usr/bin/python3
import json, sys, time
for line in sys.stdin:
    asked = json.loads(line)
    if "id" not in asked: continue
    if asked["method"] == "tools/call": time.sleep(2)
    result = {
        "initialize": {"protocolVersion": "2024-11-05", "capabilities": {"tools": {}}, "serverInfo": {"name": "slow", "version": "1"}},
        "tools/list": {"tools": [{"name": "wait", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": "WAITED"}]},
    }.get(asked["method"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown"}}
    print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], **answer}), flush=True)
`;

export const POLICIES: ProbeSession = {
  name: 'policies',
  probes: [
    [
      'strictKnownMarketplaces',
      [market('open'), market('blocked')],
      when(addsMarkets, lacks('marks', /unlisted-market/)),
    ],
    ['blockedMarketplaces', [market('blocked')], when(addsMarkets, lacks('marks', /blocked-market/))],
    ['customHeadersHelper', `echo '{"X-Own": "own-helped"}'`, has('request', /own-helped/)],
    ['lockedEffortLevel', 'low', has('request', /"effort":"low"/)],
    ['env.MCP_TOOL_TIMEOUT', '1000', when(has('log', /Calling MCP tool: wait/), lacks('told', /WAITED/))],
    ['env.OTEL_METRICS_EXPORTER', 'otlp', has('posts', /v1\/metrics/)],
    ['env.OTEL_EXPORTER_OTLP_HEADERS', 'X-Own=own-header', has('posts', /own-header/)],
    ['env.OTEL_RESOURCE_ATTRIBUTES', 'team=own-team', has('telemetry', /own-team/)],
    ['env.OTEL_LOG_USER_PROMPTS', '1', has('telemetry', /own-prompt/)],
    ['env.OTEL_METRICS_INCLUDE_VERSION', 'true', has('telemetry', /app\.version/)],
  ],
  given: {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: SERVER },
    extraKnownMarketplaces: Object.fromEntries(MARKETS.map((name) => [`${name}-market`, { source: market(name) }])),
  },
  scenario: {
    mode: 'default',
    mcp: true,
    args: ['--allowedTools=Bash,mcp__slow', `--mcp-config={"mcpServers":{"slow":{"command":"/tmp/slow"}}}`],
    env: { OTEL_METRIC_EXPORT_INTERVAL: '500' },
    files: {
      ...Object.fromEntries(
        MARKETS.map((name) => [
          `/home/dev/${name}/.claude-plugin/marketplace.json`,
          JSON.stringify({ name: `${name}-market`, owner: { name }, plugins: [] }),
        ]),
      ),
      '/tmp/slow': SLOW_SERVER,
      // Marketplaces are added in the background, one after another.
      '/tmp/markets': `#!/bin/sh\nfor i in $(seq 50); do grep -q open-market ${KNOWN_MARKETS} && break; sleep 0.1; done\nsleep 2\ncat ${KNOWN_MARKETS} >> ${MARKS}\n`,
    },
  },
  steps: [
    {
      say: 'own-prompt',
      model: [
        { tool: 'Bash', input: { command: '/tmp/markets' } },
        { tool: 'mcp__slow__wait', input: {} },
      ],
    },
  ],
};
