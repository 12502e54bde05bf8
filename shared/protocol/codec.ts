// Turns messages into msgpack and back, by the tables that `go generate` writes from the Go structs.

import { Decoder, Encoder } from '@msgpack/msgpack';
import {
  CLIENT_MESSAGES,
  type ClientMessage,
  SERVER_MESSAGES,
  type ServerMessage,
  STRUCTS,
} from './messages.gen.ts';

/** A field's form on the wire. A bare string names a struct. */
export type Shape =
  | string
  | { is: 'bool' }
  | { is: 'int'; min: number; max: number; unknown?: number }
  | { is: 'string' | 'bytes'; max: number }
  | { is: 'list'; of: Shape; max: number };

/** A struct's fields in wire order, of which the first `required` must be there. */
export interface Struct {
  required: number;
  fields: [
    key: string,
    shape: Shape,
    declaredDefault?: number | boolean | string | undefined,
    optional?: 'optional',
  ][];
}

type Numbers = Readonly<Record<string, number>>;
type Fields = Record<string, unknown>;

const encoder = new Encoder();
const utf8 = new TextEncoder();

/** Encodes a message for the server. It throws on a value that the server would refuse. */
export function encodeClient(message: ClientMessage): Uint8Array<ArrayBuffer> {
  return encode(CLIENT_MESSAGES, message);
}

/** Decodes one WebSocket message from the server, of any version: see Versions in docs/protocol.md. */
export function decodeServer(data: Uint8Array | ArrayBuffer): ServerMessage[] {
  return decode(SERVER_MESSAGES, data) as ServerMessage[];
}

export function encode(numbers: Numbers, message: { type: string }): Uint8Array<ArrayBuffer> {
  return encoder.encode([numbers[message.type], ...packStruct(message.type, message)]);
}

export function decode(numbers: Numbers, data: Uint8Array | ArrayBuffer): { type: string }[] {
  const messages = [];
  for (const value of new Decoder().decodeMulti(data)) {
    const [number, ...fields] = list('message', value);
    const type = Object.keys(numbers).find((name) => numbers[name] === number);
    if (type) messages.push({ type, ...unpackStruct(type, fields) });
  }
  return messages;
}

function packStruct(name: string, value: unknown): unknown[] {
  return structOf(name).fields.map(([key, shape, , optional]) =>
    pack(`${name}.${key}`, shape, (value as Fields)[key] ?? (optional && zero(shape))),
  );
}

function pack(field: string, shape: Shape, value: unknown): unknown {
  if (typeof shape === 'string') return packStruct(shape, value);
  if (!fits(shape, value)) throw new RangeError(`${field}: ${value} does not fit ${JSON.stringify(shape)}`);
  // Half of an emoji, as a cut leaves it, would be encoded as invalid UTF-8, which the server closes for.
  if (typeof value === 'string') return value.replace(/\p{Surrogate}/gu, '\ufffd');
  return shape.is === 'list' ? list(field, value).map((item) => pack(field, shape.of, item)) : value;
}

function fits(shape: Exclude<Shape, string>, value: unknown): boolean {
  switch (shape.is) {
    case 'bool':
      return typeof value === 'boolean';
    case 'int':
      return typeof value === 'number' && Number.isInteger(value) && value >= shape.min && value <= shape.max;
    case 'string':
      return typeof value === 'string' && utf8.encode(value).length <= shape.max;
    case 'bytes':
      return value instanceof Uint8Array && value.length <= shape.max;
    case 'list':
      return Array.isArray(value) && value.length <= shape.max;
  }
}

function structOf(name: string): Struct {
  const struct = STRUCTS[name];
  if (!struct) throw new TypeError(`${name} is not part of the protocol`);
  return struct;
}

function unpackStruct(name: string, values: unknown[]): Fields {
  const { required, fields } = structOf(name);
  if (values.length < required) {
    throw new RangeError(`${name}: ${values.length} fields, expected at least ${required}`);
  }
  const struct: Fields = {};
  fields.forEach(([key, shape, declaredDefault], i) => {
    struct[key] = i < values.length ? unpack(key, shape, values[i]) : (declaredDefault ?? zero(shape));
  });
  return struct;
}

// Nothing is refused for its range, since a later server may know more values than this page does.
function unpack(field: string, shape: Shape, value: unknown): unknown {
  if (typeof shape === 'string') return unpackStruct(shape, list(field, value));
  if (shape.is === 'list') return list(field, value).map((item) => unpack(field, shape.of, item));
  return shape.is === 'int' && (value as number) > shape.max ? (shape.unknown ?? value) : value;
}

function zero(shape: Shape): unknown {
  if (typeof shape === 'string') return unpackStruct(shape, []);
  return { bool: false, int: 0, string: '', bytes: new Uint8Array(), list: [] }[shape.is];
}

function list(field: string, value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new TypeError(`${field}: expected an array, found ${typeof value}`);
  return value;
}
