// Every pattern starts at a literal or at the edge of a word, and bounds what it can fail on, so matching is linear.
export const MASK = '[masked]';

/** Tokens that say what they are. The prefix stays, as it tells the reader which kind was there. */
const PREFIXES = [
  ...['sk-ant-', 'sk-proj-', 'sk-', 'gsk_', 'sk_live_', 'sk_test_', 'rk_live_', 'rk_test_', 'whsec_'],
  ...['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_', 'glpat-', 'gldt-', 'glrt-', 'glptt-'],
  ...['xoxa-', 'xoxb-', 'xoxc-', 'xoxe-', 'xoxp-', 'xoxs-', 'xapp-', 'pypi-AgE', 'dckr_pat_', 'dop_v1_', 'shpat_'],
  ...['sntrys_', 'sntryu_', 'lin_api_', 'sbp_', 'hvs.', 'ya29.', 'AIza', 'GOCSPX-', 'AGE-SECRET-KEY-', 'SG.'],
  ...['eyJ', 'AKIA', 'ASIA'],
];

/** A shell word that is written out, not taken from a variable. */
const LITERAL = String.raw`(?:'[^'\n]{1,200}'|"[^"$\n][^"\n]{0,200}"|[^\s'"$*\x60;&|<>()[-][^\s'";&|<>)]*)`;
const SAME_COMMAND = String.raw`[^\n;&|]{0,200}?`;

export interface SecretPattern {
  /** Text that every match has, in lower case. Most texts have none, and so compile no pattern. */
  readonly hints: readonly string[];
  /** Its first group is kept, and the rest of the match is the secret. */
  readonly pattern: RegExp;
}

const secret = (hints: readonly string[], source: string, flags = ''): SecretPattern => ({
  hints,
  pattern: new RegExp(source, `g${flags}`),
});

export const SECRET_PATTERNS: readonly SecretPattern[] = [
  secret(['private key'], '(-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)[^]*?(?=-----END |$)'),
  secret(
    PREFIXES.map((prefix) => prefix.toLowerCase()),
    String.raw`(?<![\w-])(${PREFIXES.join('|').replaceAll('.', '\\.')})(?![a-z]{1,15}-[a-z]{1,15}-[a-z-]{1,60}(?![\w-]))[\w-]{16,}(?:\.[\w-]+){0,2}`,
  ),
  secret(['npm_', 'hf_'], String.raw`\b(npm_|hf_)[A-Za-z\d]{30,}`),
  secret(['://'], String.raw`(://[^\s/:@'"]{0,200}:)(?!\$)[^\s/'"]{1,400}(?=@)`),
  secret(['://'], String.raw`(://)[\w-]{20,400}(?=(?::[^\s/@]{0,40})?@)`),
  secret(
    ['slack', 'discord', 'telegram'],
    String.raw`(hooks\.slack\.com/\w{1,20}/|discord(?:app)?\.com/api/webhooks/|api\.telegram\.org/bot)[\w:/-]{16,}`,
  ),
  secret(
    ['authorization'],
    String.raw`(Authorization\\?["']?(?:=|: {0,4})\\?["']?(?:[a-z]{3,10} )?)(?![a-z]{3,10} )[\w+/=.~:-]{4,}`,
    'i',
  ),
  secret(['bearer'], String.raw`(\bBearer )(?=[a-z]{0,40}[\d._-]\w)[\w+/=.~-]{8,}`, 'i'),
  secret(['cookie'], String.raw`(\bCookie: {0,4}|--cookie[ =]['"]?)[\w.-]{1,80}=[^'"\n]+`, 'i'),
  secret(
    ['curl', 'wget'],
    String.raw`(\s(?:-[a-zA-Z]{0,4}u|--(?:proxy-)?user)[ =]?['"]?(?!\d+:\d+\s)[\w.@$-]{0,100}:)[^\s'"$/][^\s'"]*`,
  ),
  secret(['mysql', 'mariadb'], String.raw`(\b(?:mysql|mariadb)[a-z-]{0,10}\b${SAME_COMMAND} -p)${LITERAL}`),
  secret(
    ['"value"'],
    String.raw`("name": ?"[\w-]{0,40}(?:key|token|secret|password|authorization)", ?"value": ?")[^"\n]{1,400}`,
    'i',
  ),
  secret(['sshpass'], String.raw`(\bsshpass -p ?)${LITERAL}`),
  secret([' login', 'mongo'], String.raw`(\b(?:login|mongo[a-z]{0,8})\b${SAME_COMMAND} -p )(?!\d+:\d+)${LITERAL}`),
  secret(['redis-cli'], String.raw`(\bredis-cli\b${SAME_COMMAND} -a )${LITERAL}`),
  secret(['secret set'], String.raw`(\bsecret set\b${SAME_COMMAND} (?:-b|--body) )${LITERAL}`),
  secret([' pass:'], `(-pass(?:in|out)? pass:)${LITERAL}`),
  secret(
    ['sudo -s', '--password-stdin', '--with-token'],
    String.raw`(\b(?:echo|printf) )${LITERAL}(?= ?\| ?(?:sudo -S|${SAME_COMMAND}--(?:password-stdin|with-token)))`,
  ),
  secret(["password '", 'identified by'], String.raw`(\b(?:PASSWORD|IDENTIFIED BY) ')[^'\n]{1,200}(?=')`),
];

/** Every name that `isSecretName` accepts has one of these. */
export const NAME_HINT = /pass|secret|token|key|cred|auth|pat\b|pw|sig|jwt|code=/i;

const ALWAYS = /(?:password|passwd|passphrase|secret|token|apikey|(?:^|_)(?:pass|credentials?|auth|pat)|_pwd|_pw)$/;
const KEY =
  /(?:^|_)(?:api|access|secret|private|auth|master|signing|encryption|license|account|role|subscription)_?key(?:_base)?$/;
/** `DB_PASSWORD_PROD` is one, `TOKEN_FILE` only says where one is. */
const WITHIN = /(?:^|_)(?:password|secret|token|api_?key)_/;
const DESCRIBES =
  /_(?:file|path|dir|name|id|arn|url|uri|endpoint|type|header|ttl|limit|length|count|budget|expiry|enabled|stdin)$/;
const IN_QUERY = /(?:^|_)(?:key|sig|signature|jwt|code|pwd)$/;

/** Whether the value of a variable, flag, header or field of this name is a secret. */
export function isSecretName(name: string, inQuery = false): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
  if (/^(?:_*no|_*with|_*ask)_|^pass$/.test(words) && name !== 'PASS' && !inQuery) return false;
  if (DESCRIBES.test(words)) return false;
  if (name === name.toUpperCase() && WITHIN.test(words)) return true;
  if (ALWAYS.test(words) || KEY.test(words) || words === 'authorization' || words === 'sshpass') return true;
  return inQuery
    ? IN_QUERY.test(words)
    : /^[A-Z\d_]+_KEY$/.test(name) && !/(?:public|cache|sort|primary)_key/.test(words);
}
