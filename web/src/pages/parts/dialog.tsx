import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Icon } from './icon.tsx';

/** A modal dialog, open for as long as it is rendered. The browser keeps the focus inside, and gives it back. */
export function Dialog(props: {
  title: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={heading}
      onCancel={props.onClose}
      onMouseDown={(event) => {
        // The content fills the dialog, so the dialog itself is the target only for a click on the backdrop.
        if (event.target === dialog.current) props.onClose();
      }}
    >
      <div class="panel">
        <div class="row dialog-title">
          <h2 id={heading} class="grow">
            {props.title}
          </h2>
          <button type="button" class="button square bare" aria-label="Close" onClick={props.onClose}>
            <Icon name="close" />
          </button>
        </div>
        <div class="dialog-body">{props.children}</div>
      </div>
    </dialog>
  );
}
