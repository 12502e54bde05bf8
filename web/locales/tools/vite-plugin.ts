// Builds each PO file into a JSON file of its own, and tells the game's page where those are.

import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';
import { ENGLISH, LANGUAGES } from '../../src/i18n/languages.ts';
import { catalogueFile, pack, readEntries } from './catalogue.ts';

const TAGS = LANGUAGES.filter((language) => language !== ENGLISH).map(({ tag }) => tag);

function buildCatalogues() {
  return TAGS.map((tag) => {
    try {
      const source = JSON.stringify(pack(readEntries(tag)));
      const hash = createHash('sha256').update(source).digest('hex').slice(0, 8);
      return { tag, source, fileName: `assets/${tag}-${hash}.json` };
    } catch (cause) {
      throw new Error(`${catalogueFile(tag)}: ${(cause as Error).message}`);
    }
  });
}

export function catalogues(): Plugin {
  let built: ReturnType<typeof buildCatalogues> = [];
  return {
    name: 'catalogues',
    buildStart() {
      built = buildCatalogues();
    },
    generateBundle() {
      for (const { fileName, source } of built) this.emitFile({ type: 'asset', fileName, source });
    },
    transformIndexHtml(html) {
      const addresses = built.map(({ tag, fileName }) => `data-${tag}="${fileName}"`).join(' ');
      return html.replace('<!--catalogues-->', () => `<script id="catalogues" ${addresses}></script>`);
    },
    configureServer(server) {
      server.watcher.add(TAGS.map(catalogueFile));
      server.middlewares.use((request, response, next) => {
        const found = built.find(({ fileName }) => request.url === `/${fileName}`);
        if (found) response.setHeader('Content-Type', 'application/json').end(found.source);
        else next();
      });
    },
    handleHotUpdate({ file, server }) {
      if (!file.endsWith('.po')) return;
      built = buildCatalogues();
      server.ws.send({ type: 'full-reload' });
    },
  };
}
