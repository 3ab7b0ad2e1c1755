import type { Behaviour } from '../../versions/behaviour.js';
import { matchesWildcard } from '../wildcard.js';

const PARTS = /^([^:/]+):\/\/([^/]+)(\/.*)?$/s;
const DEFAULT_PORTS: Readonly<Record<string, string>> = { 'http:': '80', 'https:': '443' };

function matchesByParts(pattern: string, url: URL, denies: boolean, behaviour: Behaviour): boolean {
  const [, scheme, authority, path = '*'] = PARTS.exec(pattern) ?? [];
  if (!scheme || !authority) return pattern === '*';
  const host = url.hostname.replace(/\.$/, '');
  const withPort = `${host}:${url.port || DEFAULT_PORTS[url.protocol]}`;
  const found = url.port || /:[\d*]+$/.test(authority) ? withPort : host;
  const wanted = authority.toLowerCase();
  if (!matchesWildcard(`${scheme.toLowerCase()}:`, url.protocol) || !matchesWildcard(wanted, found)) return false;
  if (scheme.includes('*') && wanted !== authority && !behaviour.has('mcp-url-host-ignores-case')) return false;
  if (matchesWildcard(path, url.pathname + url.search)) return true;
  return denies && matchesWildcard(path, url.pathname) && behaviour.has('denied-mcp-url-ignores-query');
}

/** Whether a `serverUrl` entry covers a server's URL. Older releases compare the two as plain text. */
export function matchesUrl(pattern: string, url: string, denies: boolean, behaviour: Behaviour): boolean {
  return URL.canParse(url) && behaviour.has('mcp-urls-match-by-parts')
    ? matchesByParts(pattern, new URL(url), denies, behaviour)
    : matchesWildcard(pattern, url);
}
