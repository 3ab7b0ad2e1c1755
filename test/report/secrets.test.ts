import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { maskSecrets, publicInput, publicText } from '../../src/support/secrets/mask.js';

const SECRET = 'Zq7'.repeat(12);

describe('maskSecrets', () => {
  test.each([
    'echo ghp_§',
    'echo sk-ant-§',
    'echo npm_§',
    'curl -H "Authorization: Bearer §" https://example.com',
    "curl -H 'authorization: §'",
    'curl -H "X-Api-Key: §" https://example.com',
    'curl -H "PRIVATE-TOKEN:§"',
    'curl -H "X-Auth-Token: §" x',
    'curl -su admin:§ https://example.com',
    'git clone https://me:§@example.com/a.git',
    'git clone https://§@example.com/a.git',
    'psql postgres://app:§@db:5432/app',
    'https://example.com/a?x=1&access_token=§&y=2',
    'https://example.com/a?key=§',
    'https://hooks.slack.com/services/§',
    'PGPASSWORD=§ psql',
    'export AWS_SECRET_ACCESS_KEY="§"; make',
    "STRIPE_KEY='§' npm test",
    'sh -c "URL=x DB_PASS=§ run"',
    'deploy --token § --force',
    'deploy --client-secret=§',
    'mysql -u root -p§ app',
    'sshpass -p § ssh host',
    'docker login -u me -p §',
    'echo § | docker login --password-stdin',
    'aws configure set aws_secret_access_key §',
    'npm config set //example.com/:_authToken §',
    `curl -d '{"user":"me","password":"§"}'`,
    'curl -d "{\\"apiKey\\": \\"§\\"}"',
    'password: §',
    'DB_PASSWORD_PROD=§ make',
    '"-----BEGIN PRIVATE KEY-----§-----END PRIVATE KEY-----"',
    `psql -c "ALTER USER me PASSWORD '§'"`,
    '-----BEGIN RSA PRIVATE KEY-----§-----END RSA PRIVATE KEY-----',
  ])('masks %s', (shape) => {
    expect(maskSecrets(shape.replace('§', SECRET))).toBe(shape.replace('§', '[masked]'));
  });

  test.each([
    'git push origin feature/token-refresh',
    'git commit -m "auth: refresh the token early"',
    'curl -H "Authorization: Bearer $TOKEN" https://example.com:8080/a@b',
    'TOKEN=$(cat token.txt) PWD=/srv MAX_TOKENS=4096 make',
    'API_KEY="${API_KEY}" TOKEN_FILE=a.txt USE_AUTH=true make',
    'docker login --password-stdin -u me',
    'docker run -u 1000:1000 -p 80:80 image',
    'mkdir -p build && git push -u origin main:main',
    'ssh://git@example.com/a.git',
    'sort --key=2 task-list-of-the-coming-week-2',
    'Bash(deploy --token *)',
    'grep -rn "password" src/auth/token.ts',
    'Blocked secret: do not read this file',
    'gh auth status',
    "git commit -F - <<'EOF'\nA message\nEOF",
  ])('keeps %s', (text) => {
    expect(maskSecrets(text)).toBe(text);
  });

  test.each([
    ["cat > a.txt <<'EOF'\none\ntwo\nEOF\nls", "cat > a.txt <<'EOF'\n[contents]\nEOF\nls"],
    ['cat <<-END | sudo tee a\n\tone\n\tEND', 'cat <<-END | sudo tee a\n[contents]\n\tEND'],
    ['cat >a <<A; cat >b <<B\n1\nA\n2\nB', 'cat >a <<A; cat >b <<B\n[contents]\nA\n[contents]\nB'],
    ['cat <<EOF >>a\ncut short', 'cat <<EOF >>a\n[contents]'],
  ])('leaves out what %j writes', (command, shown) => {
    expect(maskSecrets(command)).toBe(shown);
  });

  test('a known token is masked whatever surrounds it', () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), (before, after) => {
        expect(maskSecrets(`${before} ghp_${SECRET} ${after}`)).not.toContain(SECRET);
      }),
      { seed: 1 },
    );
  });

  test.each([
    'a',
    'token=',
    'token="',
    '://a:',
    'curl ',
    'echo a|',
    'eyJ',
    'sk-',
    ' ',
    '>',
    '<<a',
    'mysql ',
    'token=/a',
  ])('finishes on a long run of %j', (piece) => {
    expect(maskSecrets(`${piece.repeat(50_000)}\nend`)).toMatch(/end$/);
  });
});

test('publicInput leaves out contents and masks the rest', () => {
  const input = {
    file_path: '/a',
    content: 'text',
    edits: [{ old_string: '', new_string: 'b', replace_all: true }],
    headers: { Authorization: 'abc' },
    command: 'TOKEN=abc make',
  };
  expect(publicInput({ tool: 'mcp__files__write', input })).toEqual({
    file_path: '/a',
    content: '[contents]',
    edits: [{ old_string: '', new_string: '[contents]', replace_all: true }],
    headers: { Authorization: '[masked]' },
    command: 'TOKEN=[masked] make',
  });
});

test('publicText leaves out the lines of a file that a hook repeats', () => {
  const call = { tool: 'Write', input: { file_path: '/a', content: 'x\n  const plan = "merge";\n' } };
  expect(publicText('/a has const plan = "merge"; and TOKEN=abc', call)).toBe('/a has [contents] and TOKEN=[masked]');
  expect(publicText(JSON.stringify(call.input), call)).not.toContain('merge');
});

test('a long or many-line text that a command echoes into a file is left out', () => {
  expect(maskSecrets(`echo 'one\ntwo' > a.txt && ls`)).toBe('echo [contents] > a.txt && ls');
  expect(maskSecrets(`printf "${'x'.repeat(90)}" | tee a`)).toBe('printf [contents] | tee a');
  for (const kept of [`echo 'x' > .env`, `printf 'x\\n' >> a`, `echo 'one\ntwo' >&2`])
    expect(maskSecrets(kept)).toBe(kept);
});

test('a hook that repeats its input shows no contents and no header', () => {
  const input = { old_string: 'tiny', new_string: 'café au lait', headers: [{ name: 'X-Api-Key', value: 'sesame' }] };
  const call = { tool: 'Edit', input };
  const said = JSON.stringify(input).replace('é', '\\u00e9');
  expect(publicText(said, call) + JSON.stringify(publicInput(call))).not.toMatch(/tiny|lait|sesame/);
});
