// The releases that `notice` has met in a project: one empty file each, so that starts at the same time need no lock.
import fs from 'node:fs';
import { fingerprint } from '../../support/fingerprint.js';
import path from '../../support/paths.js';

/** A start that took a release on and did not finish in this time was cut short. */
const ABANDONED_MS = 120_000;

function stateHome(home: string): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const given = process.platform === 'win32' ? LOCALAPPDATA : XDG_STATE_HOME;
  return given && path.isAbsolute(given) ? path.resolve(given) : path.resolve(home, '.local/state');
}

export class NoticeState {
  private readonly folder: string;

  constructor(home: string, project: string, audience: string) {
    const name = `${path.basename(project).slice(0, 60)}-${fingerprint(project)}-${audience}`;
    this.folder = path.join(stateHome(home), 'cc-upgrade-check/notice', name);
  }

  has(mark: string): boolean {
    return fs.existsSync(path.join(this.folder, mark));
  }

  /** The releases that were checked. */
  releases(): string[] {
    return fs.readdirSync(this.folder).filter((name) => /^\d+\.\d+\.\d+$/.test(name));
  }

  add(mark: string): void {
    fs.writeFileSync(path.join(this.folder, mark), '');
  }

  /** Gives the work for a mark to one start alone, and adds the mark once it is done. For the others it throws. */
  async once<T>(mark: string, work: () => Promise<T>): Promise<T | undefined> {
    const claim = path.join(this.folder, `${mark}.pending`);
    fs.mkdirSync(this.folder, { recursive: true });
    const claimedAt = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs;
    if (claimedAt && Date.now() - claimedAt > ABANDONED_MS) fs.rmSync(claim);
    fs.writeFileSync(claim, '', { flag: 'wx' });
    try {
      if (this.has(mark)) return undefined;
      const result = await work();
      this.add(mark);
      return result;
    } finally {
      fs.rmSync(claim, { force: true });
    }
  }
}
