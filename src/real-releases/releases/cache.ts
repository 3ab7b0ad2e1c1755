// A release is prepared in a folder of its own and renamed into place, so that runs side by side never see half of one.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onProcessEnd } from '../../hook-runner/cleanup.js';
import { compareReleases } from '../../versions/releases.js';
import { OracleError } from '../errors.js';
import { download, type Progress, packageToRun, platformName } from './download.js';
import { publishedVersions } from './npm.js';

const WORK_PREFIX = '.work-';
/** A work folder this old was left by a run that was killed. */
const ABANDONED_MS = 2 * 60 * 60 * 1000;
const PROGRAMS = ['claude', 'cli.js'] as const;

export interface Release {
  readonly version: string;
  readonly folder: string;
  readonly program: (typeof PROGRAMS)[number];
}

export function cacheFolder(env: NodeJS.ProcessEnv = process.env): string {
  // The XDG specification has a relative path ignored.
  const base = env.XDG_CACHE_HOME?.startsWith('/') ? env.XDG_CACHE_HOME : path.join(os.homedir(), '.cache');
  return path.join(base, 'cc-upgrade-check', 'releases');
}

const remove = (folder: string): void => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

function releaseIn(folder: string, version: string): Release | undefined {
  const program = PROGRAMS.find((name) => fs.existsSync(path.join(folder, name)));
  return program && { version, folder, program };
}

export class ReleaseCache {
  private readonly fetching = new Map<string, Promise<Release>>();

  constructor(
    private readonly progress: Progress = () => {},
    readonly folder: string = cacheFolder(),
  ) {}

  get(version: string): Promise<Release> {
    const release = this.fetching.get(version) ?? this.fetch(version);
    this.fetching.set(version, release);
    return release;
  }

  /** The releases in the registry that came after this one, oldest first. */
  async newerThan(version: string): Promise<string[]> {
    const versions = await this.inWorkFolder(publishedVersions);
    return versions.filter((each) => /^[\d.]+$/.test(each) && compareReleases(each, version) > 0).sort(compareReleases);
  }

  /** The package that holds a release's program for this machine, and its checksum. */
  async packageOf(version: string): Promise<{ package: string; integrity?: string }> {
    const { name, dist } = await this.inWorkFolder((work) => packageToRun(version, work));
    return { package: name, integrity: dist?.integrity };
  }

  /** Removes every release, and says how many there were. A download that is under way goes on. */
  async clear(): Promise<number> {
    const names = this.entries().filter((name) => !name.startsWith(WORK_PREFIX));
    await this.inWorkFolder(async (work) => {
      for (const name of names) fs.renameSync(path.join(this.folder, name), path.join(work, name));
    });
    return names.length;
  }

  private entries(): string[] {
    return fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
  }

  private async fetch(version: string): Promise<Release> {
    const folder = path.join(this.folder, `${version}-${platformName()}`);
    return (
      releaseIn(folder, version) ??
      this.inWorkFolder(async (work) => {
        const unpacked = releaseIn(await download(version, work, this.progress), version);
        if (!unpacked)
          throw new OracleError(`The package of Claude Code ${version} holds no program that is known here.`);
        try {
          fs.renameSync(unpacked.folder, folder);
        } catch (error) {
          if (!releaseIn(folder, version))
            throw new OracleError(`${folder} is damaged (${(error as NodeJS.ErrnoException).code}). Remove it.`);
        }
        return { ...unpacked, folder };
      })
    );
  }

  private async inWorkFolder<T>(action: (folder: string) => Promise<T>): Promise<T> {
    const work = this.makeWorkFolder();
    const withdraw = onProcessEnd(() => remove(work));
    try {
      return await action(work);
    } finally {
      remove(work);
      withdraw();
    }
  }

  private makeWorkFolder(): string {
    try {
      fs.mkdirSync(this.folder, { recursive: true });
      for (const name of this.entries().filter((name) => name.startsWith(WORK_PREFIX))) {
        const stats = fs.statSync(path.join(this.folder, name), { throwIfNoEntry: false });
        if (stats && Date.now() - stats.mtimeMs > ABANDONED_MS) remove(path.join(this.folder, name));
      }
      return fs.mkdtempSync(path.join(this.folder, WORK_PREFIX));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw new OracleError(
        `The cache ${this.folder} cannot be written (${code}). Set XDG_CACHE_HOME to another folder.`,
      );
    }
  }
}
