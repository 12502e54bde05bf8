import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../../i18n/index.ts';
import { useTitle } from './announcer.tsx';
import { Icon } from './icon.tsx';
import { Link } from './link.tsx';
import { useScreenChange } from './stray-input.ts';

/** The layout of a text page: a link home, a heading, and a column. */
export function Page({ title, children }: { title: string; children: ComponentChildren }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useTitle(title);
  useScreenChange(title);
  useLayoutEffect(() => heading.current?.focus(), [title]);
  return (
    <main class="screen veiled">
      <div class="page stack">
        <header class="row wrap">
          <Link to="" class="button">
            <Icon name="back" />
            {/* translators: On a button that leads to the game’s first page. */}
            {t('Home')}
          </Link>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
        </header>
        {children}
      </div>
    </main>
  );
}
