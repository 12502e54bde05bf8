// Chooses the page's language and fetches its catalogue. The admin panel does not import this, and so stays English.

import { signal } from '@preact/signals-core';
import { stored } from '../storage/stored.ts';
import { activate, type Catalogue } from './current.ts';
import { ENGLISH, LANGUAGES, type Language, PSEUDO } from './languages.ts';
import { matchLanguage } from './match.ts';
import './fonts.css';

/** The first paint waits this long for a catalogue. Then it is in English until the catalogue comes. */
const FIRST_PAINT_WAIT_MS = 2000;
const DOWNLOAD_TIMEOUT_MS = 20_000;

const isString = (value: unknown) => typeof value === 'string';
// preload.ts reads these two as well.
const picked = stored('language', '', isString);
/** What ?lang= asked for. It lasts as long as the tab, since the next page's address no longer has it. */
const linked = stored('language', '', isString, 'session');

/** The language whose catalogue is on its way. */
export const loading = signal<Language | null>(null);
/** The language whose catalogue did not come, until another is asked for. */
export const failed = signal<Language | null>(null);

function find(wanted: readonly string[]): Language | undefined {
  if (wanted[0] === PSEUDO.tag) return PSEUDO;
  const tag = matchLanguage(
    wanted,
    LANGUAGES.map(({ tag }) => tag),
  );
  return LANGUAGES.find((language) => language.tag === tag);
}

function declare({ tag, dir }: Language): void {
  document.documentElement.lang = tag;
  document.documentElement.dir = dir ?? 'ltr';
}

/** Takes ?lang=, or else the stored choice, or else the browser's languages. Resolves when it is time to paint. */
export function startLanguage(): Promise<unknown> {
  declare(ENGLISH); // whatever the server guessed, until a catalogue has come
  const asked = find([new URLSearchParams(location.search).get('lang') ?? '']);
  if (asked) linked.value = asked.tag;
  const first = find([linked.value, picked.value, ...navigator.languages]) ?? ENGLISH;
  return Promise.race([switchTo(first), new Promise((resolve) => setTimeout(resolve, FIRST_PAINT_WAIT_MS))]);
}

/** The player's own choice. It is kept once it has worked, and replaces that of ?lang=. */
export async function pickLanguage(language: Language): Promise<void> {
  const switched = await switchTo(language);
  if (!switched) return;
  picked.value = language.tag;
  linked.value = '';
  const address = new URL(location.href);
  address.searchParams.delete('lang');
  history.replaceState(history.state, '', address);
}

/** False if the download failed, or another language was asked for meanwhile. */
export async function switchTo(language: Language): Promise<boolean> {
  loading.value = language;
  failed.value = null;
  const loaded = await load(language).catch(() => undefined);
  if (loading.value !== language) return false;
  loading.value = null;
  if (!loaded) {
    failed.value = language;
    return false;
  }
  // A browser that is set to en-GB or pt-PT gets that region's dates and numbers.
  const regional = navigator.languages.find((tag) => matchLanguage([tag], [language.tag]));
  declare(language);
  activate(language, loaded.catalogue, { regional, disguise: loaded.disguise });
  return true;
}

/** A catalogue is fetched as JSON: a browser remembers a failed `import`, and would never try it again. */
async function load(language: Language): Promise<{ catalogue?: Catalogue; disguise?(text: string): string }> {
  if (language === ENGLISH) return {};
  if (language === PSEUDO) return import('./pseudo.ts');
  // The build lists the catalogues' addresses on this element.
  const address = document.getElementById('catalogues')?.getAttribute(`data-${language.tag}`);
  const response = await fetch(address ?? '', { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return { catalogue: await response.json() };
}
