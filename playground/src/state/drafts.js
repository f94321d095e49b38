// playground/src/state/drafts.js: keeps each piece of work that was typed, in the browser's storage.
// Invariant: a tab replaces only the revision of a draft that it wrote itself, so no tab overwrites another's typing.
import {checkedWork} from "./work.js";

/** @import {Work} from "./work.js" */
/** @typedef {{key: string, revision: string}} DraftName */
/** @typedef {DraftName & {time: number, work: Work}} Draft */

const PREFIX = "clef-draft-";

/** @type {Map<string, Draft>} Those that the storage refused last until the tab is closed. */
const unstored = new Map();

const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {string} key @returns {Draft | undefined} */
function readDraft(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    const {revision, time, work} = JSON.parse(localStorage[key]);
    return {key, revision, time: Number(time), work: checkedWork(work)};
  } catch {
    return undefined; // It is gone or damaged, or the browser allows no storage.
  }
}

function storedKeys() {
  try {
    return Object.keys(localStorage).filter(key => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** The newest comes first. */
export function listDrafts() {
  const keys = new Set([...storedKeys(), ...unstored.keys()]);
  return [...keys].flatMap(key => readDraft(key) ?? []).sort((a, b) => b.time - a.time);
}

/**
 * Replaces the `earlier` draft if it is still as this tab left it, and otherwise starts a new one.
 * @param {Work} work @param {DraftName | undefined} earlier
 */
export function saveDraft(work, earlier) {
  const isOurs = earlier && readDraft(earlier.key)?.revision === earlier.revision;
  const name = {key: isOurs ? earlier.key : PREFIX + randomName(), revision: randomName()};
  const draft = {...name, time: Date.now(), work};
  try {
    localStorage.setItem(name.key, JSON.stringify(draft));
    unstored.delete(name.key);
  } catch {
    unstored.set(name.key, draft);
  }
  return {name, isStored: !unstored.has(name.key)};
}

/** @param {string} key */
export function deleteDraft(key) {
  unstored.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(key);
}

export const hasUnstoredDrafts = () => unstored.size > 0;
