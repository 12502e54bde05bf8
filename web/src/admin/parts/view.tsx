// The frame of every view, and its loading, empty and failed states.

import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useTitle } from '../../pages/parts/announcer.tsx';
import { date } from '../format.ts';
import type { Polled } from '../poll.ts';

interface ViewProps {
  title: string;
  /** For a view whose content says what it is. */
  hideTitle?: boolean;
  /** Beside the title. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function View({ title, hideTitle, tools, children }: ViewProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(`${title} · Admin`);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <main class="view">
      <div class={hideTitle ? 'unseen' : 'view-head'}>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {tools}
      </div>
      {children}
    </main>
  );
}

export function Loading() {
  return (
    <p class="blank row">
      <span class="spinner" /> Loading…
    </p>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="panel blank">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

/** Shows what has been fetched. After a failure, the last data stays on screen under an error line. */
export function Fetched<T>({
  from,
  children,
}: {
  from: Polled<T>;
  children: (data: T) => ComponentChildren;
}) {
  return (
    <>
      {from.error && (
        <p class="trouble" role="alert">
          {from.error.message} {from.data && 'What is shown may be out of date.'}
        </p>
      )}
      {from.data ? children(from.data) : !from.error && <Loading />}
    </>
  );
}

/** A name or a title. Some characters are very wide, so it is cut off at the end of its line. */
export function Name({ text }: { text: string }) {
  return (
    <bdi class="name" title={text} translate={false}>
      {text}
    </bdi>
  );
}

export function ProfileId({ id }: { id: string }) {
  return (
    <>
      profile{' '}
      <span class="profile-id" translate={false}>
        {id}
      </span>
    </>
  );
}

export function When({ at }: { at: number }) {
  return <time dateTime={new Date(at).toISOString()}>{date(at)}</time>;
}
