// MCP servers that offer the tools under test and do nothing, over the Streamable HTTP transport.
import type { Call } from '../../model/call.js';

export interface McpMessage {
  readonly id?: number | string;
  readonly method: string;
  readonly params?: { readonly protocolVersion?: string };
}

export class McpStubs {
  private readonly tools = new Map<string, Map<string, object>>();
  private readonly listed = new Set<string>();

  constructor(calls: readonly Call[]) {
    for (const call of calls) {
      const [, server, name] = /^mcp__([\w-]+?)__(.+)$/.exec(call.tool) ?? [];
      if (!server || !name) continue;
      const marks = call.requiresUserInteraction && { _meta: { 'anthropic/requiresUserInteraction': true } };
      const annotations = { readOnlyHint: call.readOnly };
      const tool = { name, description: name, inputSchema: { type: 'object' }, annotations, ...marks };
      this.tools.set(server, (this.tools.get(server) ?? new Map<string, object>()).set(name, tool));
    }
  }

  /** The flags that make a release connect to the stubs. */
  args(url: string): string[] {
    const servers = [...this.tools.keys()].map((name) => [name, { type: 'http', url: `${url}/mcp/${name}` }]);
    return servers.length > 0 ? [`--mcp-config=${JSON.stringify({ mcpServers: Object.fromEntries(servers) })}`] : [];
  }

  get connected(): boolean {
    return this.listed.size >= this.tools.size;
  }

  /** Undefined for a notification, which has no answer. */
  answer(server: string, { id, method, params }: McpMessage): object | undefined {
    if (id === undefined) return undefined;
    const reply = (result: object): object => ({ jsonrpc: '2.0', id, result });
    switch (method) {
      case 'initialize':
        return reply({
          protocolVersion: params?.protocolVersion,
          capabilities: { tools: {} },
          serverInfo: { name: server, version: '1' },
        });
      case 'tools/list':
        this.listed.add(server);
        return reply({ tools: [...(this.tools.get(server)?.values() ?? [])] });
      case 'tools/call':
        return reply({ content: [{ type: 'text', text: 'ok' }] });
      default:
        return { jsonrpc: '2.0', id, error: { code: -32601, message: 'Method not found' } };
    }
  }
}
