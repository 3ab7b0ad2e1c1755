import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';

export const MAIN = '@anthropic-ai/claude-code';

function tarballOf(files) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'tarball-'));
  fs.mkdirSync(`${folder}/package`);
  for (const [name, text] of Object.entries(files))
    fs.writeFileSync(`${folder}/package/${name}`, text, { mode: 0o755 });
  const bytes = execFileSync('tar', ['-czf', '-', '-C', folder, 'package']);
  fs.rmSync(folder, { recursive: true });
  return bytes;
}

/** An npm registry on loopback. `fault` is how it serves tarballs: 'corrupt', 'cut' or 'stall'. */
export async function startRegistry() {
  const packages = {};
  const tarballs = {};
  const registry = { url: '', token: undefined, fault: undefined, downloads: 0, publish, close };
  const server = http.createServer((request, response) => {
    const name = decodeURIComponent(request.url.slice(1));
    if (registry.token && request.headers.authorization !== `Bearer ${registry.token}`)
      return response.writeHead(401).end('{}');
    if (packages[name])
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(packages[name]));
    const bytes = tarballs[name];
    if (!bytes) return response.writeHead(404).end('{}');
    registry.downloads++;
    if (registry.fault === 'corrupt') return response.end(tarballOf({ 'package.json': '{}', 'cli.js': 'other' }));
    if (!registry.fault) return response.end(bytes);
    response.writeHead(200, { 'content-length': bytes.length });
    response.write(bytes.subarray(0, 20), () => registry.fault === 'cut' && response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  registry.url = `http://127.0.0.1:${server.address().port}/`;

  function publish(name, version, files, { dist, ...fields } = {}) {
    const manifest = { name, version, ...fields };
    const file = `${name}/-/${version}.tgz`;
    tarballs[file] = tarballOf({ 'package.json': JSON.stringify(manifest), ...files });
    const integrity = `sha512-${createHash('sha512').update(tarballs[file]).digest('base64')}`;
    packages[name] ??= { name, versions: {} };
    packages[name]['dist-tags'] = { latest: version };
    packages[name].versions[version] = { ...manifest, dist: { tarball: registry.url + file, integrity, ...dist } };
  }

  function close() {
    server.closeAllConnections();
    server.close();
  }

  return registry;
}

/** An environment in which npm knows only this registry. */
export function npmEnvironment(home, url, lines = '') {
  fs.writeFileSync(`${home}/.npmrc`, `registry=${url}\n${lines}`);
  const inherited = Object.keys(process.env).filter((name) => /^npm_config_|proxy$/i.test(name));
  return {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    HOME: home,
    npm_config_globalconfig: `${home}/no-global-npmrc`,
  };
}
