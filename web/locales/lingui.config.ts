import type { LinguiConfig } from '@lingui/conf';
import { ENGLISH, LANGUAGES } from '../src/i18n/languages.ts';
import { poFormat, ROOT } from './tools/catalogue.ts';
import { goExtractor, typescriptExtractor } from './tools/extractors.ts';

export default {
  rootDir: ROOT,
  sourceLocale: ENGLISH.tag,
  locales: LANGUAGES.map(({ tag }) => tag),
  catalogs: [
    {
      path: '<rootDir>/web/locales/{locale}',
      include: ['<rootDir>/web/src', '<rootDir>/go.mod'],
      exclude: ['<rootDir>/web/src/admin/**', '**/*.test.ts'],
    },
  ],
  extractors: [typescriptExtractor, goExtractor],
  format: poFormat,
} satisfies LinguiConfig;
