import { useSignal } from '@preact/signals';
import type { ComponentChildren, RefObject } from 'preact';
import { useEffect } from 'preact/hooks';
import { Dialog } from '../parts/dialog.tsx';
import { Problem, useRequest } from '../parts/request.tsx';

interface ConfirmButtonProps {
  /** The label of the button that opens the dialog, and the dialog's title. */
  title: string;
  /** The label of the button that confirms. */
  verb: string;
  danger?: boolean;
  act: () => Promise<void>;
  /** What gets the focus when the question opens. */
  first?: RefObject<HTMLElement | null>;
  /** The dialog's content. It is given the confirm action, for a text box's Enter. */
  children: (confirm: () => void) => ComponentChildren;
}

/** A button that asks for confirmation before it acts. */
export function ConfirmButton({ title, verb, danger, act, first, children }: ConfirmButtonProps) {
  const open = useSignal(false);
  const { busy, problem, run } = useRequest();
  const show = (shown: boolean) => {
    open.value = shown;
    problem.value = '';
  };
  useEffect(() => first?.current?.focus(), [open.value]);
  const confirm = () => run(() => act().then(() => show(false)));
  return (
    <>
      <button type="button" class={danger ? 'button danger' : 'button'} onClick={() => show(true)}>
        {title}
      </button>
      {open.value && (
        <Dialog title={title} onClose={() => show(false)}>
          <div class="stack" aria-busy={busy}>
            {children(confirm)}
            <Problem text={problem.value} />
            {/* The first click of a double click may have opened the dialog, with this button under the pointer. */}
            <button
              type="button"
              class={danger ? 'button danger' : 'button primary'}
              onClick={(click) => click.detail <= 1 && confirm()}
            >
              {busy.value && <span class="spinner" />}
              {verb}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
