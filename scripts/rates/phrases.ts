// The neutral calls that may stand for real ones. No real command is ever published: where `measure` reports a group
// that none of these fares like, write one here in your own words.
import { parse } from 'unbash';
import { CHANGES } from '../../src/versions/data.generated.js';

const OPENINGS = [
  '',
  'cd src && ',
  'cd {project} && ',
  'cd {project}/src && ',
  'cd {project}; ',
  'cd {project}\n',
  'cd /tmp && ',
  '# Check the build\n',
  'echo "=== Build ===" && ',
  'ls && echo "---" && ',
  'ls 2>/dev/null\n',
  'DIR=src; ',
  'APP_MODE=test ',
  'sleep 30 && ',
];

const CORES = [
  '{command}',
  '{command} &',
  '{command} > build.log 2>&1 &\nsleep 2',
  '{command} 2>&1 | tee /tmp/build.log',
  '{command}; echo "exit: $?"',
  '{command} $(git rev-parse HEAD)',
  '{command} "$TARGET"',
  '{command} && git status',
  '{command} && ls *.md',
  "{command} | awk '{print $1}'",
  '{command} | sed -n 1,20p',
  '({command})',
  'CI=true {command}',
  'APP_MODE=test {command} "$PWD"',
  "APP_MODE=test {command} 'total$'",
  'OUT=$({command}) && echo "$OUT"',
  'for i in 1 2 3; do {command}; done',
  'for i in 1 2 3; do echo "run $i"; {command}; done',
  'for name in app lib; do {command} $name; done',
  'TARGET=app && {command} "$TARGET"',
  'ls -la',
  'ls *.md',
  'ls /tmp',
  'ls *.md | xargs wc -l',
  'cat README.md',
  'cat .env',
  'cat "$HOME/notes.txt"',
  'head -20 README.md',
  'sed -n 1,20p README.md',
  'sed -i s/old/new/ notes.txt',
  "awk '{print $1}' notes.txt",
  "awk '$1 > 2 {print $2}' notes.txt",
  'grep -rn TODO src',
  'grep -rn TODO .',
  'grep -n TODO src/*.ts',
  'grep -rn TODO . --include="*.ts"',
  'grep -rn TODO . *.md',
  'grep -n "TODO\\|FIXME" README.md',
  'grep \'"version"\' package.json',
  'grep PORT .env',
  'grep "\'/api/" src/*.ts',
  'grep -n "id=\\"main" index.html | head',
  'rg TODO',
  'rg TODO .',
  'find src -name "*.ts"',
  'find src -name "*.ts" | xargs grep -l TODO',
  'find src -name "*.ts" | xargs wc -l',
  'find src -name "*.ts" -exec grep -l TODO {} \\;',
  'find src -name "*.ts" -exec wc -l {} +',
  'find build -name "*.log" | xargs rm',
  'find src -name "*.ts" | xargs sed -i s/old/new/',
  'git ls-files | xargs {command}',
  'find src* -name index.ts',
  'git status',
  'git diff main -- .',
  'git log @{u}..HEAD',
  'git commit -m "$(cat <<\'EOF\'\nFix login\nEOF\n)"',
  'gh api user -f name="a `b`"',
  'echo $SHELL',
  'echo "Built at $(date)"',
  'printf "%s\\n" done',
  'printf "done\\n" | {command}',
  'NOW=$(date) && echo "Built at $NOW"',
  'FILE=README.md; cat "$FILE"',
  '[ -f README.md ] && cat README.md',
  'for f in README.md notes.txt; do echo "File $f"; head "$f"; done',
  'for f in *.md; do echo "$f: $(wc -l < "$f")"; done',
  'for f in README.md notes.txt; do grep -c TODO "$f"; done',
  'type node',
  'python3 -c "print(1)"',
  'python3 -c "import os; print(os.name)"',
  'python3 -c "\nimport os\n# The platform\nprint(os.name)"',
  'python3 -c "\nimport os\nname = os.name\n# The platform\nprint(name)"',
  'APP_MODE=test python3 -c \'\nprint("$1")\'',
  "python3 - <<'EOF'\nprint(1)\nEOF",
  "python3 - <<'EOF'\nprint({'a': 1})\nEOF",
  'node -e "const a = 1; console.log(a)"',
  'node -e "console.log(\'done\')"',
  "cat > notes.txt <<'EOF'\nDone\nEOF",
  'echo done >> notes.txt',
  'mkdir -p build',
  'mkdir -p .claude/hooks',
  'mv notes.txt docs',
  'cp .env .env.backup',
  'rm .git/index.lock',
  'rm -rf .cache',
];

const ENDINGS = ['', ' 2>&1 | tail -20', ' 2>/dev/null', ' 2>/dev/null | head -20', ' && echo "---" && ls'];

const OTHER_TOOLS = [
  'Grep(src)',
  'Grep(/srv)',
  'Grep(.env)',
  'Glob(src)',
  'Read(/srv/notes.txt)',
  'Edit(.claude/settings.json)',
  'Write(.env)',
  'Write(.pre-commit-config.yaml)',
  'TaskCreate',
  'TeamCreate',
  'Monitor(tail -f build.log)',
];

const isSimple = (call: string): boolean => !/\{(?!command\}|project\}|filedProject\})\w{4,}\}/.test(call);

const parses = (command: string): boolean => !parse(command).errors?.length;

const commands = OPENINGS.flatMap((opening) =>
  CORES.filter((core) => parses(opening + core)).flatMap((core) =>
    ENDINGS.filter((ending) => !ending || !/(EOF|&)$/.test(core)).map((ending) => ({
      call: `Bash(${opening}${core}${ending})`,
      additions: Number(opening !== '') + Number(ending !== ''),
    })),
  ),
).sort((a, b) => a.additions - b.additions);

const ofChanges = Object.values(CHANGES).flatMap(({ shapes }) => shapes.map(({ call }) => call).filter(isSimple));

/** Those that make the best examples come first. */
export const PHRASES: readonly string[] = [
  ...new Set([...OTHER_TOOLS, ...commands.map(({ call }) => call), ...ofChanges]),
];
