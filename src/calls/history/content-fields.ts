/** Fields that no rule or built-in check goes by. */
export const CONTENT_FIELDS = new Map<string, readonly string[]>([
  ['Read', ['offset', 'limit']],
  ['Write', ['content']],
  ['Edit', ['old_string', 'new_string', 'replace_all']],
  ['MultiEdit', ['edits']],
  ['NotebookEdit', ['new_source']],
  ['WebFetch', ['prompt']],
  ['Agent', ['prompt', 'description']],
  ['Task', ['prompt', 'description']],
  ['TodoWrite', ['todos']],
  ['ExitPlanMode', ['plan']],
]);
