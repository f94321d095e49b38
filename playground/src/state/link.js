// playground/src/state/link.js: work as the part of a link after the #, which a browser sends to no server.
// It is JSON, in gzip, in base64url. gzip ends with a checksum, so a link that was cut short or changed is noticed.
import {checkedWork} from "./work.js";

/** @import {Work} from "./work.js" */

const PREFIX = "#1.";
const MOST_CHARACTERS = 200_000;
const MOST_BYTES = 1_000_000;

/**
 * Undefined past `most` bytes. It stops reading there, since a short link can unpack to gigabytes.
 * @param {BlobPart} bytes @param {CompressionStream | DecompressionStream} filter @param {number} most
 */
async function filtered(bytes, filter, most) {
  const reader = new Blob([bytes]).stream().pipeThrough(filter).getReader();
  const chunks = [];
  for (let size = 0; size <= most;) {
    const {value} = await reader.read();
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}

/** Undefined if the work is too large. @param {Work} work */
export async function fragmentOf(work) {
  const json = new TextEncoder().encode(JSON.stringify(work));
  const mostPacked = Math.floor((MOST_CHARACTERS - PREFIX.length) / 4) * 3;
  const packed = json.length <= MOST_BYTES && (await filtered(json, new CompressionStream("gzip"), mostPacked));
  if (!packed) return undefined;
  const base64 = btoa(Array.from(packed, byte => String.fromCharCode(byte)).join(""));
  return PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} fragment */
async function unpack(fragment) {
  try {
    const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
    const json = await filtered(packed, new DecompressionStream("gzip"), MOST_BYTES);
    return json && {data: JSON.parse(new TextDecoder().decode(json))};
  } catch {
    throw new Error("it is damaged, or was cut short");
  }
}

/** Throws an Error that says what is wrong with the link. @param {string} fragment */
export async function workOf(fragment) {
  if (!fragment.startsWith(PREFIX)) throw new Error("it is damaged, or was not made by this playground");
  const unpacked = fragment.length <= MOST_CHARACTERS && (await unpack(fragment));
  if (!unpacked) throw new Error("it is too large");
  return checkedWork(unpacked.data);
}
