// Managed settings that device management delivers: a configuration profile on macOS, the registry on Windows.
import { createRequire } from 'node:module';
import { InputError } from '../support/errors.js';
import type { Files } from '../support/files.js';
import { cached } from '../support/memo.js';
import path from '../support/paths.js';
import { MAX_JSON_CHARACTERS } from './json.js';
import type { ManagedSource } from './managed-sources.js';
import type { SetupOptions } from './types.js';

export interface DevicePolicy {
  readonly managedSource: ManagedSource;
  /** A profile's path, or a registry key. */
  readonly file: string;
  readonly json: string;
}

/** What a system program prints, or undefined when it reports a failure. */
export type Ask = (program: string, ...args: string[]) => string | undefined;

const PROFILES = '/Library/Managed Preferences';
const PROFILE = 'com.anthropic.claudecode.plist';
const POLICY_KEY = 'SOFTWARE\\Policies\\ClaudeCode';
const SETTINGS_VALUE = /^\s+Settings\s+REG_(?:EXPAND_)?SZ *(.*)/ims;
const TIMEOUT_MS = 30_000;

const answerTo = cached((commandLine) => {
  const [program = '', ...args] = commandLine.split('\0');
  // Loaded here, since most runs start no program.
  const { spawnSync }: typeof import('node:child_process') = createRequire(process.execPath)('node:child_process');
  const { error, status, stdout } = spawnSync(program, args, {
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_JSON_CHARACTERS,
    windowsHide: true,
  });
  if (error)
    throw new InputError(`The device's policy cannot be read: ${error.message}. Pass --managed-dir in its place.`);
  return status === 0 ? stdout : undefined;
});

const askSystem: Ask = (...commandLine) => answerTo(commandLine.join('\0'));

/** A profile for the user outranks one for the whole device. */
function profile({ home }: SetupOptions, files: Files, ask: Ask): DevicePolicy[] {
  const file = [`${PROFILES}/${path.basename(home)}/${PROFILE}`, `${PROFILES}/${PROFILE}`].find((each) =>
    files.kind(each),
  );
  if (!file) return [];
  const json = ask('/usr/bin/plutil', '-convert', 'json', '-o', '-', file);
  if (json === undefined) throw new InputError(`${file}: plutil cannot turn it into JSON`);
  return [{ managedSource: 'device', file, json }];
}

function registryValue(hive: string, managedSource: ManagedSource, ask: Ask): DevicePolicy[] {
  const file = `${hive}\\${POLICY_KEY}`;
  // By its whole path: Windows looks for a bare name in the checkout first.
  const reg = `${process.env.SystemRoot ?? 'C:\\Windows'}\\System32\\reg.exe`;
  const json = SETTINGS_VALUE.exec(ask(reg, 'query', file, '/v', 'Settings') ?? '')?.[1];
  return json === undefined ? [] : [{ managedSource, file, json }];
}

export function devicePolicies(options: SetupOptions, files: Files, ask: Ask = askSystem): DevicePolicy[] {
  const { platform, managedSources = [] } = options;
  const inRegistry = (hive: string, source: ManagedSource): DevicePolicy[] =>
    managedSources.includes(source) ? registryValue(hive, source, ask) : [];
  if (platform === 'win32') return [...inRegistry('HKLM', 'device'), ...inRegistry('HKCU', 'user-registry')];
  return platform === 'darwin' && managedSources.includes('device') ? profile(options, files, ask) : [];
}
