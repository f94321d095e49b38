// driver/workbench/page/model.js: unpacks what page_data.c wrote, and says what corresponds to what.
"use strict";

/**
 * @typedef {object} PageData A place is an offset in all the files' text, or -1. A word is an index in `strings`.
 * @property {string} target
 * @property {{path: string, text: string}[]} files
 * @property {string[]} strings
 * @property {number[][]} nodes parent, flags, start, end, role, kind, detail, type, and each fact's topic and text
 * @property {number[][]} tokens start, end, node, kind, text, macro
 * @property {number[][]} messages start, end, severity, text
 * @property {{text: string, node: number, steps: PackedStep[]}[]} ir the parts of the module: see page_history.h
 * @property {{name: string, summary: string}[]} passes none without -O
 * @property {number} mostChanges
 */

/**
 * @typedef {object} TreeNode Its descendants are the nodes up to `last`.
 * @property {number} index
 * @property {number} last
 * @property {number} depth
 * @property {TreeNode | undefined} parent
 * @property {number} flags
 * @property {number} start
 * @property {number} end
 * @property {string} role
 * @property {string} kind
 * @property {string} detail
 * @property {string} type
 * @property {number[]} facts
 */

/** @typedef {{start: number, end: number, node?: TreeNode, kind: string, text: string, macro: string}} Token */
/** @typedef {{start: number, end: number, severity: string, text: string}} Message */
/** @typedef {{start: number, end: number, number: number, path: string}} Line `number` counts from 1 in each file. */

/**
 * What is pointed at, and so is lit exactly; what is inside it is lit more faintly.
 * @typedef {object} Subject
 * @property {TreeNode} [node]
 * @property {{start: number, end: number}} [span] in place of the node's
 * @property {Token} [token]
 * @property {{first: number, last: number}} [irLines]
 * @property {Message} [message]
 */

/** @typedef {"exact" | "near" | ""} Light */

const IS_WRITTEN = 1, IS_IMPLICIT = 2, IS_LVALUE = 4, IS_WRAPPER = 8;

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * All text enters the page through here, and so is never read as markup.
 * @param {string} tag @param {string} className @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * The last of `count` rising keys that is at most `key`; 0 if there is none.
 * @param {number} count @param {(index: number) => number} keyAt @param {number} key
 */
function lastAtMost(count, keyAt, key) {
  let low = 0;
  for (let high = count - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (keyAt(middle) <= key) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** @param {string} text @param {number} most */
function clipped(text, most) {
  return text.length > most ? text.slice(0, most - 1) + "…" : text;
}

/** @param {PageData} data */
function unpackNodes({nodes: rows, strings}) {
  /** @type {TreeNode[]} */
  const nodes = [];
  rows.forEach((row, index) => {
    /** @type {TreeNode | undefined} */
    const parent = nodes[row[0]];
    nodes.push({
      index, last: index, depth: parent ? parent.depth + 1 : 0, parent, flags: row[1], start: row[2], end: row[3],
      role: strings[row[4]], kind: strings[row[5]], detail: strings[row[6]], type: strings[row[7]], facts: row.slice(8),
    });
  });
  for (let index = nodes.length - 1; index >= 0; index--) {
    const {parent, last} = nodes[index];
    if (parent) parent.last = Math.max(parent.last, last);
  }
  return nodes;
}

/** @param {PageData} data */
function splitLines({files}) {
  /** @type {Line[]} */
  const lines = [];
  let start = 0;
  for (const {path, text} of files) {
    text.split("\n").forEach((line, index) => {
      lines.push({start, end: start + line.length, number: index + 1, path});
      start += line.length + 1;
    });
  }
  return lines;
}

class Model {
  /** @param {PageData} data */
  constructor(data) {
    const words = data.strings;
    this.data = data;
    this.text = data.files.map(file => file.text).join("\n");
    this.lines = splitLines(data);
    this.nodes = unpackNodes(data);
    /** @type {Token[]} */
    this.tokens = data.tokens.map(([start, end, node, kind, text, macro]) =>
      ({start, end, node: this.nodes[node], kind: words[kind], text: words[text], macro: words[macro]}));
    /** @type {Message[]} */
    this.messages = data.messages.map(([start, end, severity, text]) =>
      ({start, end, severity: words[severity], text: words[text]}));
    /** @type {(IrFunction | {rows: IrRow[]})[]} */
    this.irParts = data.ir.map(({text, node, steps}) => steps.length > 0 ? new IrFunction(text, steps, this.nodes) : {
      rows: text.split("\n").slice(0, -1)
        .map((line, at) => ({text: line, node: this.nodes[at ? -1 : node], change: ""})),
    });
    this.functions = this.irParts.flatMap(part => part instanceof IrFunction ? [part] : []);
    /** @type {IrRow[]} */
    this.irRows = [];
    this.joinIr();
  }

  /** Puts the module's text together, with each function at its current step. */
  joinIr() {
    this.irRows = [];
    for (const part of this.irParts) {
      if (part instanceof IrFunction) part.line = this.irRows.length;
      for (const row of part.rows) this.irRows.push(row);
    }
  }

  /** @param {number} offset */
  lineIndexAt(offset) {
    return lastAtMost(this.lines.length, index => this.lines[index].start, offset);
  }

  /**
   * "12:5"
   * @param {number} offset
   */
  placeAt(offset) {
    const line = this.lines[this.lineIndexAt(offset)];
    return `${line.number}:${offset - line.start + 1}`;
  }

  /** @param {{start: number, end: number}} span @param {number} most */
  excerpt({start, end}, most) {
    return start < 0 ? "" : clipped(this.text.slice(start, Math.min(end, start + 4 * most)).replace(/\s+/g, " "), most);
  }

  /**
   * The shortest written node there; of several that a macro made, the outermost.
   * @param {number} offset
   */
  nodeAt(offset) {
    /** @type {TreeNode | undefined} */
    let best;
    for (const node of this.nodes) {
      const isThere = node.start <= offset && offset < node.end && node.flags & IS_WRITTEN;
      if (isThere && (!best || node.end - node.start < best.end - best.start)) best = node;
    }
    return best;
  }

  /**
   * The index of the function whose text has the line, or -1.
   * @param {number} line
   */
  functionAt(line) {
    const {functions} = this;
    const index = lastAtMost(functions.length, at => functions[at].line, line);
    const found = functions[index];
    return found && found.line <= line && line < found.line + found.rows.length ? index : -1;
  }
}

/** How brightly each thing is lit for one subject. */
class Lighting {
  /** @param {Model} model @param {Subject} subject */
  constructor(model, subject) {
    this.model = model;
    this.subject = subject;
    this.span = subject.span ?? subject.node ?? {start: -1, end: -1};
    // What was written stands also for the conversions around it: they are what has instructions.
    this.top = subject.node;
    if (this.top && this.top.flags & IS_WRITTEN) {
      while (this.top.parent && this.top.parent.flags & IS_WRAPPER) this.top = this.top.parent;
    }
  }

  /** @param {TreeNode | undefined} node @returns {Light} */
  ofNode(node) {
    const {top, subject} = this;
    if (!node || !top || !subject.node || node.index < top.index || node.index > top.last) return "";
    return node.index <= subject.node.index ? "exact" : "near";
  }

  /** @param {Token} token @returns {Light} */
  ofToken(token) {
    if (token === this.subject.token || (token.node && token.node === this.subject.node)) return "exact";
    return this.span.start <= token.start && token.end <= this.span.end ? "near" : "";
  }

  /** @param {number} line @returns {Light} */
  ofIrLine(line) {
    const {irLines} = this.subject;
    if (irLines && irLines.first <= line && line <= irLines.last) return "exact";
    const light = this.ofNode(this.model.irRows[line].node);
    return irLines && light ? "near" : light;
  }

  /** @param {{first: number, last: number}} lines @returns {Light} */
  ofIrLines({first, last}) {
    return brightest(last - first + 1, at => this.ofIrLine(first + at)).light;
  }
}

/**
 * The first of `count` things that is lit exactly, or else the first that is lit at all.
 * @param {number} count @param {(index: number) => Light} lightOf @returns {{index: number, light: Light}}
 */
function brightest(count, lightOf) {
  let near = -1;
  for (let index = 0; index < count; index++) {
    const light = lightOf(index);
    if (light === "exact") return {index, light};
    if (light && near < 0) near = index;
  }
  return {index: near, light: near < 0 ? "" : "near"};
}
