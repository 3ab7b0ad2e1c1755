import { z } from 'zod';
import { platformName } from '../../src/real-releases/releases/download.js';
import { cache, readJson, writeJson } from '../support.js';

/** By platform and release: the npm package that was asked, and the checksum of its tarball. */
const PACKAGES_FILE = 'changelog-data/packages.json';

const packageSchema = z.strictObject({ package: z.string(), integrity: z.string().optional() });

export const readPackages = () => readJson(PACKAGES_FILE, z.record(z.string(), z.record(z.string(), packageSchema)));

export async function notePackage(release: string): Promise<void> {
  const [packages, platform] = [readPackages(), platformName()];
  packages[platform] = { ...packages[platform], [release]: await cache.packageOf(release) };
  writeJson(PACKAGES_FILE, packages);
}
