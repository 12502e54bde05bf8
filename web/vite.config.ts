import { existsSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build, defineConfig, type Plugin, type Rolldown } from 'vite';
import { serverCatalogues } from './locales/tools/server-plugin.ts';
import { catalogues } from './locales/tools/vite-plugin.ts';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Where `make dev` runs the Go server, as host:port or a URL. */
const server = process.env.GLIMWICK_DEV_SERVER ?? '127.0.0.1:8080';
const target = server.includes('://') ? server : `http://${server.replace(/^:/, '127.0.0.1:')}`;

/** Go embeds dist, which must never be empty, and a build begins by emptying it. */
const keepDist: Plugin = {
  name: 'keep-dist',
  apply: 'build',
  closeBundle: () => writeFileSync(here('dist/.keep'), ''),
};

const OUTPUT = {
  target: ['es2022', 'safari16'],
  // The content security policy allows no fonts as data URLs.
  assetsInlineLimit: 0,
  modulePreload: { polyfill: false },
};

/** The server's messages that a controller never shows. One that came all the same would be in English. */
const UNHEARD_BY_CONTROLLER = [
  // It uses the socket, and no other part of the API.
  /\/httpd\/(api\/(?!socket)|errors|request)/,
  /\/(maptext|scoresheet|gallery|playtest|tournament)\/|\/moderation\/reports/,
  /\/httpd\/(limits|refusal)\S* (?!.*heat).*\b(maps?|playtests|daily|tournaments?|reserv|recover|results|replays)/,
  /\/httpd\/(limits|refusal)\S* .*\b(admin|audit|bans?|range|organiser|look-ups)\b/,
  // It has no chat, no settings and, apart from Start, none of the host's commands.
  /\/room\/(chat\/|options\/|commands_(cup|names)|cup_show|narrate|audience|ending|receipts)/,
  /\/room\/commands_people\S* (?!.*\byou\b)/,
  /\/text\/field\S* (That message|The title)/,
];

/**
 * The controller's page is a build of its own. It is then one script with only what it uses, and the game's
 * first download is not cut into chunks to be shared with it.
 */
export async function buildController() {
  const built = await build({
    configFile: false,
    logLevel: 'warn',
    root: here('.'),
    base: './',
    plugins: [catalogues(UNHEARD_BY_CONTROLLER)],
    build: { ...OUTPUT, write: false, rolldownOptions: { input: here('controller.html') } },
  });
  return (built as Rolldown.RolldownOutput).output.map((file) => ({
    fileName: file.fileName,
    source: file.type === 'chunk' ? file.code : file.source,
  }));
}

const controllerPage: Plugin = {
  name: 'controller-page',
  async generateBundle(_options, bundle) {
    for (const file of await buildController())
      if (!bundle[file.fileName]) this.emitFile({ type: 'asset', ...file });
  },
  configureServer({ middlewares }) {
    middlewares.use((request, _response, next) => {
      request.url = request.url?.replace(/^\/r\/[^/]+\/controller\b/, '/controller.html');
      next();
    });
  },
};

export default defineConfig({
  root: here('.'),
  // Relative URLs let the server put the page under any base path.
  base: './',
  plugins: [catalogues(), serverCatalogues, controllerPage, keepDist],
  build: {
    ...OUTPUT,
    rolldownOptions: {
      input: [
        here('index.html'),
        here('admin.html'),
        here('src/document/document.css'),
        here('src/document/password-form.ts'),
      ].filter(existsSync),
    },
  },
  server: {
    // The Host header stays as it is, because the server compares it with Origin.
    proxy: { '/ws': { target, ws: true }, '/api': { target }, '/about': { target } },
  },
});
