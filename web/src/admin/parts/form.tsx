import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';

export interface FormProps {
  /** On the button. */
  verb: string;
  danger?: boolean;
  /** `value` reads a field by name. What it throws is shown. */
  run: (value: (name: string) => string) => Promise<void>;
  children?: ComponentChildren;
}

export function Form({ verb, danger, run, children }: FormProps) {
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState('');
  const submit = async (event: Event) => {
    event.preventDefault();
    if (busy) return;
    const fields = new FormData(event.currentTarget as HTMLFormElement);
    setBusy(true);
    setProblem('');
    await run((name) => String(fields.get(name) ?? '')).catch((error: Error) => setProblem(error.message));
    setBusy(false);
  };
  return (
    <form class="stack" onSubmit={submit}>
      {children}
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
      <button type="submit" class={danger ? 'button grave' : 'button primary'}>
        {busy && <span class="spinner" />}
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
