import type { Command } from 'commander';

export function addNotice(program: Command): void {
  program
    .command('notice')
    .summary('for a SessionStart hook: say once what an update broke')
    .description("On the first start under a release, prints a hook's JSON that says what broke. It always exits 0.")
    .option('--to <version>', 'the release in use (default: the one that started the hook)')
    .option('--project <dir>', "the project (default: the session's)")
    .option('--home <dir>', 'the home folder (default: $HOME)')
    .option('--managed-dir <dir>', "the folder of managed settings (default: the platform's)")
    .option('--hooks <how>', 'contain, run or assume (default: contain)')
    .action(async ({ project, ...flags }) =>
      (await import('./notice-hook.js')).printNotice({ ...flags, project: [project].flat()[0] }),
    );
}
