import { useSignal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import {
  ACTIONS,
  type Action,
  bindings,
  keyLabel,
  learnLabel,
  rebind,
  resetBindings,
} from '../../controls/bindings.ts';

/** Press an action's button, then the key that it should have. */
export function Keys() {
  const choosing = useSignal<Action | null>(null);
  const refused = useSignal('');
  const action = choosing.value;

  useLayoutEffect(() => {
    if (!action) return;
    const take = (event: KeyboardEvent) => {
      if (event.repeat) return;
      // Tab moves on as always. Escape must not close the dialog, nor Space press the button again.
      if (event.key !== 'Tab') event.preventDefault();
      event.stopPropagation();
      learnLabel(event);
      const done = event.key === 'Escape' || event.key === 'Tab' || rebind(action, event.code);
      refused.value = done ? '' : `${event.key} is needed for something else. Try another key.`;
      if (done) choosing.value = null;
    };
    addEventListener('keydown', take, true);
    return () => removeEventListener('keydown', take, true);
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
            <span>{each}</span> <kbd>{each === action ? 'Press a key' : keyLabel(bindings.value[each])}</kbd>
          </button>
        ))}
        <button type="button" class="button small bare" onClick={resetBindings}>
          Reset keys
        </button>
      </div>
      <p class="error" role="alert">
        {refused}
      </p>
    </>
  );
}
