import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import {
  ACTIONS,
  type Action,
  type Bindings,
  bindings,
  keyLabel,
  learnLabel,
  rebind,
  resetBindings,
  setBindings,
} from '../../controls/bindings.ts';
import { type Message, msg, t } from '../../i18n/index.ts';
import { ACTION_NAMES } from '../hud/action-names.ts';

/** Press an action's button, then the key that it should have. */
export function Keys() {
  const choosing = useSignal<Action | null>(null);
  const refused = useSignal<Message | null>(null);
  const beforeReset = useSignal<Bindings | null>(null);
  const action = choosing.value;
  const reset = () => {
    beforeReset.value = resetBindings() ?? beforeReset.value;
  };
  const undoReset = () => {
    setBindings(beforeReset.value ?? bindings.value);
    beforeReset.value = null;
  };

  useLayoutEffect(() => {
    if (!action) return;
    const take = (event: KeyboardEvent) => {
      if (event.repeat) return;
      // Tab moves on as always. Escape must not close the dialog, nor Space press the button again.
      if (event.key !== 'Tab') event.preventDefault();
      event.stopPropagation();
      learnLabel(event);
      const done = event.key === 'Escape' || event.key === 'Tab' || rebind(action, event.code);
      refused.value = done
        ? null
        : msg('{key} is needed for something else. Try another key.', { key: event.key });
      if (done) choosing.value = null;
    };
    const disarm = () => {
      choosing.value = null;
      refused.value = null;
    };
    // Safari does not focus a button that is clicked, so its blur would never come.
    const leave = ({ target }: Event) => {
      if (!(target instanceof Element && target.closest('.keys [aria-pressed="true"]'))) disarm();
    };
    const armed = new AbortController();
    const options = { signal: armed.signal, capture: true };
    addEventListener('keydown', take, options);
    addEventListener('pointerdown', leave, options);
    addEventListener('focusin', leave, options);
    addEventListener('blur', disarm, { signal: armed.signal });
    return () => armed.abort();
  }, [action]);

  return (
    <>
      <div class="keys">
        {ACTIONS.map((each) => (
          <button
            key={each}
            type="button"
            class="button small"
            aria-pressed={each === action}
            onClick={() => {
              choosing.value = each === action ? null : each;
            }}
          >
            <span>{t(ACTION_NAMES[each])}</span>{' '}
            <kbd translate={each === action}>
              {each === action ? t('Press a key') : keyLabel(bindings.value[each])}
            </kbd>
          </button>
        ))}
        <button type="button" class="button small bare" onClick={reset}>
          {t('Reset keys')}
        </button>
        {beforeReset.value && (
          <button type="button" class="button small bare" onClick={undoReset}>
            {t('Undo the reset')}
          </button>
        )}
      </div>
      <p class="error" role="alert">
        {refused.value && t(refused.value)}
      </p>
    </>
  );
}
