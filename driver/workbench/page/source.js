// driver/workbench/page/source.js: the source pane. Its colours are those of the tokens that the parser read, so
// comments, directives and skipped groups are what is left faint.
"use strict";

/** @typedef {{start: number, end: number, kind: string, token?: Token}} Piece A stretch of one line. */

class SourcePane extends ListPane {
  /** @param {Host} host */
  constructor(host) {
    super(host, "source", "");
    this.offset = -1;
    this.gutterWidth = String(this.model.lines.reduce((most, line) => Math.max(most, line.number), 0)).length;
    /** @type {Map<number, Token>} For a macro's call, one of the tokens that it gave. */
    this.tokensByStart = new Map(this.model.tokens.map(token => [token.start, token]));
    const faults = this.model.messages.filter(message => message.severity !== "note");
    this.underlines = new Map(faults.map(message => [message.start, `has-${message.severity}`]));
  }

  count() { return this.model.lines.length; }

  /** @param {number} row */
  textOf(row) {
    const {start, end} = this.model.lines[row];
    return this.model.text.slice(start, end);
  }

  changesContent() { return true; }

  /** @param {number} row */
  piecesOf(row) {
    const {text, lines} = this.model, line = lines[row], end = Math.min(line.end, line.start + LONGEST_ROW);
    const word = /\s+|[\p{L}\p{N}_$]+|[^]/uy;
    /** @type {Piece[]} */
    const pieces = [];
    for (let start = line.start; start < end; start = pieces[pieces.length - 1].end) {
      const token = this.tokensByStart.get(start);
      word.lastIndex = start;
      word.test(text);
      const stop = token && !token.macro && token.end > start ? token.end : word.lastIndex;
      const kind = !token ? "faint" : token.macro ? "macro" : token.kind;
      pieces.push({start, end: Math.min(end, stop), kind, token});
    }
    return pieces;
  }

  /** @param {Piece} piece */
  drawPiece({start, end, kind, token}) {
    const {lighting} = this.host, {span} = lighting;
    const isInside = span.start <= start && end <= span.end;
    const isExact = lighting.subject.span || (token && lighting.ofToken(token) === "exact");
    const light = !isInside ? "" : isExact ? "exact" : "near";
    const classes = `${kind} ${light} ${this.underlines.get(start) ?? ""} ${start === this.offset ? "anchor" : ""}`;
    const drawn = element("span", classes, this.model.text.slice(start, end));
    drawn.dataset.offset = String(start);
    return drawn;
  }

  /** @param {number} row */
  contentOf(row) {
    const line = this.model.lines[row];
    const content = [element("span", "gutter", String(line.number).padStart(this.gutterWidth))];
    content.push(...this.piecesOf(row).map(piece => this.drawPiece(piece)));
    if (line.end - line.start > LONGEST_ROW) content.push(element("span", "faint", " …"));
    // The last row of a file is the empty one after its last line end, and so has room for the next file's name.
    const next = this.model.lines[row + 1];
    if (next?.number !== 1) return content;
    const heading = element("span", "heading", `── ${next.path} ──`);
    return line.start === line.end ? [heading] : [...content, "  ", heading];
  }

  /** @param {number} row @param {HTMLElement} [part] @returns {Subject} */
  subjectOf(row, part) {
    const line = this.model.lines[row], pointed = part?.dataset.offset;
    if (pointed) this.offset = Number(pointed);
    else if (part || this.offset < line.start || this.offset > line.end) this.offset = this.stops(row)[0] ?? line.start;
    const token = this.tokensByStart.get(this.offset), written = token?.macro ? undefined : token;
    const message = this.model.messages.find(each => each.start <= this.offset && this.offset < each.end);
    const node = written?.node ?? this.model.nodeAt(this.offset);
    return {node, token: written, message, span: node ? undefined : token};
  }

  /**
   * Where the cursor can stand.
   * @param {number} row
   */
  stops(row) {
    return this.piecesOf(row).filter(piece => piece.token).map(piece => piece.start);
  }

  /** @param {string} key */
  onKey(key) {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    if (!step) return super.onKey(key);
    for (let row = Math.max(this.cursor, 0); row >= 0 && row < this.count(); row += step) {
      const further = this.stops(row).filter(offset => (offset - this.offset) * step > 0);
      if (further.length > 0) {
        this.offset = further[step > 0 ? 0 : further.length - 1];
        this.choose(row);
        break;
      }
    }
    return true;
  }

  rowOfSubject() {
    const {span, subject} = this.host.lighting;
    const {start} = subject.token ?? span;
    if (start < 0) return -1;
    this.offset = start;
    return this.model.lineIndexAt(start);
  }
}
