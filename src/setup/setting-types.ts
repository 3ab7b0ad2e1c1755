// The settings with a plain type. The list says which releases check each one.
import { type Behaviour, changesListing, everListed, isListed } from '../versions/behaviour.js';
import type { Fault } from './faults.js';
import { anyList, anything, faultsIn, listOf, numberThat, type Schema } from './schema.js';
import { type Node, nodeAt } from './tree.js';

/** Beside these, `a|b` is one of some values, and `objects a b` a list of objects that have those keys. */
const TYPES: Readonly<Record<string, Schema>> = {
  boolean: 'boolean',
  string: 'string',
  number: 'number',
  integer: numberThat('a whole number', (value) => Number.isInteger(value) && value >= 0),
  fraction: numberThat('between 0 and 1', (value) => value >= 0 && value <= 1),
  share: numberThat('above 0 and at most 1', (value) => value > 0 && value <= 1),
  object: {},
  list: anyList,
  strings: listOf('string'),
};

function schemaOf(type: string): Schema {
  const [kind = '', ...required] = type.split(' ');
  if (kind !== 'objects') return TYPES[kind] ?? kind.split('|');
  return listOf(Object.fromEntries(required.map((key) => [`${key}!`, anything])));
}

export const listedTypeFaults = (settings: Node): Fault[] =>
  everListed('setting-types')
    .filter((entry) => settings.children.has(entry.slice(0, entry.search(/[.:]/))))
    .flatMap((entry) => {
      const [key = '', type = ''] = entry.split(': ');
      const node = nodeAt(settings, ...key.split('.'));
      if (!node) return [];
      return faultsIn(node, schemaOf(type)).map((fault): Fault => {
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
