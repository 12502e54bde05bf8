import { useEffect, useRef } from 'preact/hooks';
import { useTitle } from '../pages/parts/announcer.tsx';
import { urlOf } from '../pages/router.ts';
import { SITE_NAME } from '../pages/served.ts';
import { Field, Form } from './parts/form.tsx';
import { signIn } from './session.ts';

export function Login({ why }: { why: string }) {
  const box = useRef<HTMLInputElement>(null);
  useTitle('Admin');
  useEffect(() => box.current?.focus(), []);
  return (
    <div class="panel stack">
      <img src={urlOf('favicon.svg')} alt="" />
      <h1>
        <bdi>{SITE_NAME}</bdi> admin
      </h1>
      {why && <p class="quiet">{why}</p>}
      <Form verb="Sign in" run={(value) => signIn(value('token'))}>
        <Field
          label="Admin token"
          hint="The server prints it as it starts, or you chose it with --admin-token."
        >
          {(ties) => (
            <input
              {...ties}
              ref={box}
              class="input"
              name="token"
              type="password"
              autocomplete="current-password"
              required
            />
          )}
        </Field>
      </Form>
    </div>
  );
}
