// driver/workbench/page/stages.js: the panes of the tokens, the typed tree and the IR.
"use strict";

class TokenPane extends ListPane {
  /** @param {Host} host */
  constructor(host) { super(host, "tokens", "There are no tokens."); }

  count() { return this.model.tokens.length; }

  /** @param {number} row */
  textOf(row) { return this.model.tokens[row].text; }

  /** @param {number} row */
  lightOf(row) { return this.host.lighting.ofToken(this.model.tokens[row]); }

  /** @param {number} row */
  contentOf(row) {
    const {start, kind, text, macro} = this.model.tokens[row];
    return [
      element("span", "gutter", this.model.placeAt(start).padStart(7)),
      element("span", "faint", kind.padEnd(11)),
      element("span", kind, clipped(text, LONGEST_ROW).padEnd(12)),
      element("span", "macro", macro && ` from ${macro}`),
    ];
  }

  /** @param {number} row @returns {Subject} */
  subjectOf(row) {
    const token = this.model.tokens[row], node = token.node ?? this.model.nodeAt(token.start);
    return {token, node, span: node ? undefined : token};
  }
}

const DEEPEST_INDENT = 32;

class TreePane extends ListPane {
  /** @param {Host} host */
  constructor(host) {
    super(host, "tree", "Nothing is declared.");
    /** @type {Set<TreeNode>} */
    this.closed = new Set();
    this.shown = this.model.nodes;
  }

  count() { return this.shown.length; }

  /** @param {number} row */
  textOf(row) {
    const {kind, detail, type} = this.shown[row];
    return `${kind} ${detail} ${type}`;
  }

  /** @param {number} row */
  lightOf(row) { return this.host.lighting.ofNode(this.shown[row]); }

  /** @param {number} row */
  contentOf(row) {
    const node = this.shown[row], style = node.flags & (IS_IMPLICIT | IS_WRAPPER) ? "implicit" : "";
    const indent = "│ ".repeat(Math.min(node.depth, DEEPEST_INDENT));
    return [
      element("span", "guide", indent),
      element("span", "faint", node.depth > DEEPEST_INDENT ? `[${node.depth}] ` : ""),
      element("span", "twist anchor", node.last === node.index ? "· " : this.closed.has(node) ? "▸ " : "▾ "),
      element("span", "role", node.role && `${node.role}: `),
      element("span", `${style} ${node.kind === "error" ? "error" : node.type ? "" : "keyword"}`, node.kind),
      element("span", `${style} ${style ? "" : "detail"}`, node.detail && ` ${node.detail}`),
      element("span", `${style} type`, node.type && ` ${node.type}`),
      element("span", "faint", node.flags & IS_LVALUE ? " lvalue" : ""),
    ];
  }

  /** @param {number} row @returns {Subject} */
  subjectOf(row) { return {node: this.shown[row]}; }

  listOpenNodes() {
    const {nodes} = this.model;
    this.shown = [];
    for (let at = 0; at < nodes.length; at = 1 + (this.closed.has(nodes[at]) ? nodes[at].last : at)) {
      this.shown.push(nodes[at]);
    }
    this.rows.replaceChildren();
  }

  /** @param {TreeNode} node */
  toggle(node) {
    if (!this.closed.delete(node) && node.last > node.index) this.closed.add(node);
    this.listOpenNodes();
  }

  /** @param {number} row @param {HTMLElement} [part] */
  choose(row, part) {
    if (part?.classList.contains("twist")) this.toggle(this.shown[row]);
    super.choose(row, part);
  }

  /** @param {string} key */
  onKey(key) {
    const row = this.cursor, node = this.shown[row], closes = key === "ArrowLeft";
    if (!node || (!closes && key !== "ArrowRight")) return super.onKey(key);
    const hasChildren = node.last > node.index;
    if (hasChildren && this.closed.has(node) !== closes) {
      this.toggle(node);
      this.choose(row);
    } else if (closes) {
      this.choose(node.parent ? this.shown.indexOf(node.parent) : row);
    } else {
      this.choose(hasChildren ? row + 1 : row);
    }
    return true;
  }

  rowOfSubject() {
    const {node} = this.host.lighting.subject, closedCount = this.closed.size;
    if (!node) return -1;
    for (let outer = node.parent; outer; outer = outer.parent) this.closed.delete(outer);
    if (this.closed.size < closedCount) this.listOpenNodes();
    return lastAtMost(this.shown.length, row => this.shown[row].index, node.index);
  }
}

/** @type {[RegExp, string][]} The parts of a line of IR, and their colours. The last is any other word. */
const IR_COLORS = [
  [/c?"[^"]*"/, "string"],
  [/@[\w.$-]+/, "builtin"],
  [/%[\w.$-]+/, ""],
  [/^[\w.$-]+:/, "detail"],
  [/[!#][\w.]+/, "faint"],
  [/\b(?:i\d+|void|half|float|double|ptr|label)\b/, "type"],
  [/-?\b\d[\w.+]*/, "number"],
  [/\w+/, "faint"],
];
const IR_PARTS = new RegExp(IR_COLORS.map(([pattern]) => `(${pattern.source})|`).join("") + "[^]", "g");

class IrPane extends ListPane {
  /** @param {Host} host */
  constructor(host) {
    super(host, "ir", "There is no IR, because the source has errors.");
    this.view.classList.toggle("has-steps", this.model.data.passes.length > 0);
  }

  count() { return this.model.irRows.length; }

  /** @param {number} row */
  textOf(row) { return this.model.irRows[row].text; }

  /** @param {number} row */
  lightOf(row) { return this.host.lighting.ofIrLine(row); }

  /** @param {number} row */
  contentOf(row) {
    let hasOpcode = false;
    return [...clipped(this.textOf(row), LONGEST_ROW).matchAll(IR_PARTS)].map(([text, ...groups]) => {
      const group = groups.findIndex(Boolean), isOpcode = group === IR_COLORS.length - 1 && !hasOpcode;
      hasOpcode = hasOpcode || isOpcode;
      return group < 0 ? text : element("span", isOpcode ? "keyword" : IR_COLORS[group][1], text);
    });
  }

  /** @param {number} row @returns {Subject} */
  subjectOf(row) { return {node: this.model.irRows[row].node, irLines: {first: row, last: row}}; }

  /** @param {HTMLElement} line @param {number} row */
  fillRow(line, row) {
    super.fillRow(line, row);
    const {change} = this.model.irRows[row];
    if (change) line.classList.add(change);
  }

  /**
   * Brings the step's first change into view, or else its function, unless that is in view already.
   * @param {IrFunction} stepped
   */
  showNewStep({line, rows}) {
    const {view} = this, changed = rows.flatMap(({change}, at) => change ? [line + at] : []);
    const wanted = changed.length > 0 ? changed : rows.map((_, at) => line + at);
    const first = view.scrollTop / ROW_HEIGHT, last = first + view.clientHeight / ROW_HEIGHT - 2;
    this.cursor = -1;
    this.rows.replaceChildren();
    this.draw();
    if (!wanted.some(row => first <= row && row <= last)) view.scrollTop = (wanted[0] - 3) * ROW_HEIGHT;
    this.draw();
  }
}
