// What the panel asks before an action, and what it says afterwards.

import { computed, signal } from '@preact/signals';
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

/** What came of an action, and how to take it back. */
interface News {
  text: string;
  bad?: boolean;
  undo?: () => Promise<News>;
}

const NEWS_MS = 6000;
const UNDO_MS = 20_000;
/** Longer than the gap in a double click or a double tap. */
const SETTLE_MS = 500;

const question = signal<Question | null>(null);
const news = signal<News | null>(null);
const unsettled = signal(0);

/** True from the start of an action until just after its end, while rows may move. */
export const settling = computed(() => unsettled.value > 0);

function settle<T>(action: Promise<T>): Promise<T> {
  unsettled.value++;
  return action.finally(() => setTimeout(() => unsettled.value--, SETTLE_MS));
}

export function ask(next: Question): void {
  question.value = next;
}

/** Runs an action that needs no confirmation, and shows its outcome. */
export function attempt<T>(run: () => Promise<T>, success?: string | ((reply: T) => News)): void {
  settle(run()).then(
    (reply) => {
      if (typeof success === 'function') news.value = success(reply);
      else news.value = success ? { text: success } : null;
    },
    (error: Error) => {
      news.value = { text: error.message, bad: true };
    },
  );
}

function takeBack(click: MouseEvent, undo: () => Promise<News>): void {
  if (click.detail > 1) return;
  news.value = null;
  attempt(undo, (outcome) => outcome);
}

export function Prompts() {
  const [asked, told] = [question.value, news.value];
  const undo = told?.undo;
  const close = () => {
    question.value = null;
  };
  useEffect(() => close, []);
  useTimeout(told?.undo ? UNDO_MS : NEWS_MS, told, () => {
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
              news.value = { text: await settle(asked.run(value)) };
              close();
            }}
          >
            {asked.children}
          </Form>
        </Dialog>
      )}
      <div class="news" role="status">
        {told && (
          <div class={told.bad ? 'panel row error' : 'panel row'}>
            <p class="brief">{told.text}</p>
            {undo && (
              <button type="button" class="button small primary" onClick={(event) => takeBack(event, undo)}>
                Undo
              </button>
            )}
          </div>
        )}
      </div>
    </>
  );
}
