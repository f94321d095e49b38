// driver/workbench/page/history.js: plays back the steps that page_history.c recorded, and says what each one changed.
"use strict";

/**
 * @typedef {[string, number, number, number[], ...number[]]} PackedItem text, id, next, nodes, and a block's links
 * @typedef {[number, PackedItem[], ...number[][]]} PackedStep its cause, the items that differ, and the remarks
 * @typedef {"added" | "changed" | "moved" | "removed" | ""} Change
 * @typedef {{text: string, node?: TreeNode, change: Change, before?: string}} IrRow A line of the IR.
 */

/**
 * @typedef {object} Item A function's heading, a block's label or an instruction, at one step.
 * @property {number} id
 * @property {string} text
 * @property {number[]} nodes its own, and for a switch, that of each case
 * @property {number[]} links only a block has any: its immediate dominator, and then its successors
 * @property {number} block the id of the one that it is in
 */

/**
 * @typedef {object} Block
 * @property {number} first its first line, counted from the function's
 * @property {number} last the line at which its terminator starts
 * @property {number[]} successors indices among the function's blocks
 * @property {number} dominator likewise; -1 for the entry, and for a block that nothing reaches
 * @property {Change} change
 */

const HEADING = 0, NO_ITEM = -1, STEP_UNOPTIMIZED = -1, STEP_REMAINING_PASSES = -2;

/**
 * Says how an item differs from what it was. One that is in another block has not moved if blocks were merged or split.
 * @param {Map<number, Item>} before @param {Map<number, Item>} now @returns {(item: Item) => Change}
 */
function comparing(before, now) {
  const terminators = new Map([...before.values()].map(({id, block}) => [block, id]));
  /** @param {number} block */
  const isWhole = block => now.has(block) && (now.get(terminators.get(block) ?? NO_ITEM)?.block ?? block) === block;
  return ({id, text, block}) => {
    const old = before.get(id);
    if (!old) return "added";
    if (old.block !== block && isWhole(old.block)) return "moved";
    return old.text === text ? "" : "changed";
  };
}

/**
 * The items of `now`, and among them those that are gone, each after the last that has stayed in its place.
 * @param {Map<number, Item>} before @param {Map<number, Item>} now
 */
function withChanges(before, now) {
  const changeOf = comparing(before, now);
  /** @type {Map<number, Item[]>} */
  const goneAfter = new Map([[NO_ITEM, []]]);
  let anchor = NO_ITEM;
  for (const old of before.values()) {
    const item = now.get(old.id);
    if (!item) goneAfter.get(anchor)?.push(old);
    else if (changeOf(item) !== "moved") goneAfter.set(anchor = old.id, []);
  }
  /** @param {number} id @returns {{item: Item, change: Change}[]} */
  const gone = id => (goneAfter.get(id) ?? []).map(item => ({item, change: "removed"}));
  return [...gone(NO_ITEM), ...[...now.values()].flatMap(item => [{item, change: changeOf(item)}, ...gone(item.id)])];
}

/** A function that the module defines, at one of its steps. */
class IrFunction {
  /** @param {PageData["ir"][0]} part @param {TreeNode[]} nodes */
  constructor({text, title, node, steps}, nodes) {
    this.name = text;
    this.title = title;
    /** @type {TreeNode | undefined} */
    this.node = nodes[node];
    this.steps = steps;
    this.nodes = nodes;
    this.step = 0;
    this.line = 0; // in the module's text
    /** @type {IrRow[]} */
    this.rows = [];
    /** @type {Block[]} */
    this.blocks = [];
    this.counts = {added: 0, changed: 0, moved: 0, removed: 0};
    this.goTo(0);
  }

  /**
   * By id, in the function's order.
   * @param {number} step
   */
  itemsAt(step) {
    /** @type {PackedItem[]} */
    const latest = [];
    for (const [, changed] of this.steps.slice(0, step + 1)) for (const item of changed) latest[item[1]] = item;
    /** @type {Map<number, Item>} */
    const items = new Map();
    for (let at = latest[HEADING][0] ? HEADING : NO_ITEM, block = NO_ITEM; at !== NO_ITEM; at = latest[at][2]) {
      const [text, id, , nodes, ...links] = latest[at];
      if (links.length > 0) block = id;
      items.set(id, {id, text, nodes, links, block});
    }
    return items;
  }

  /** @param {number} step */
  goTo(step) {
    const now = this.itemsAt(step), before = step > 0 ? this.itemsAt(step - 1) : now;
    const indices = new Map([...now.values()].filter(item => item.links.length > 0).map(({id}, at) => [id, at]));
    this.step = step;
    this.rows = [];
    this.blocks = [];
    this.counts = {added: 0, changed: 0, moved: 0, removed: 0};
    for (const {item, change} of withChanges(before, now)) {
      const isLabel = item.links.length > 0, block = this.blocks[this.blocks.length - 1];
      if (isLabel && this.rows.length > 1) this.rows.push({text: "", change: ""});
      if (change) this.counts[change]++;
      if (isLabel && change !== "removed") {
        const [dominator, ...successors] = item.links.map(id => indices.get(id) ?? -1);
        this.blocks.push({first: this.rows.length, last: this.rows.length, successors, dominator, change});
      } else if (block) {
        if (change !== "removed") block.last = this.rows.length;
        if (change && !block.change && (change !== "removed" || now.has(item.block))) block.change = "changed";
      }
      this.addRows(item, change, before.get(item.id)?.text ?? item.text);
    }
    this.rows.push({text: "}", node: this.node, change: now.size > 0 ? "" : "removed"}, {text: "", change: ""});
  }

  /**
   * A switch takes several lines, and an entry block without a name takes none.
   * @param {Item} item @param {Change} change @param {string} oldText
   */
  addRows({text, nodes}, change, oldText) {
    const before = oldText === text ? undefined : oldText;
    for (const [at, line] of text ? text.split("\n").entries() : []) {
      this.rows.push({text: line, node: this.nodes[nodes[at] ?? nodes[0]], change, before});
    }
  }
}
