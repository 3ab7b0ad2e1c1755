#!/usr/bin/env bash
# npm run test:package: packs the package, checks the tarball, and uses it as someone who installed it would.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
npm pack --silent --pack-destination "$work" >/dev/null
tarball=$(echo "$work"/*.tgz)

# It warns that Node ignores "imports" in dist/package.json. Node reads the nearest manifest, and the command needs them.
publint run "$tarball"
attw "$tarball" --profile esm-only

example=$PWD/examples/push-policy
cd "$work"
npm install --silent --offline --no-audit --prefix . "$tarball"
grep -q '^commander ' node_modules/cc-upgrade-check/dist/THIRD-PARTY-NOTICES.txt
node_modules/.bin/cc-upgrade-check --project "$example" --home . --managed-dir . \
  --from 2.1.76 --to 2.1.77 --hooks run --fail-on none --format json >report.json
grep -q hook-allow-obeys-rules report.json
node --input-type=module -e "import { check } from 'cc-upgrade-check'"
