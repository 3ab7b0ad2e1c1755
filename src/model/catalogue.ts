import type { BaselineData, ChangeData, NoteData } from './changelog-data.js';
import type { SourceRef } from './report.js';

export interface CataloguedChange extends ChangeData {
  readonly id: string;
  /** What it adds to and removes from the built-in lists. */
  readonly lists: readonly {
    readonly list: string;
    readonly adds?: readonly string[];
    readonly removes?: readonly string[];
  }[];
}

export interface CataloguedNote extends NoteData {
  readonly id: string;
}

export interface CataloguedBaseline extends BaselineData {
  readonly id: string;
  readonly release: string;
}

export type CatalogueEntry = CataloguedChange | CataloguedNote | CataloguedBaseline;

export interface MarkedChange extends CataloguedChange {
  /** The first release in the range on which it starts or stops holding. */
  readonly release: string;
  /** `maybe` when that depends on a hook whose answer is unknown. */
  readonly touches: 'yes' | 'maybe' | 'no';
  /** The rules, hooks and settings whose calls it moves. */
  readonly sources: readonly SourceRef[];
}

export interface Catalogue {
  readonly schemaVersion: 1;
  readonly from: string;
  readonly to: string;
  /** Present when the range starts at the oldest release. */
  readonly baseline?: CataloguedBaseline;
  /** Oldest first. */
  readonly changes: readonly MarkedChange[];
  readonly notes: readonly (CataloguedNote & { readonly couldTouch: boolean })[];
  readonly warnings: readonly string[];
}
