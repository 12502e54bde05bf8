import { SERVER_NAME } from '../served.ts';

/** A line that says whose server this is, if its operator has named it. */
export function ServerName() {
  return SERVER_NAME ? (
    <bdi class="server-name" translate={false}>
      {SERVER_NAME}
    </bdi>
  ) : null;
}
