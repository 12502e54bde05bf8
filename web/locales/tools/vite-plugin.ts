// Builds each PO file into a JSON file of its own, and tells the game's page where those are.

import { createHash } from 'node:crypto';
import { build, type Plugin, type Rolldown } from 'vite';
import { ENGLISH, LANGUAGES } from '../../src/i18n/languages.ts';
import { catalogueFile, pack, ROOT, readEntries } from './catalogue.ts';

const PLACE = '<!--catalogues-->';
const TAGS = LANGUAGES.filter((language) => language !== ENGLISH).map(({ tag }) => tag);

/** The Go files whose messages the server itself translates, in pages' heads and in documents. No script shows them. */
const SERVER_RENDERED = /^server\/internal\/httpd\/(about\/|(.*[/_])?document\.go$|(api\/)?pages\.go$)/;

/** A message is kept if it is wanted from any of the source files that use it. */
function buildCatalogues(isWanted = (_file: string, _id: string) => true) {
  return TAGS.map((tag) => {
    try {
      const entries = readEntries(tag).filter(({ files, id }) =>
        files.some((file) => !SERVER_RENDERED.test(file) && isWanted(file, id)),
      );
      const source = JSON.stringify(pack(entries));
      const hash = createHash('sha256').update(source).digest('hex').slice(0, 8);
      return { tag, source, fileName: `assets/${tag}-${hash}.json` };
    } catch (cause) {
      throw new Error(`${catalogueFile(tag)}: ${(cause as Error).message}`);
    }
  });
}

async function preloadScript(): Promise<string> {
  const lib = { entry: `${ROOT}web/src/i18n/preload.ts`, formats: ['iife' as const], name: 'preload' };
  const built = await build({
    configFile: false,
    logLevel: 'warn',
    build: { lib, write: false, target: 'safari16' },
  });
  return (built as [Rolldown.RolldownOutput])[0].output[0].code.trim();
}

/**
 * `unheard` is for a small page with a build of its own. It gets its own messages, and the server's but for those
 * that match, each written as "FILE: ENGLISH".
 */
export function catalogues(unheard?: readonly RegExp[]): Plugin {
  let built: ReturnType<typeof buildCatalogues> = [];
  return {
    name: 'catalogues',
    buildStart() {
      if (!unheard) built = buildCatalogues();
    },
    generateBundle(_options, bundle) {
      if (unheard) {
        const code = Object.values(bundle)
          .map((file) => (file.type === 'chunk' ? file.code : ''))
          .join('');
        // By the code that is shipped, which lacks the unused parts of its modules. The minifier quotes with backticks.
        const isUsed = (id: string) => code.includes(`\`${id}\``);
        built = buildCatalogues((file, id) =>
          file.startsWith('web/') ? isUsed(id) : !unheard.some((kind) => kind.test(`${file}: ${id}`)),
        );
      }
      for (const { fileName, source } of built) this.emitFile({ type: 'asset', fileName, source });
    },
    async transformIndexHtml(html) {
      if (!html.includes(PLACE)) return html;
      const script = await preloadScript();
      const addresses = built.map(({ tag, fileName }) => `data-${tag}="${fileName}"`).join(' ');
      return html.replace(PLACE, () => `<script id="catalogues" ${addresses}>${script}</script>`);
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
