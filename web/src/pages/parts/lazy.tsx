// Components that are chunks of their own, so that playing never waits for them.

import { signal } from '@preact/signals';
import type { FunctionComponent } from 'preact';
import { useEffect } from 'preact/hooks';
import { type Message, msg, t } from '../../i18n/index.ts';
import { LoadingOrFailed } from './loading.tsx';
import { Page } from './page.tsx';

/** A component that is fetched when it is first shown. */
export function lazyPart<Props extends object>(
  load: () => Promise<FunctionComponent<Props>>,
): FunctionComponent<Props> {
  const content = signal<FunctionComponent<Props> | null>(null);
  const failed = signal(false);
  const fetchOnce = async () => {
    try {
      content.value ??= await load();
    } catch {
      failed.value = true;
    }
  };
  return (props) => {
    useEffect(() => void fetchOnce(), []);
    const Content = content.value;
    // A browser remembers a failed import, and after an update the file is gone: only a reload helps.
    const reload = () => location.reload();
    return Content ? (
      <Content {...props} />
    ) : (
      <LoadingOrFailed
        state={
          failed.value
            ? { is: 'failed', why: msg('This page could not be loaded. Check your connection.') }
            : { is: 'loading' }
        }
        retry={reload}
      />
    );
  };
}

/** A page whose title shows at once, and whose content is fetched. */
export function lazyPage(title: Message, load: () => Promise<FunctionComponent>): FunctionComponent {
  const Content = lazyPart(load);
  return () => (
    <Page title={t(title)}>
      <Content />
    </Page>
  );
}
