// The two releases of a change that moves a pin.
import { InputError } from '../../support/errors.js';
import { diskFiles } from '../../support/files.js';
import path from '../../support/paths.js';
import { maskSecrets } from '../../support/secrets/mask.js';
import { compareReleases, isNewerThanData, NEWEST } from '../releases.js';
import { type NamedRelease, type NamedReleases, NEWEST_KNOWN } from './named-release.js';
import { firstUsable, releaseOfPin } from './pinned.js';
import { mayHoldPin, type Pin, pinsIn } from './pins.js';
import { runTool } from './programs.js';
import { changedRequest, type Texts } from './unread-pins.js';

const FLOATING_REF = /^(?!v\d+\.\d+\.\d+$|[\da-f]{40}$)/;
const INSTALLS_CLAUDE = /anthropic-ai\/claude-(?:code|agent-sdk)|claude\.ai\/install/;

/** The texts in the answer of `git cat-file --batch`, each after a line that ends in its size. */
function textsIn(batch: Buffer): string[] {
  const texts: string[] = [];
  for (let at = 0; at < batch.length; ) {
    const start = batch.indexOf('\n', at) + 1;
    const size = Number(batch.toString('utf8', at, start).split(' ').at(-1));
    texts.push(Number.isNaN(size) ? '' : batch.toString('utf8', start, start + size));
    at = Number.isNaN(size) ? start : start + size + 1;
  }
  return texts;
}

const readWorkingFile = (project: string, file: string): string | undefined =>
  diskFiles.kind(path.join(project, file)) === 'directory' ? undefined : diskFiles.read(path.join(project, file));

async function textsBeforeAndAfter(ref: string, project: string): Promise<[before: Texts, after: Texts]> {
  const git = async (args: readonly string[], stdin?: string): Promise<Buffer> => {
    // A repository's settings could name a program to run for fsmonitor.
    const result = await runTool('git', ['-c', 'core.fsmonitor=false', ...args], { cwd: project, stdin });
    if (result.succeeded) return result.stdout;
    const advice = 'git knows no such commit. A shallow checkout may lack it: fetch it first';
    throw new InputError(`--base-ref ${ref}: ${result.stderr.trim().split('\n')[0] || advice}.`);
  };
  const filesOf = async (args: readonly string[]): Promise<string[]> =>
    (await git(args))
      .toString()
      .split('\0')
      .filter((file) => mayHoldPin(file) && !file.includes('\n'));
  const commit = (await git(['rev-parse', '--quiet', '--verify', '--end-of-options', `${ref}^{commit}`]))
    .toString()
    .trim();
  const oldFiles = await filesOf(['ls-tree', '-r', '-z', '--name-only', commit]);
  const oldTexts = textsIn(
    await git(['cat-file', '--batch'], oldFiles.map((file) => `${commit}:./${file}\n`).join('')),
  );
  const newFiles = await filesOf(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return [
    new Map(oldFiles.map((file, i) => [file, oldTexts[i] ?? ''])),
    new Map(newFiles.map((file) => [file, readWorkingFile(project, file) ?? ''])),
  ];
}

const pinsOf = (texts: Texts): Pin[] => pinsIn([...texts.keys()], (file) => texts.get(file));

const isAlike = (a: Pin, b: Pin): boolean => a.of === b.of && a.written === b.written;

/** Each of `others` takes one pin away, that of its own file if it can. */
function without(pins: readonly Pin[], others: readonly Pin[]): Pin[] {
  const rest = [...pins];
  const take = (test: (pin: Pin) => boolean): boolean => {
    const at = rest.findIndex(test);
    return at >= 0 && rest.splice(at, 1).length > 0;
  };
  const elsewhere = others.filter((other) => !take((pin) => isAlike(pin, other) && pin.file === other.file));
  for (const other of elsewhere) take((pin) => isAlike(pin, other));
  return rest;
}

/** Oldest first. */
async function releasesOf(pins: readonly Pin[], project: string, suffix: string): Promise<NamedRelease[]> {
  const distinct = pins.filter((pin, i) => pins.findIndex((other) => isAlike(pin, other)) === i);
  const releases = await Promise.all(distinct.map((pin) => releaseOfPin(pin, project, pin.file + suffix)));
  return releases.sort((a, b) => compareReleases(a.release, b.release));
}

function unmoved(ref: string, pins: readonly Pin[], project: string): NamedReleases {
  const pinned = firstUsable(pins, project);
  // Nothing is compared, so a pin that is ahead of the data must not make the answer incomplete.
  const same = pinned && !isNewerThanData(pinned.release) ? pinned : NEWEST_KNOWN;
  const floating = pins.find(({ of, written }) => of === 'action' && FLOATING_REF.test(written));
  const caveat = floating
    ? ` claude-code-action@${floating.written} in ${floating.file} takes new releases without a change here.`
    : '';
  return { from: same, to: same, noPinMoved: `No pin of Claude Code moved since ${ref}.${caveat}` };
}

/** Where several pins moved, the range covers them all. */
export async function releasesSince(ref: string, project: string): Promise<NamedReleases> {
  const [oldTexts, newTexts] = await textsBeforeAndAfter(ref, project);
  const [before, after] = [pinsOf(oldTexts), pinsOf(newTexts)];
  if (before.length + after.length === 0)
    throw new InputError(
      `--base-ref ${ref}: no file pins Claude Code, there or now. Name the releases with --from and --to.`,
    );
  const [gone, come] = [without(before, after), without(after, before)];
  const floatsNow = ({ file }: Pin): boolean =>
    !after.some((pin) => pin.file === file) && INSTALLS_CLAUDE.test(newTexts.get(file) ?? '');
  if (gone.length === 0 || (come.length === 0 && !gone.some(floatsNow))) {
    const changed = changedRequest(oldTexts, newTexts, after);
    if (!changed) return unmoved(ref, after, project);
    throw new InputError(
      `--base-ref ${ref}: ${changed.file} now has \`${maskSecrets(changed.text)}\`, and the releases before and after cannot both be told. Name them with --from and --to.`,
    );
  }
  const withoutStaleTag = (pin: Pin): Pin =>
    gone.some(({ tag }) => tag === pin.tag) ? { ...pin, tag: undefined } : pin;
  const [olds, news] = await Promise.all([
    releasesOf(gone, project, ` at ${ref}`),
    releasesOf(come.map(withoutStaleTag), project, ''),
  ]);
  return {
    from: olds[0] as NamedRelease,
    to: news.at(-1) ?? { release: NEWEST, origin: 'the newest known release, as the pin was removed' },
  };
}
