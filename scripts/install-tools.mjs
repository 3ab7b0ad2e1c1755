// Installs the build's tools in a fresh clone.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

if (!fs.existsSync('node_modules/tsx'))
  execSync('npm ci --global=false --location=project --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] });
