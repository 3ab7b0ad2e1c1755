import { domainToUnicode } from 'node:url';
import type { ToolInput } from '../../model/call.js';
import type { RuleList } from '../../model/source.js';
import type { Rule } from '../../setup/types.js';
import { everListed, isListed } from '../../versions/behaviour.js';
import type { Context, Verdict } from '../types.js';
import { matchesWildcard } from '../wildcard.js';
import { scopedRules } from './names.js';

const PREFIX = 'domain:';

const labelsOf = (host: string): string[] => host.toLowerCase().replace(/\.$/, '').split('.');

/** A leading `*.` is any subdomain and a lone `*` any host. Elsewhere `*` stays within one label. */
function matchesDomain(domain: string, host: string): boolean {
  const [wanted, found] = [labelsOf(domain), labelsOf(host)];
  const skipped = found.length - wanted.length;
  if (skipped < 0 || (skipped > 0 && wanted[0] !== '*')) return false;
  return wanted.every((label, i) => matchesWildcard(label, found[skipped + i] ?? ''));
}

function findDomainRule(list: RuleList, host: string, context: Context): Rule | undefined {
  const rules = scopedRules(list, 'WebFetch', context);
  const exact = rules.find(({ content }) => content === PREFIX + host);
  if (exact) return exact;
  const matching = (name: string): Rule | undefined =>
    rules.find(({ content }) => content?.startsWith(PREFIX) && matchesDomain(content.slice(PREFIX.length), name));
  const loose = matching(host);
  if (loose) return context.behaviour.has('domain-rules-take-wildcards') ? loose : undefined;
  const unicode = host.includes('xn--') && matching(domainToUnicode(host));
  return unicode && context.behaviour.has('domain-rules-take-unicode') ? unicode : undefined;
}

function isPreapproved({ hostname, pathname }: URL, { behaviour }: Context): boolean {
  const listed = (entry: string): boolean => isListed(behaviour, 'preapproved-hosts', entry);
  const [, section] = pathname.split('/', 2);
  const page = `${hostname}/${section}`;
  if (listed(hostname) || listed(page)) return true;
  const extendsOne = everListed('preapproved-hosts').some(
    (entry) => entry.includes('/') && page.startsWith(entry) && listed(entry),
  );
  return extendsOne && !behaviour.has('preapproved-paths-end-at-slash');
}

export function judgeWebFetch(input: ToolInput, context: Context): Verdict {
  if (!URL.canParse(String(input.url))) return { outcome: 'unknown', step: 'invalid-input', detail: 'not a URL' };
  const url = new URL(String(input.url));
  const detail = url.hostname;
  for (const list of ['deny', 'ask', 'allow'] as const) {
    const by = findDomainRule(list, url.hostname, context);
    if (!by) continue;
    const overruled =
      list !== 'allow' && isPreapproved(url, context) && !context.behaviour.has('domain-rules-beat-preapproved-hosts');
    if (!overruled) return { outcome: list, step: `${list}-rule`, by, detail };
  }
  if (isPreapproved(url, context)) return { outcome: 'allow', step: 'read-only', detail: `${detail} is pre-approved` };
  return { outcome: 'ask', step: 'no-rule', detail };
}
