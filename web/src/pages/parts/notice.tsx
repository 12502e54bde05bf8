import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useTitle } from './announcer.tsx';
import { ServerName } from './server-name.tsx';
import { useScreenChange } from './stray-input.ts';
import { Portrait } from './who.tsx';

interface NoticeProps {
  title: string;
  text?: ComponentChildren;
  mood?: 'calm' | 'happy' | 'hurt';
  /** The next steps. */
  children?: ComponentChildren;
}

/** A page with a single message. */
export function Notice({ title, text, mood = 'hurt', children }: NoticeProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(title);
  useScreenChange(title);
  // Focusing the heading starts a screen reader there, and keeps a key meant for the game from pressing a button.
  useLayoutEffect(() => heading.current?.focus(), [title]);
  return (
    <main class="screen centred">
      <div class="panel notice stack">
        <Portrait who={{ slot: mood === 'hurt' ? 3 : 0, team: 0 }} mood={mood} />
        <ServerName />
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        {text && <p class="quiet">{text}</p>}
        {children}
      </div>
    </main>
  );
}
