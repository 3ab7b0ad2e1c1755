import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Post } from '../script.js';
import type { Emit } from './events.js';
import type { McpMessage, McpStubs } from './mcp-stubs.js';
import { ModelRequest, type RequestBody, sendJson } from './model.js';
import type { DecisionLog, LogExport } from './telemetry.js';

/** Serves all that a release can reach: the model, the telemetry collector and the MCP stubs. Gives its URL. */
export async function serve(
  emit: Emit,
  log: DecisionLog,
  stubs: McpStubs,
  onPost?: (post: Post) => void,
): Promise<string> {
  async function route(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const [path = ''] = (request.url ?? '').split('?');
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const body = await json(request);
    const { headers } = request;
    if (!path.startsWith('/v1/messages')) onPost?.({ path: request.url ?? '', headers, body });
    if (path === '/v1/messages') {
      emit({ kind: 'request', request: new ModelRequest(body as RequestBody, headers, response) });
    } else if (path === '/v1/messages/count_tokens') sendJson(response, { input_tokens: 1 });
    else if (path === '/v1/logs') {
      log.add(body as LogExport);
      sendJson(response, {});
    } else if (path.startsWith('/mcp/')) {
      const answer = stubs.answer(path.slice('/mcp/'.length), body as McpMessage);
      if (answer) sendJson(response, answer);
      else response.writeHead(202).end();
    } else if (path.startsWith('/hook/')) sendJson(response, {});
    else response.writeHead(404).end();
  }
  const server = http.createServer((request, response) => {
    route(request, response).catch(() => response.writeHead(400).end());
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
