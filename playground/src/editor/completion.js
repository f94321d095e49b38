// playground/src/editor/completion.js: completes the names of builtins, from clef's table, and shows their signatures.
import {completeAnyWord} from "@codemirror/autocomplete";
import {syntaxTree} from "@codemirror/language";
import {make} from "../dom.js";
import {ClefWorker} from "../worker/client.js";

/** @import {Completion, CompletionSource} from "@codemirror/autocomplete" */
/** @import {Work} from "../state/work.js" */

/**
 * A row of `clef builtins --json`.
 * @typedef {{names: string[], available: boolean, signature: string, where: string?, needs: string?}} BuiltinRow
 */

const MOST_ROWS_SHOWN = 6;

/** @param {BuiltinRow[]} rows */
function describe(rows) {
  const shown = rows.slice(0, MOST_ROWS_SHOWN).map(({signature, where, needs, available}) => {
    const remarks = [where && `where ${where}`, !available && `needs ${needs}`].filter(Boolean).join("; ");
    return make("div", {}, make("code", {}, signature), make("small", {}, remarks));
  });
  const more = rows.length > shown.length ? `and ${rows.length - shown.length} more` : "";
  return make("div", {class: "signatures"}, ...shown, more);
}

/** One choice for each name. One that these flags do not allow comes last. @param {BuiltinRow[]} table */
function choicesOf(table) {
  /** @type {Map<string, BuiltinRow[]>} */
  const rowsByName = new Map();
  for (const row of table) for (const name of row.names) rowsByName.set(name, [...(rowsByName.get(name) ?? []), row]);
  return Array.from(rowsByName, ([label, rows]) => {
    const allowed = rows.filter(row => row.available);
    const detail = allowed.length > 0 ? allowed[0].signature : `needs ${rows[0].needs}`;
    const boost = allowed.length === 0 ? -50 : label.startsWith("__") ? -20 : 0;
    return {label, detail, boost, info: () => describe(allowed.length > 0 ? allowed : rows)};
  });
}

/** The table depends on the options and the rows, and is read again when they have changed. */
export class BuiltinChoices {
  constructor() {
    this.worker = new ClefWorker();
    this.key = "";
    /** @type {Promise<Completion[]>} */
    this.choices = Promise.resolve([]);
  }

  /** Faulty rows or flags leave the choices as they were. @param {Work} work */
  for(work) {
    const key = JSON.stringify([work.language, work.target, work.rows, work.flags]);
    if (key !== this.key) {
      const earlier = this.choices;
      this.key = key;
      this.worker.stop();
      this.choices = this.worker.call("builtins", work).then(
        table => (table ? choicesOf(table) : earlier),
        () => earlier,
      );
    }
    return this.choices;
  }
}

/**
 * Offers the builtins, the keywords and the source's own words.
 * @param {() => Promise<Completion[]>} builtins @param {() => string[]} keywords @returns {CompletionSource}
 */
export function completer(builtins, keywords) {
  return async context => {
    const word = context.matchBefore(/[A-Za-z_]\w*/);
    const isInText = /comment|string|number/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    if (isInText || !(context.explicit || (word && word.text.length >= 3))) return null;
    const own = (await completeAnyWord(context))?.options ?? [];
    const all = [...own, ...keywords().map(label => ({label})), ...(await builtins())];
    const options = [...new Map(all.map(choice => [choice.label, choice])).values()];
    return {from: word?.from ?? context.pos, options, validFor: /^\w*$/};
  };
}
