// Lingui's extractors for the two languages that messages are written in.

import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import type { ExtractedMessage, ExtractorType } from '@lingui/conf';
import { generateMessageId } from '@lingui/message-utils/generateMessageId';
import { ROOT } from './catalogue.ts';
import { type Found, findMessages, parseSource } from './source.ts';

/** With a generated id, a PO file has the English as its msgid and the context as its msgctxt. */
function extracted({ id, context, comment, line }: Found, file: string): ExtractedMessage {
  return { id: generateMessageId(id, context), message: id, context, comment, origin: [file, line] };
}

export const typescriptExtractor: ExtractorType = {
  match: (filename) => /\.tsx?$/.test(filename),
  extract(filename, code, emit) {
    for (const found of findMessages(parseSource(filename, code))) emit(extracted(found, filename));
  },
};

/** One run lists every message of the server, so it is started for go.mod alone. */
export const goExtractor: ExtractorType = {
  match: (filename) => filename.endsWith('go.mod'),
  async extract(_filename, _code, emit) {
    const args = ['run', '-trimpath', './server/internal/text/extract'];
    const { stdout } = await promisify(execFile)('go', args, { cwd: ROOT });
    const messages: { id: string; file: string; comment?: string }[] = JSON.parse(stdout);
    for (const { file, ...found } of messages) emit(extracted({ ...found, line: 0 }, resolve(ROOT, file)));
  },
};
