import { SCENARIO_HOME, SCENARIO_PROJECT } from '../../src/real-releases/scenario/scenario.js';
import { filedAs } from '../../src/setup/locations.js';

const HOME_FOLDER = /^\/(Users|home)\/[^/]+/;

/** A command from a session in `project`, as it would read in a scenario's project and home. */
export function relocated(command: string, project: string): string {
  const home = HOME_FOLDER.exec(project)?.[0];
  const outsideProject = (text: string): string => {
    const refiled = text.replaceAll(filedAs(project), filedAs(SCENARIO_PROJECT));
    return home ? refiled.replaceAll(home, SCENARIO_HOME) : refiled;
  };
  return command.split(project).map(outsideProject).join(SCENARIO_PROJECT);
}
