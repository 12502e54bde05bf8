// Starts Firefox or WebKitGTK under WebDriver. Each browser has a new profile, and a virtual display of its own,
// so that no window takes the keyboard's focus from another.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Builder, type WebDriver } from 'selenium-webdriver';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { DriverService } from 'selenium-webdriver/remote/index.js';

const LOOPBACK = '127.0.0.1';

/** The proxy refuses whatever is not for the game. These keep Firefox from asking, and from going round it. */
const FIREFOX_PREFERENCES = {
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.testing_localhost_is_secure_when_hijacked': true,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.dns.disabled': true,
  'network.trr.mode': 5, // no DNS over HTTPS
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'app.normandy.enabled': false,
  'browser.region.network.url': '',
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  // With no GPU, Firefox would refuse WebGL.
  'webgl.force-enabled': true,
  'gfx.webrender.software': true,
};

const ENGINES = {
  firefox: () => ({
    driver: find(['geckodriver'], 'geckodriver, which conda-forge has and Debian 12 does not'),
    // Its other port is for WebDriver BiDi, and is fixed unless this is given.
    args: ['--websocket-port=0'],
    // Without this, a released Firefox ignores `services.settings.server`.
    env: { MOZ_DISABLE_NONLOCAL_CONNECTIONS: '1' },
    capabilities: {
      browserName: 'firefox',
      'moz:firefoxOptions': {
        binary: find(['firefox-esr', 'firefox'], "Debian's firefox-esr"),
        prefs: FIREFOX_PREFERENCES,
      },
    },
  }),
  webkit: () => ({
    driver: find(['WebKitWebDriver'], "Debian's webkit2gtk-driver"),
    args: [],
    // With no GPU, drawing on the processor costs far less than emulating one. WebGL still works.
    env: { WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1' },
    capabilities: { browserName: 'MiniBrowser' },
  }),
};

export type Engine = keyof typeof ENGINES;

export interface Browser {
  driver: WebDriver;
  close(): Promise<void>;
}

/** `proxy` is the host and port that all of the browser's requests go through. */
export async function launch(engine: Engine, proxy: string): Promise<Browser> {
  const { driver: program, args, env, capabilities } = ENGINES[engine]();
  const display = await openDisplay();
  const home = mkdtempSync(join(tmpdir(), `glimwick-${engine}-`));
  // Both browsers take this as a wish for reduced motion, and a still backdrop costs nothing.
  mkdirSync(join(home, '.config/gtk-3.0'), { recursive: true });
  writeFileSync(join(home, '.config/gtk-3.0/settings.ini'), '[Settings]\ngtk-enable-animations=false\n');
  const port = await findFreePort(LOOPBACK);
  const service = new DriverService(program, {
    hostname: LOOPBACK,
    port,
    args: [`--host=${LOOPBACK}`, `--port=${port}`, ...args],
    // Nothing of a developer's desktop must reach it: not the language, the proxy or the profile.
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8', DISPLAY: display.name, ...env },
  });
  const cleanUp = async () => {
    await service.kill();
    await display.close();
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  };
  try {
    const driver = await new Builder()
      .disableEnvironmentOverrides()
      .usingServer(await service.start())
      .withCapabilities({
        ...capabilities,
        proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy },
      })
      .build();
    return { driver, close: () => driver.quit().finally(cleanUp) };
  } catch (error) {
    await cleanUp();
    throw error;
  }
}

async function openDisplay(): Promise<{ name: string; close(): Promise<void> }> {
  const args = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1400x1000x24'];
  const xvfb = spawn(find(['Xvfb'], "Debian's xvfb"), args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const number = await new Promise((resolve, reject) => {
    xvfb.stdout.once('data', (text) => resolve(Number(text)));
    xvfb.once('exit', (code) => reject(new Error(`Xvfb exited with ${code}.`)));
  });
  return {
    name: `:${number}`,
    async close() {
      if (xvfb.kill()) await once(xvfb, 'exit');
    },
  };
}

function find(names: string[], source: string): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH. Install ${source}; see docs/developing.md.`);
  return path;
}
