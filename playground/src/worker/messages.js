// playground/src/worker/messages.js: turns clef's messages (docs/command-line.md) into places in the two editors.
// clef counts the bytes of UTF-8, and an editor counts UTF-16 units.

/** @typedef {{file: string, start: number, end: number}} Bytes */

/**
 * @typedef {object} ClefMessage
 * @property {"error" | "warning" | "note" | "remark"} severity
 * @property {string} id
 * @property {string} message
 * @property {string} [option]
 * @property {string} [file]
 * @property {number} [line]
 * @property {Bytes} [bytes]
 * @property {{bytes: Bytes, text: string}} [fix]
 * @property {{name: string, bytes: Bytes}[]} [macros]
 * @property {{document: string, section: string}} rule
 * @property {ClefMessage[]} [notes]
 */

/** @typedef {{file: string, from: number, to: number, line: number}} Place in an editor */
/** @typedef {{text: string, place?: Place}} Note */

/**
 * @typedef {object} Finding A message, as the page shows it.
 * @property {"error" | "warning" | "info"} severity
 * @property {string} text
 * @property {Place} [place]
 * @property {Note[]} notes
 * @property {string} rule
 * @property {boolean} isOfRun whether running found it, and not compiling
 * @property {{place: Place, text: string}} [fix]
 */

/** @typedef {{findings: Finding[], errors: number, warnings: number, omitted: number}} Report */

const MOST_MESSAGES = 200;
const MOST_NOTES = 20;
const LONGEST_TEXT = 1000;

/** @type {Report} */
export const EMPTY_REPORT = {findings: [], errors: 0, warnings: 0, omitted: 0};

/** For each byte of the text, and for its end, the offset in UTF-16 and the line. @param {string} text */
function indexBytes(text) {
  const bytes = new TextEncoder().encode(text);
  const offsets = new Uint32Array(bytes.length + 1);
  const lines = new Uint32Array(bytes.length + 1).fill(1);
  bytes.forEach((byte, at) => {
    const isContinuation = (byte & 0xc0) === 0x80;
    const startsFourBytes = byte >= 0xf0;
    offsets[at + 1] = offsets[at] + (isContinuation ? 0 : startsFourBytes ? 2 : 1);
    lines[at + 1] = lines[at] + (byte === 0x0a ? 1 : 0);
  });
  return {offsets, lines};
}

/** @param {string} text */
const shortened = text => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** @param {ClefMessage[]} messages @param {Record<string, string>} texts of the editors, by name @returns {Report} */
export function reportOf(messages, texts) {
  if (messages.length === 0) return EMPTY_REPORT;
  const indexes = new Map(Object.entries(texts).map(([file, text]) => [file, indexBytes(text)]));

  /** @param {Bytes | undefined} bytes @returns {Place | undefined} */
  function placeOf(bytes) {
    const index = bytes && indexes.get(bytes.file);
    if (!index) return undefined;
    const {offsets, lines} = index;
    return {file: bytes.file, from: offsets[bytes.start], to: offsets[bytes.end], line: lines[bytes.start]};
  }

  /** @param {ClefMessage} message @returns {Note} */
  function noteOf({message, option, bytes, file, line}) {
    const place = placeOf(bytes);
    const elsewhere = file && !place ? `${file}:${line}: ` : "";
    return {text: shortened(elsewhere + message) + (option ? ` [${option}]` : ""), place};
  }

  /** @param {ClefMessage} message @returns {Finding} */
  function findingOf(message) {
    const {severity, macros = [], notes = [], rule, fix} = message;
    const inMacros = macros.map(({name, bytes}) => ({text: shortened(`in macro '${name}'`), place: placeOf(bytes)}));
    const fixPlace = placeOf(fix?.bytes);
    return {
      ...noteOf(message),
      severity: severity === "error" || severity === "warning" ? severity : "info",
      notes: [...inMacros, ...notes.map(noteOf)].slice(0, MOST_NOTES),
      isOfRun: /^(check|run)_/.test(message.id),
      rule: rule.document === "clef" ? "" : `${rule.document}, ${rule.section}`,
      fix: fix && fixPlace && {place: fixPlace, text: fix.text},
    };
  }

  /** @param {string} severity */
  const count = severity => messages.filter(message => message.severity === severity).length;
  // Errors are kept whatever their position, or a flood of warnings could hide why there is no IR.
  const shown = messages.filter((message, at) => at < MOST_MESSAGES || message.severity === "error");
  const findings = shown.slice(0, 2 * MOST_MESSAGES).map(findingOf);
  return {findings, errors: count("error"), warnings: count("warning"), omitted: messages.length - findings.length};
}
