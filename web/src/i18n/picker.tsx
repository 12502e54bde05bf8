// The control that changes the language, and what is shown when a language cannot be fetched.

import { useId } from 'preact/hooks';
import { failed, loading, pickLanguage, switchTo } from './choice.ts';
import { language, t } from './index.ts';
import { LANGUAGES, type Language } from './languages.ts';
import './picker.css';

const failure = ({ name }: Language) =>
  t('{language} could not be downloaded. Check your connection and try again.', { language: name });

/** With `compact`, only the globe labels it. The globe is for those who cannot read the current language. */
export function LanguagePicker({ compact = false }: { compact?: boolean }) {
  const id = useId();
  return (
    <div class={compact ? 'language-picker' : 'language-picker field'}>
      <label for={id} class={compact ? 'unseen' : undefined}>
        {t('Language')}
      </label>
      <span class="language-select">
        <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
          <path d="M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M3 12h18M12 3q-8 9 0 18M12 3q8 9 0 18" />
        </svg>
        <select
          id={id}
          translate={false}
          aria-busy={!!loading.value}
          value={(loading.value ?? language.value).tag}
          onChange={(event) => pickLanguage(LANGUAGES[event.currentTarget.selectedIndex] as Language)}
        >
          {LANGUAGES.map(({ tag, name }) => (
            <option key={tag} value={tag} lang={tag}>
              {name}
            </option>
          ))}
        </select>
      </span>
      {failed.value && (
        <p class="error" role="alert">
          {failure(failed.value)}
        </p>
      )}
    </div>
  );
}

/** Tells of a failed download on a page that has no picker to do so. */
export function LanguageFailure() {
  const wanted = failed.value;
  if (!wanted) return null;
  return (
    <div class="language-failure panel" role="alert">
      <p>{failure(wanted)}</p>
      <button type="button" class="button" onClick={() => switchTo(wanted)}>
        {t('Try again')}
      </button>
      <button type="button" class="button" onClick={() => (failed.value = null)}>
        {t('Close')}
      </button>
    </div>
  );
}
