import { count } from '../format.ts';
import { Field } from '../parts/form.tsx';
import { ask } from '../parts/prompts.tsx';
import { change } from '../session.ts';

export function askAnnouncement(): void {
  ask({
    title: 'Announce to all',
    verb: 'Send to every room',
    children: (
      <Field label="Announcement" hint="Everybody who is in a room now sees it at once.">
        {(ties) => <input {...ties} class="input" name="text" dir="auto" autocomplete="off" required />}
      </Field>
    ),
    run: (value) =>
      change<{ missedNodes: number } | undefined>('POST', 'announcements', { text: value('text') }).then(
        (reply) =>
          reply
            ? `The announcement has gone out, but ${count(reply.missedNodes, 'node')} did not answer.`
            : 'The announcement has gone out.',
      ),
  });
}
