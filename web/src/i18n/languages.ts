// The languages of the game. Each but English has a catalogue, web/locales/TAG.po.

export interface Language {
  /** A BCP 47 tag. */
  tag: string;
  /** In the language itself. */
  name: string;
  dir?: 'rtl';
}

// untranslated: a language is named in itself
export const ENGLISH: Language = { tag: 'en', name: 'English' };

// untranslated: a language is named in itself
export const LANGUAGES: readonly Language[] = [
  ENGLISH,
  { tag: 'de', name: 'Deutsch' },
  { tag: 'es', name: 'Español' },
  { tag: 'fr', name: 'Français' },
  { tag: 'pt', name: 'Português' },
  { tag: 'ru', name: 'Русский' },
  { tag: 'ar', name: 'العربية', dir: 'rtl' },
  { tag: 'ja', name: '日本語' },
  { tag: 'zh-Hans', name: '简体中文' },
];

/** English, accented and made longer, for finding text that is untranslated or has no room. No picker offers it. */
export const PSEUDO: Language = { tag: 'en-XA', name: 'en-XA' };
