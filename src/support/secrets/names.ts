/** Every name that `isSecretName` accepts has one of these. */
export const NAME_HINT = /pass|secret|token|key|cred|auth|pat\b|pw|sig|jwt|code=/i;

const ENDS_AS_SECRET =
  /(?:password|passwd|passphrase|secret|token|apikey|(?:^|_)(?:pass|credentials?|creds|auth|pat)|(?:ssh|store|key|require|db)pass|(?:^|_)pwd?|(?:secret|password|token)_(?:string|value|binary)|^authorization)$/;
const ENDS_AS_KEY =
  /(?:^|_)(?:api|access|secret|private|auth|master|signing|encryption|license|account|role|subscription)_?key(?:_base)?$/;
/** `DB_PASSWORD_PROD` is one. */
const SECRET_WITHIN = /(?:^|_)(?:password|secret|token|api_?key)_/;
/** `TOKEN_FILE` only says where one is. */
const DESCRIBES =
  /_(?:file|path|dir|name|id|arn|url|uri|endpoint|type|header|ttl|limit|length|count|budget|expiry|enabled|stdin)$/;
/** `--no-password`, `--with-token`, and the `pass` of a test. */
const HAS_NO_VALUE = /^(?:_*no|_*with|_*ask)_|^pass$/;
const KEY_VARIABLE = /^(?:[A-Z\d_]+_)?KEY$/;
const HARMLESS_KEY = /(?:public|cache|sort|primary)_key/;
const SECRET_IN_QUERY = /(?:^|_)(?:key|sig|signature|jwt|code|pwd)$/;

/** Whether the value of a variable, flag, header or field of this name is a secret. */
export function isSecretName(name: string, inQuery = false): boolean {
  if (!inQuery && !NAME_HINT.test(name)) return false;
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[.:/-]/g, '_')
    .toLowerCase();
  if (HAS_NO_VALUE.test(words) && name !== 'PASS' && !inQuery) return false;
  if (DESCRIBES.test(words)) return false;
  if (name === name.toUpperCase() && SECRET_WITHIN.test(words)) return true;
  if (ENDS_AS_SECRET.test(words) || ENDS_AS_KEY.test(words)) return true;
  return inQuery ? SECRET_IN_QUERY.test(words) : KEY_VARIABLE.test(name) && !HARMLESS_KEY.test(words);
}

/** A wildcard, a path, a switch or a mask, which is no secret under any name. */
export const HARMLESS_VALUE =
  /^(?::?\*+\)?$|~?\.{0,2}\/(?:[\w.-]+\/)*[a-z_.-]*$|\[masked|\[contents|(?:true|false|null|none|yes|no|[01])?,?$)/i;
