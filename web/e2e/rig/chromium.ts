// The browser that the tests and benchmarks drive.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** Chromium takes this name to mean loopback but does not trust it, so it is a plain-http origin as on a LAN. */
export const INSECURE_HOST = 'lan.glimwick.test';

/** With no GPU, compositing in software costs far less than emulating one. WebGL still works. */
export const LAUNCH_ARGS = [
  `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
  '--disable-gpu-compositing',
];

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/opt/google/chrome/chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  'C:\\Program Files (x86)\\Google\\Chrome\\Application\\chrome.exe',
];

/** GLIMWICK_CHROMIUM, or a browser on PATH or in its usual place, or else Playwright's own, installed if need be. */
export function findChromium(): string {
  const chosen = process.env.GLIMWICK_CHROMIUM;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`GLIMWICK_CHROMIUM is ${chosen}, and there is no such file.`);
    return chosen;
  }
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...PLACES, chromium.executablePath()].find((path) => existsSync(path)) ?? install();
}

function install(): string {
  try {
    execFileSync('npx', ['playwright', 'install', '--no-shell', 'chromium'], { stdio: 'inherit' });
  } catch (cause) {
    throw new Error(
      'No Chromium or Chrome was found or could be downloaded. Install one, or set GLIMWICK_CHROMIUM.',
      {
        cause,
      },
    );
  }
  return chromium.executablePath();
}
