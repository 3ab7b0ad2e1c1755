// The settings with a plain type. The list says which releases check each one.
import { type Behaviour, changesListing, everListed, isListed } from '../versions/behaviour.js';
import type { Fault } from './faults.js';
import { anyList, anyObject, boolean, listOf, number, numberThat, object, oneOf, type Shape, string } from './shape.js';
import { nodeAt } from './tree.js';

/** Beside these, `a|b` is one of some values, and `objects a b` a list of objects that have those keys. */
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
};

function shapeOf(type: string): Shape {
  const [kind = '', ...required] = type.split(' ');
  return kind === 'objects' ? listOf(object({}, required)) : (TYPES[kind] ?? oneOf(...kind.split('|')));
}

export const listedTypes: Shape = (settings) =>
  everListed('setting-types')
    .filter((entry) => settings.children.has(entry.slice(0, entry.search(/[.:]/))))
    .flatMap((entry) => {
      const [key = '', type = ''] = entry.split(': ');
      const node = nodeAt(settings, ...key.split('.'));
      if (!node) return [];
      return shapeOf(type)(node).map((fault): Fault => {
        const written = `${key}: ${JSON.stringify(fault.at.value)}`;
        const isTolerated = (behaviour: Behaviour): boolean =>
          fault.at === node && isListed(behaviour, 'tolerated-values', written);
        return {
          ...fault,
          change: changesListing('tolerated-values', written)[0] ?? changesListing('setting-types', entry)[0],
          applies: (behaviour) => isListed(behaviour, 'setting-types', entry) && !isTolerated(behaviour),
        };
      });
    });
