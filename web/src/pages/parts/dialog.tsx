import { signal } from '@preact/signals';
import { type ComponentChildren, createContext } from 'preact';
import { useContext, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { Icon } from './icon.tsx';
import { useScreenChange } from './stray-input.ts';

/** The ids of the dialogs that are open, with the topmost last. */
export const openDialogs = signal<readonly string[]>([]);

/** What the topmost dialog shows over itself. Anything outside a modal dialog is dimmed, covered and not read out. */
export const OverDialog = createContext<ComponentChildren>(null);

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus inside, and gives it back. */
export function Dialog(props: {
  title: ComponentChildren;
  onClose: () => void;
  wide?: boolean;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const over = useContext(OverDialog);
  useScreenChange();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    openDialogs.value = [...openDialogs.value, heading];
    return () => {
      element?.close();
      openDialogs.value = openDialogs.value.filter((id) => id !== heading);
    };
  }, []);
  return (
    <dialog
      ref={dialog}
      class={props.wide ? 'dialog wide' : 'dialog'}
      aria-labelledby={heading}
      onCancel={props.onClose}
      onMouseDown={(event) => {
        // The content fills the dialog, so the dialog itself is the target only for a click on the backdrop.
        if (event.target === dialog.current) props.onClose();
      }}
    >
      <div class="panel">
        <div class="row dialog-title">
          <h2 id={heading} class="grow clipped">
            {props.title}
          </h2>
          <button type="button" class="button square bare" aria-label={t('Close')} onClick={props.onClose}>
            <Icon name="close" />
          </button>
        </div>
        <div class="dialog-body">{props.children}</div>
      </div>
      {openDialogs.value.at(-1) === heading && over}
    </dialog>
  );
}
