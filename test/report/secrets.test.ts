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
    'mysql -h db \\\n  -u root \\\n  -p§ app',
    "docker exec db /usr/bin/mysqldump -uroot -p'§' app",
    `ssh host "sh -c 'mysql -p§'"`,
    'for db in a b; do n=$(mysql -p§ "$db"); done',
    "ssh host <<'EOF'\nredis-cli -a § ping\nEOF",
    'Bash(mysql -p§ *)',
    "It's refused: mysql -p§ app",
    'psql postgres://app:§/b@db',
    'psql postgres://app:12/§@x@db',
    'KEY=${KEY:-§} make',
    'run "${DB_PASSWORD:-§}"',
    "DB_PASSWORD='$§' make",
    'TOKEN=$(echo -n § | base64)',
    'P=§; mysql -p"$P"',
    'echo § | gh secret set NAME',
    "printf '%s' '§' | base64 | npx wrangler secret put NAME",
    'echo "§" | vercel env add NAME production',
    'gh secret set NAME <<< §',
    'gh secret set NAME --body "§" --repo a/b',
    'echo § | sudo -S ls',
    'aws secretsmanager create-secret --name a --secret-string §',
    'aws ssm put-parameter --name /a --value §',
    'kubectl create secret generic a --from-literal=b=§',
    'fly secrets set A=§',
    'netlify env:set API_KEY §',
    `mysql -e "create user a identified by '§'"`,
    `psql -c "alter role a with password '§'"`,
    'keytool -list -storepass §',
    'openssl pkcs12 -passout pass:§',
    'sqlcmd -U sa -P §',
    'curl --user="me:§" x',
    'sshpass -p § ssh -p 22 host',
    'htpasswd -b file me §',
    'gh secret set A -b§',
    '{ echo §; } | gh secret set A',
    '(cd a && echo §) | gh secret set A',
    'gcloud secrets create a --data-file=<(echo §)',
    'gh secret set A < <(printf §)',
    'dotnet run "Server=a;Pwd=§;"',
    'dotnet user-secrets set --project app Db §',
    'migrate -database "root:§@tcp(db:3306)/x"',
    'run root:§@db:5432/x',
  ])('masks by its place %j', (shape) => {
    const shown = maskSecrets(shape.replace('§', 'sesame'));
    expect(shown).toBe(shape.replace(/(?:12\/|\$)?§(?:\/b|@x)?/, '[masked]'));
  });

  test.each([
    'mysql -u root -p app',
    'docker pull node:20@sha256:1234 && npm i a@npm:b@1',
    'gh secret set NAME --repo a/b',
    `grep 'TOKEN=' .env | cut -d '=' -f 2`,
    'Bash(mysql -p:*)',
    'gh secret set NAME < key.txt',
    'echo a | grep token',
    'git checkout -b secret',
    'npm install @scope/a http://localhost:3000/@vite/client',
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
    'token $(',
    'token; if a; then ',
    'token "$(',
    'echo a | gh secret set ',
    '${TOKEN:-',
    'aB3-',
    'git 0123456789abcdef0123456789abcdef01234567 ',
  ])('finishes on a long run of %j', (piece) => {
    expect(publicInput({ input: { command: `start ${piece.repeat(20_000)}` } }).command).toMatch(/^start/);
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

describe('words that look random', () => {
  const shown = (command: string, origin = 'history') => publicInput({ input: { command }, origin }).command;
  const HASH = '3f786850e387550fdab836ed7e6dc881de23001b';

  test.each([
    ['./deploy §', 'kQ7vX2mZp9LwR4tY'],
    ['./deploy §', 'q8z3kx0v7w2jm5yb'],
    ['./deploy §', 'wJalrXUtnFEMI/K7MDENG/bPxRfiCYzq8Lm2Vx0T'],
    ["./deploy '§'", 'xK9#mP2$vL5@'],
    ['./deploy §', HASH],
    ['./deploy §', '123e4567-e89b-42d3-a456-426614174000'],
    ['curl https://example.com/hooks/§/run', 'kQ7vX2mZp9LwR4tY'],
    ['A=live_§ make', 'kQ7vX2mZp9LwR4tY'],
  ])('are masked in a real call: %s with %s', (shape, word) => {
    const command = shape.replace('§', () => word);
    expect(shown(command)).toBe(shape.replace('§', '[masked]'));
    expect(shown(command, 'generated')).toBe(command);
  });

  test.each([
    `git show ${HASH} 3f786850e387`,
    `gh api repos/a/b/commits/${HASH}`,
    'git push origin claude/fix-login-011CUq3xKx8aZ',
    'cat /tmp/build/kQ7vX2mZp9LwR4tY/out.log',
    'go test -run TestParseHTTP2Frame_WithPadding ./...',
    'cargo build --target x86_64-unknown-linux-gnu',
    'ls 20260301120000_add_users.sql --since 2026-03-01T10:00:00Z',
  ])('are not found in %s', (command) => {
    expect(shown(command)).toBe(command);
  });
});

test('a secret stays masked where a hook repeats it without what marked it', () => {
  const call = { input: { command: "mysql -p'open sesame' && cat > a <<EOF\nthe first line\nEOF" } };
  expect(publicText('found "open sesame" and the first line', call)).toBe('found "[masked]" and [contents]');
});

test("Oracle's clients take the password after a slash", () => {
  expect(maskSecrets('sqlplus scott/sesame@db @sql/a.sql')).toBe('sqlplus scott/[masked] @sql/a.sql');
});
