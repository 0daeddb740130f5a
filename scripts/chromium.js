import { join } from 'node:path';
import { findProgram, isExecutable } from '../bin/launcher/processes.js';

const names = ['chromium', 'chromium-browser', 'google-chrome'];
const placesOffThePath = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  join(process.env.ProgramFiles ?? '', 'Google', 'Chrome', 'Application', 'chrome.exe'),
];

/** @returns {string | undefined} The browser that tests drive. */
export function findChromium() {
  return (
    process.env.FOILWRIGHT_CHROMIUM ||
    names.map(findProgram).find(Boolean) ||
    placesOffThePath.find(isExecutable)
  );
}
