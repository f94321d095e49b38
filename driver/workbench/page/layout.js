// driver/workbench/page/layout.js: places the blocks of a control-flow graph in layers (Sugiyama's method).
// An edge that passes a layer takes a narrow cell in it, so it crosses no block. Edges to one block share those cells:
// a thousand `break`s are one line, not a thousand.
"use strict";

/**
 * @typedef {object} Cell A block, or a place where edges pass.
 * @property {number} layer
 * @property {number} width 0 unless it is a block
 * @property {number} x of its middle
 * @property {Cell[]} above what it is joined to
 * @property {Cell[]} below
 */

/**
 * @typedef {object} Stretch The part of an edge between two cells.
 * @property {Cell} from
 * @property {Cell} to
 * @property {boolean} isBack it is part of an edge that closes a loop
 * @property {number} [exit] if `from` is a block, which of its successors this leads to
 */

const CELL_GAP = 16, MOST_CELLS = 40000, SWEEPS = 6;

/**
 * Every block before those that it leads to, but for edges that close a loop.
 * @param {number[][]} successors
 */
function reversePostorder(successors) {
  const unvisited = successors.map(list => list.length), isSeen = successors.map(() => false);
  /** @type {number[]} */
  const order = [];
  successors.forEach((_, root) => {
    /** @type {number[]} */
    const stack = isSeen[root] ? [] : [root];
    while (stack.length > 0) {
      const block = stack[stack.length - 1];
      isSeen[block] = true;
      if (unvisited[block] === 0) {
        order.push(block);
        stack.pop();
        continue;
      }
      const next = successors[block][--unvisited[block]];
      if (!isSeen[next]) stack.push(next);
    }
  });
  return order.reverse();
}

/** @param {Cell} cell @param {Cell[]} neighbors */
function pulledTo(cell, neighbors) {
  let sum = 0, total = 0;
  for (const neighbor of neighbors) {
    const weight = cell.width || neighbor.width ? 1 : 8; // long edges are kept straight
    sum += weight * neighbor.x;
    total += weight;
  }
  return total ? sum / total : cell.x;
}

/**
 * Moves the cells as little as keeps them apart: those that would overlap move as one group.
 * @param {Cell[]} layer
 */
function spread(layer) {
  /** @type {{cells: Cell[], width: number, left: number}[]} */
  const groups = [];
  for (const cell of layer) {
    const width = cell.width + CELL_GAP;
    let group = {cells: [cell], width, left: cell.x - width / 2};
    for (let last; (last = groups[groups.length - 1]) && last.left + last.width > group.left; group = last) {
      const share = group.cells.length / (group.cells.length + last.cells.length);
      last.left += share * (group.left - last.width - last.left);
      last.width += group.width;
      for (const member of group.cells) last.cells.push(member);
      groups.pop();
    }
    groups.push(group);
  }
  for (let {cells, left} of groups) {
    for (const cell of cells) {
      cell.x = left + (cell.width + CELL_GAP) / 2;
      left += cell.width + CELL_GAP;
    }
  }
}

class GraphLayout {
  /** @param {number[][]} successors of each block @param {number[]} widths @param {boolean} isTree */
  constructor(successors, widths, isTree) {
    /** @type {Cell[][]} */
    this.layers = [];
    /** @type {Stretch[]} */
    this.stretches = [];
    /** @type {Map<string, Cell>} */
    this.passes = new Map();
    /** @type {Cell[]} */
    this.blocks = widths.map(width => ({layer: 0, width, x: 0, above: [], below: []}));

    const order = reversePostorder(successors), position = successors.map(() => 0);
    order.forEach((block, at) => { position[block] = at; });
    for (const from of order) {
      for (const to of successors[from].filter(next => position[next] > position[from])) {
        this.blocks[to].layer = Math.max(this.blocks[to].layer, this.blocks[from].layer + 1);
      }
      this.add(this.blocks[from]);
    }
    for (const from of order) {
      successors[from].forEach((to, exit) => this.route(from, to, exit, position[to] <= position[from]));
    }
    this.arrange(isTree);
  }

  /** @param {Cell} cell */
  add(cell) {
    while (this.layers.length <= cell.layer) this.layers.push([]);
    this.layers[cell.layer].push(cell);
  }

  /** @param {Stretch} stretch */
  join(stretch) {
    const {from, to} = stretch;
    this.stretches.push(stretch);
    if (from.layer === to.layer) return;
    const [upper, lower] = from.layer < to.layer ? [from, to] : [to, from];
    upper.below.push(lower);
    lower.above.push(upper);
  }

  /**
   * An edge that closes a loop turns under its block, passes every layer up to its target's, and turns again.
   * @param {number} source @param {number} target @param {number} exit @param {boolean} isBack
   */
  route(source, target, exit, isBack) {
    const start = this.blocks[source], end = this.blocks[target], step = isBack ? -1 : 1;
    let from = start;
    const first = isBack ? start.layer : start.layer + 1, stop = isBack ? end.layer - 1 : end.layer;
    for (let layer = first; layer !== stop && this.passes.size < MOST_CELLS; layer += step) {
      const key = `${target} ${layer}`, shared = this.passes.get(key);
      const to = shared ?? {layer, width: 0, x: 0, above: [], below: []};
      this.join({from, to, isBack, exit: from === start ? exit : undefined});
      if (shared) return;
      this.passes.set(key, to);
      this.add(to);
      from = to;
    }
    this.join({from, to: end, isBack, exit: from === start ? exit : undefined});
  }

  /** @param {boolean} keepsOrder a tree's edges do not cross in the order in which its blocks were added */
  arrange(keepsOrder) {
    this.layers.forEach(spread);
    for (let sweep = 0; sweep <= 2 * SWEEPS; sweep++) {
      const isDown = sweep % 2 === 0;
      for (const layer of isDown ? this.layers : [...this.layers].reverse()) {
        const isOrdering = sweep < SWEEPS;
        for (const cell of layer) {
          cell.x = pulledTo(cell, !isOrdering ? cell.above.concat(cell.below) : isDown ? cell.above : cell.below);
        }
        if (isOrdering && !keepsOrder) layer.sort((a, b) => a.x - b.x);
        spread(layer);
      }
    }
    const cells = this.layers.flat();
    const left = cells.reduce((least, cell) => Math.min(least, cell.x - cell.width / 2), Infinity) - CELL_GAP;
    for (const cell of cells) cell.x -= left;
  }

  width() {
    return this.layers.flat().reduce((most, cell) => Math.max(most, cell.x + cell.width / 2), 0) + CELL_GAP;
  }
}
