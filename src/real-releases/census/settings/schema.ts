// The keys and values of a settings file, as a release describes them to its model. It is how a new key comes to light.
import type { Play } from '../play.js';

interface JsonSchema {
  readonly type?: string;
  readonly const?: unknown;
  readonly enum?: readonly unknown[];
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
  readonly items?: JsonSchema;
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly propertyNames?: JsonSchema;
  readonly additionalProperties?: JsonSchema | boolean;
}

const SETTINGS_FILE = '/home/dev/project/.claude/settings.json';
const PRINTED_SCHEMA = /^\{\n {2}"\$schema": "https:\/\/json-schema\.org.*?^\}/ms;

/** What may stand at each place, such as `tui: "default"`, `sandbox.enabled: boolean` or `hooks.*.0.matcher: string`. */
function formsOf(schema: JsonSchema, place: readonly string[]): string[] {
  const { type, items, properties = {}, propertyNames, additionalProperties } = schema;
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (alternatives) return alternatives.flatMap((each) => formsOf(each, place));
  const values = ('const' in schema ? [schema.const] : schema.enum)?.map((value) => JSON.stringify(value));
  const members = [
    ...Object.entries(properties),
    ...(propertyNames?.enum ?? []).map((name) => [String(name), { type: 'array' }] as const),
    ['*', additionalProperties] as const,
    ['0', items] as const,
  ];
  return [
    ...(values ?? (type ? [type] : [])).map((form) => `${place.join('.')}: ${form}`),
    ...members.flatMap(([name, member]) => (typeof member === 'object' ? formsOf(member, [...place, name]) : [])),
  ];
}

export const SCHEMA_PLAY: Play = {
  name: 'settings-schema',
  surfaces: ['sdk'],
  stage: () => ({
    scenario: { mode: 'default', settings: { project: { model: 'sonnet' } } },
    // Older releases print the schema when an edit breaks it, and newer ones in a skill.
    steps: [
      {
        say: 'hello',
        model: [
          { tool: 'Read', input: { file_path: SETTINGS_FILE } },
          { tool: 'Edit', input: { file_path: SETTINGS_FILE, old_string: '"sonnet"', new_string: '1' } },
          { tool: 'Skill', input: { skill: 'update-config' } },
        ],
        quit: true,
      },
    ],
  }),
  read(steps) {
    const told = steps.flatMap(({ requests }) => requests.map(({ news }) => news)).join('\n');
    const { properties = {} }: JsonSchema = JSON.parse(PRINTED_SCHEMA.exec(told)?.[0] ?? '{}');
    return Object.fromEntries(
      Object.entries(properties).map(([key, schema]) => [
        `schema:${key}`,
        Object.fromEntries(formsOf(schema, [key]).map((form) => [form, true])),
      ]),
    );
  },
};
