import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { Problem, useRequest } from '../../pages/parts/request.tsx';

export interface FormProps {
  /** The submit button's label. */
  verb: string;
  danger?: boolean;
  /** `value` reads a field by name. What it throws is shown. */
  run: (value: (name: string) => string) => Promise<void>;
  children?: ComponentChildren;
}

/** The first click of a double click may have opened the form, with this button under the pointer. */
function ignoreSecondClick(click: MouseEvent): void {
  if (click.detail > 1) click.preventDefault();
}

export function Form({ verb, danger, run, children }: FormProps) {
  const request = useRequest();
  const submit = (event: Event) => {
    event.preventDefault();
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    request.run(() => run((name) => String(fields.get(name) ?? '')));
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      <Problem text={request.problem.value} />
      <button type="submit" class={danger ? 'button grave' : 'button primary'} onClick={ignoreSecondClick}>
        {request.busy.value && <span class="spinner" />}
        {verb}
      </button>
    </form>
  );
}

interface Ties {
  id: string;
  'aria-describedby'?: string;
}

/** A control with its label and hint. The child takes the attributes that tie it to them. */
export function Field(props: { label: string; hint?: string; children: (ties: Ties) => ComponentChildren }) {
  const id = useId();
  const hintId = props.hint && `${id}-hint`;
  return (
    <div class="entry">
      <label for={id}>{props.label}</label>
      {props.children({ id, 'aria-describedby': hintId })}
      {props.hint && (
        <small id={hintId} class="quiet">
          {props.hint}
        </small>
      )}
    </div>
  );
}

/** One of a few, as a row of radio buttons. */
export function Choice<T>(props: {
  legend: string;
  options: [T, string][];
  value: T;
  onChange: (value: T) => void;
}) {
  const name = useId();
  return (
    <fieldset class="pick">
      <legend class="unseen">{props.legend}</legend>
      {props.options.map(([value, text]) => (
        <label key={text}>
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}
