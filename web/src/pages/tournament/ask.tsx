import { useSignal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { t } from '../../i18n/index.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Problem, useRequest } from '../parts/request.tsx';

interface AskProps {
  /** The label of the button that asks, and of the one that answers yes. */
  label: string;
  question: string;
  consequence: ComponentChildren;
  class?: string;
  onYes: () => Promise<void>;
}

/** A button for what cannot be undone. The answer carries out what was asked, even if the page has changed since. */
export function AskButton(props: AskProps) {
  const asked = useSignal<AskProps | null>(null);
  const { busy, problem, run } = useRequest();
  const show = (what: AskProps | null) => {
    asked.value = what;
    problem.value = '';
  };
  const shown = asked.value;
  return (
    <>
      <button type="button" class={`button ${props.class ?? ''}`} onClick={() => show(props)}>
        {props.label}
      </button>
      {shown && (
        <Dialog title={shown.question} onClose={() => show(null)}>
          <div class="stack">
            <p>{shown.consequence}</p>
            <Problem text={problem.value} />
            <div class="row wrap">
              <button type="button" class="button grow" onClick={() => show(null)}>
                {t('Cancel')}
              </button>
              <button
                type="button"
                class="button grow danger"
                onClick={() => run(() => shown.onYes().then(() => show(null)))}
              >
                {busy.value && <span class="spinner" />}
                {shown.label}
              </button>
            </div>
          </div>
        </Dialog>
      )}
    </>
  );
}
