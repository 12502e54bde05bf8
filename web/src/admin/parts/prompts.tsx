// What the panel asks before an action, and what it says afterwards.

import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useEffect } from 'preact/hooks';
import { Dialog } from '../../pages/parts/dialog.tsx';
import { useTimeout } from '../../pages/parts/timeout.ts';
import { Form, type FormProps } from './form.tsx';

interface Question extends Omit<FormProps, 'run'> {
  title: ComponentChildren;
  /** Returns the message to show on success. */
  run: (value: (name: string) => string) => Promise<string>;
}

const NEWS_MS = 6000;

const question = signal<Question | null>(null);
const news = signal<{ text: string; bad?: boolean } | null>(null);

export function ask(next: Question): void {
  question.value = next;
}

/** Runs an action that needs no confirmation, and shows its outcome. */
export function attempt(run: () => Promise<unknown>, success?: string): void {
  run().then(
    () => {
      news.value = success ? { text: success } : null;
    },
    (error: Error) => {
      news.value = { text: error.message, bad: true };
    },
  );
}

export function Prompts() {
  const [asked, told] = [question.value, news.value];
  const close = () => {
    question.value = null;
  };
  useEffect(() => close, []);
  useTimeout(NEWS_MS, told, () => {
    news.value = null;
  });
  useEffect(() => {
    // Without this, the dialog would focus its Close button.
    document.querySelector<HTMLElement>('dialog form :is(input, button)')?.focus();
  }, [asked]);
  return (
    <>
      {asked && (
        <Dialog title={asked.title} onClose={close}>
          <Form
            verb={asked.verb}
            danger={asked.danger}
            run={async (value) => {
              news.value = { text: await asked.run(value) };
              close();
            }}
          >
            {asked.children}
          </Form>
        </Dialog>
      )}
      <div class="news" role="status">
        {told && <p class={told.bad ? 'panel error' : 'panel'}>{told.text}</p>}
      </div>
    </>
  );
}
