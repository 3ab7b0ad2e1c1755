// The settings with a plain type. The list says which releases check each one.
import { changesListing, everListed, isListed } from '../versions/behaviour.js';
import { anyList, anyObject, boolean, listOf, number, numberThat, oneOf, type Shape, string } from './shape.js';
import { nodeAt } from './tree.js';

/** Any other type is the values that are allowed, with `|` between them. */
const TYPES: Readonly<Record<string, Shape>> = {
  boolean,
  string,
  number,
  integer: numberThat('a whole number', (value) => Number.isInteger(value) && value >= 0),
  fraction: numberThat('between 0 and 1', (value) => value >= 0 && value <= 1),
  share: numberThat('above 0 and at most 1', (value) => value > 0 && value <= 1),
  object: anyObject,
  list: anyList,
  strings: listOf(string),
  objects: listOf(anyObject),
};

export const listedTypes: Shape = (settings) =>
  everListed('setting-types').flatMap((entry) => {
    const [key = '', type = ''] = entry.split(': ');
    const node = nodeAt(settings, ...key.split('.'));
    if (!node) return [];
    return (TYPES[type] ?? oneOf(...type.split('|')))(node).map((fault) => ({
      ...fault,
      change: changesListing('setting-types', entry)[0],
      applies: (behaviour) => isListed(behaviour, 'setting-types', entry),
    }));
  });
