import type { ComponentChildren } from 'preact';
import { settling } from './prompts.tsx';

/**
 * A button that acts on one row of a list. Acting may remove the row or turn the button round, so that another is
 * under the pointer. So it ignores the second click of a double click, and any click just after an action.
 */
export function RowButton(props: {
  label: string;
  danger?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class={props.danger ? 'button small danger' : 'button small'}
      aria-label={props.label}
      aria-disabled={settling.value}
      onClick={(event) => {
        if (event.detail <= 1 && !settling.peek()) props.onClick();
      }}
    >
      {props.children}
    </button>
  );
}
