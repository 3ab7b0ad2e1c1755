/** A JSON type, the strings allowed, or an object's fields. A field whose name ends in `!` is required. */
export type Shape = 'string' | 'number' | 'boolean' | readonly string[] | { readonly [field: string]: Shape };

/** The first way in which a value departs from a shape, in words. Fields that the shape does not name are ignored. */
export function findProblem(value: unknown, shape: Shape, name = ''): string | undefined {
  if (typeof shape === 'string') return typeof value === shape ? undefined : `${name} must be a ${shape}`;
  if (Array.isArray(shape))
    return shape.includes(value) ? undefined : `${name} must be ${shape.map((text) => `"${text}"`).join(' or ')}`;
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return `${name} must be an object`;
  for (const [key, inner] of Object.entries(shape)) {
    const field = key.replace('!', '');
    const given = (value as Record<string, unknown>)[field];
    if (given === undefined && field !== key) return `${name} has no ${field}`;
    const problem = given !== undefined && findProblem(given, inner, name ? `${name}.${field}` : field);
    if (problem) return problem;
  }
  return undefined;
}
