import fs from 'node:fs';
import path from 'node:path';

/** One thing in a sandbox's file system, at the path that it has on this machine. */
export type Mount = { readonly path: string } & (
  | { readonly kind: 'read' | 'discard-writes' | 'empty-folder' }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'text'; readonly text: string }
);

export type Access = 'read' | 'discard-writes';

const MAX_LINKS = 40;
const OWN_FOLDERS = /^\/(?:dev|proc)(?:\/|$)/;

export const isInside = (file: string, folder: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

export function realPath(file: string): string | undefined {
  try {
    return fs.existsSync(file) ? fs.realpathSync.native(file) : undefined;
  } catch {
    return undefined;
  }
}

/** What a contained hook sees of this machine. Anything not added is absent. */
export class View {
  /** The git configurations that are shown cleaned. */
  readonly gitConfigs: string[] = [];
  private readonly added = new Map<string, Mount>();

  /** `isUntrusted` says where a stranger may have put a symbolic link. */
  constructor(readonly isUntrusted: (file: string) => boolean) {}

  /** Shows a file or folder, with the links on the way to it. Returns where it really is. */
  show(file: string, access: Access, accept: (real: string) => boolean = () => true): string | undefined {
    const route = this.follow(file);
    if (!route || !accept(route.real)) return undefined;
    const stats = fs.statSync(route.real);
    if (!stats.isDirectory() && !stats.isFile()) return undefined;
    for (const link of route.links) this.add(link);
    if (this.added.get(route.real)?.kind !== 'discard-writes')
      this.add({ kind: stats.isDirectory() ? access : 'read', path: route.real });
    return route.real;
  }

  /** Makes a folder exist, without its contents unless they are already shown. */
  showEmpty(folder: string): void {
    const route = this.follow(folder);
    for (const link of route?.links ?? []) this.add(link);
    const real = route?.real ?? folder;
    if (!this.added.has(real) && !this.shows(real)) this.add({ kind: 'empty-folder', path: real });
  }

  add(mount: Mount): void {
    this.added.set(mount.path, mount);
  }

  /** Whether a hook sees the real contents of this real path. */
  shows(file: string): boolean {
    const kind = this.added.get(file)?.kind;
    if (kind) return kind === 'read' || kind === 'discard-writes';
    return this.showsAround(file);
  }

  showsAround(file: string): boolean {
    const parent = path.dirname(file);
    return parent !== file && this.shows(parent);
  }

  /** Whether something is there on this machine and not in the sandbox. */
  hides(file: string): boolean {
    const real = realPath(file);
    if (!real || this.shows(real)) return false;
    if (this.added.has(real)) return this.showsAround(real);
    // Every sandbox has its own /dev and /proc, and the folders above what it shows.
    return !OWN_FOLDERS.test(file) && ![...this.added.keys()].some((shown) => isInside(shown, real));
  }

  /** Outermost first, without what a folder further out already shows. */
  get mounts(): Mount[] {
    const isRedundant = (mount: Mount): boolean =>
      (mount.kind === 'link' || mount.kind === 'read') && this.showsAround(mount.path);
    return [...this.added.values()]
      .filter((mount) => !isRedundant(mount))
      .sort((a, b) => a.path.length - b.path.length);
  }

  /** Undefined when nothing is there, or when a stranger's link would decide what is shown. */
  private follow(file: string): { real: string; links: Mount[] } | undefined {
    if (!fs.existsSync(file)) return undefined;
    const links: Mount[] = [];
    const rest = file.split('/');
    let real = '/';
    for (let part = rest.shift(); part !== undefined; part = rest.shift()) {
      const next = path.join(real, part);
      if (!fs.lstatSync(next).isSymbolicLink()) {
        real = next;
        continue;
      }
      if (this.isUntrusted(next) || links.length > MAX_LINKS) return undefined;
      const target = fs.readlinkSync(next);
      links.push({ kind: 'link', path: next, target });
      rest.unshift(...target.split('/'));
      if (path.isAbsolute(target)) real = '/';
    }
    return { real, links };
  }
}
