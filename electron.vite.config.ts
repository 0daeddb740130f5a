import { readdirSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

/** Each worker is an entry under its own name, which is how src-main/paths.ts finds it. */
const workers = Object.fromEntries(
  readdirSync(fromRoot('src-main'))
    .filter((file) => file.endsWith('-worker.ts'))
    .map((file) => [basename(file, '.ts'), fromRoot(`src-main/${file}`)]),
);

/** The bundles hold other people's code, whose notices must travel with it. */
const license = { fileName: 'third-party-licenses.md' };

/** `open` declares its own `__dirname`, and electron-vite adds a second to any chunk that names one. */
const renameOwnDirname: Plugin = {
  name: 'rename-own-dirname',
  transform: {
    filter: { id: /\/node_modules\/open\/index\.js$/ },
    handler: (code) => code.replaceAll('__dirname', 'ownFolder'),
  },
};

export default defineConfig({
  main: {
    plugins: [renameOwnDirname],
    build: {
      outDir: fromRoot('out'),
      target: 'node22.14',
      // Node keeps every loaded script's text in memory, once for each thread.
      minify: true,
      license,
      rolldownOptions: {
        input: {
          cli: fromRoot('src-main/cli/main.ts'),
          desktop: fromRoot('src-main/desktop/main.ts'),
          ...workers,
        },
        // src-main/paths.ts finds the package from its own chunk, so chunks lie beside the entries.
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  renderer: {
    root: fromRoot('src-renderer'),
    plugins: [react()],
    // Plotly's sources use Node's name for the global object.
    define: { global: 'globalThis' },
    build: {
      outDir: fromRoot('out/renderer'),
      // The page also runs in the user's own browser, which may be older than Electron's.
      target: 'es2023',
      minify: true,
      license,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: fromRoot('src-renderer/index.html') },
    },
  },
});
