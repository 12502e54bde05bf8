import { useSignal } from '@preact/signals';
import { useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { copyText } from '../clipboard.ts';
import { announce } from '../parts/announcer.tsx';
import { Icon } from '../parts/icon.tsx';
import { useTimeout } from '../parts/timeout.ts';

const COPIED_MS = 2500;

/** A line to paste elsewhere, and the button that copies it. */
export function ShareLine({ text, label }: { text: string; label: string }) {
  const shown = useRef<HTMLParagraphElement>(null);
  const outcome = useSignal<string | null>(null);
  useTimeout(COPIED_MS, outcome.value, () => {
    outcome.value = null;
  });
  const copy = async () => {
    outcome.value = (await copyText(shown.current as HTMLElement)) ? t('Copied!') : t('Copy it by hand');
    announce(outcome.value);
  };
  return (
    <div class="share-line">
      <p ref={shown} class="quiet" dir="auto" translate={false}>
        {text}
      </p>
      <button type="button" class="button small" onClick={copy}>
        <Icon name="link" />
        {outcome.value ?? label}
      </button>
    </div>
  );
}
