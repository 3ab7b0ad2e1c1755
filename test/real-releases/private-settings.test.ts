import { describe, expect, it } from 'vitest';
import { privateSettings } from '../../src/commands/verify/private-settings.js';
import { parseJson } from '../../src/setup/json.js';

const treatment = { hookText: 'test "$STAGE" = prod; curl -u "$DEPLOY_TOKEN"', disableHooks: false };
const made = (value, more = {}) => JSON.parse(privateSettings(JSON.stringify(value), { ...treatment, ...more }));

describe('the settings that a release is given', () => {
  it('keep only switches and the variables that hooks name, without secrets or routing', () => {
    const env = {
      STAGE: 'prod',
      DEPLOY_TOKEN: 'abc123xyz',
      OTHER: 'hunter2',
      CLAUDE_CODE_USE_BEDROCK: '1',
      CLAUDE_CODE_SHELL: '',
      VERBOSE: 1,
    };
    expect(made({ env })).toEqual({ env: { STAGE: 'prod', VERBOSE: 1 } });
  });

  it('keep the shape of what a release validates', () => {
    const hooks = (authorization) => ({
      Stop: [{ hooks: [{ type: 'http', url: 'http://localhost', headers: { authorization } }] }],
    });
    expect(
      made({
        hooks: hooks('abc'),
        statusLine: { type: 'wrong', command: 'show --key abc' },
        awsAuthRefresh: 'aws sso login',
      }),
    ).toEqual({
      hooks: hooks('withheld'),
      statusLine: { type: 'wrong', command: 'true' },
    });
  });

  it.each(['{"a": 1,}', '{"a": 1} // abc', '{"a": 1', '{"a" 1}', 'abc', '\uFEFF{"a": 1}\r\n', ' '])(
    'keep the syntax error of %j',
    (text) => {
      const result = privateSettings(text, treatment);
      const kind = (json) => parseJson(json, 'user', 'file').error?.reason.replace(/.*(comment|trailing).*|.*/, '$1');
      expect(kind(result)).toBe(kind(text));
      expect(result.startsWith('\uFEFF')).toBe(text.startsWith('\uFEFF'));
      expect(result).not.toContain('abc');
    },
  );

  it('turn hooks off when none may run', () => {
    expect(made({ disableAllHooks: false }, { disableHooks: true })).toEqual({ disableAllHooks: true });
  });
});
