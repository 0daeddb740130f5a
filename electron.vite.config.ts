import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

const entries = {
  cli: fromRoot('src-main/cli/main.ts'),
  desktop: existsSync(fromRoot('src-main/api/engine.ts')) ? fromRoot('src-main/desktop/main.ts') : '',
  'optimizer-worker': fromRoot('src-main/optimizer-worker.ts'),
  'study-worker': fromRoot('src-main/study-worker.ts'),
  page: fromRoot('src-main/api/page.ts'),
};

/** The bundles hold other people's code, whose notices must travel with it. */
const license = { fileName: 'third-party-licenses.md' };

export default defineConfig({
  main: {
    build: {
      outDir: fromRoot('out'),
      target: 'node22.12',
      license,
      rolldownOptions: {
        input: Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path))),
        // src-main/paths.ts finds the package from its own chunk, so chunks lie beside the entries.
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  renderer: existsSync(fromRoot('src-renderer/index.html'))
    ? {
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
      }
    : undefined,
});
