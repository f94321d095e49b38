// playground/src/worker/jobs.js: what the page can ask of clef. Each job bounds what it sends back, so that the
// page's own thread never has much to do.
import {planOf, SAMPLE_PICTURE} from "../run/parameters.js";
import {extensionOf, sourceName} from "../state/work.js";
import {command, compileFlags, languageFlags, OUTPUT} from "./command.js";

/** @import {Clef} from "../../../node/clef.js" */
/** @import {BuiltinRow} from "../editor/completion.js" */
/** @import {RunObject} from "../run/numbers.js" */
/** @import {Reflection} from "../run/parameters.js" */
/** @import {Work} from "../state/work.js" */

const LARGEST_STAGES = 6 << 20;
const LARGEST_REFLECTION = 1 << 20;
const MOST_PRINTED = 50_000;
const MOST_LANES = 256;

/** @param {Uint8Array} bytes */
const textOf = bytes => new TextDecoder().decode(bytes);

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** An element with very many numbers is shown as bytes. @param {any} object @returns {RunObject} */
function unpackObject({bytes, png, ...object}) {
  const asBytes = object.numbers.length > MOST_LANES && {
    element_size: 1,
    numbers: [{kind: "uint", size: 1, offset: 0}],
  };
  return {...object, ...asBytes, bytes: bytesOf(bytes).buffer, png: png && bytesOf(png).buffer};
}

export class Jobs {
  /** @param {Clef} clef @param {(text: string) => void} print */
  constructor(clef, print) {
    this.clef = clef;
    this.print = print;
  }

  /** The messages and the IR's text alone, which take a twentieth of the time of `compile`. @param {Work} work */
  sketch(work) {
    const words = [
      sourceName(work),
      ...compileFlags(work),
      "-fno-discard-value-names",
      "-S",
      "-emit-llvm",
      "-o",
      OUTPUT,
    ];
    const {report, output} = command(this.clef, work, words);
    // With -O the pane shows one of the passes, and its values have other numbers.
    const isShown = output && output.length <= LARGEST_STAGES && work.level === "-O0";
    return {report, ir: isShown ? textOf(output) : undefined};
  }

  /** The messages, and what the panes draw, as JSON. @param {Work} work */
  compile(work) {
    const words = ["show", "--json", sourceName(work), ...compileFlags(work), "-o", OUTPUT];
    const {report, output} = command(this.clef, work, words);
    const isTooLarge = output !== undefined && output.length > LARGEST_STAGES;
    return {report, isTooLarge, stages: output && !isTooLarge ? textOf(output) : undefined};
  }

  /** @param {Work} work */
  readKernels(work) {
    const words = ["reflect", sourceName(work), ...compileFlags(work), "-O0", "-o", OUTPUT];
    return command(this.clef, work, words);
  }

  /** @param {Work} work @returns {Reflection | undefined} */
  reflect(work) {
    const output = extensionOf(work) === "cl" ? this.readKernels(work).output : undefined;
    return output && output.length <= LARGEST_REFLECTION ? JSON.parse(textOf(output)) : undefined;
  }

  /** @param {Work} work @returns {BuiltinRow[] | undefined} */
  builtins(work) {
    const language = {cl: "cl", c: "c", cpp: "c++"}[extensionOf(work)];
    const words = ["builtins", "--json", "-x", language, ...compileFlags(work), "-o", OUTPUT];
    const {output} = command(this.clef, work, words);
    return output && JSON.parse(textOf(output));
  }

  /** @param {Work} work @param {string} name whose extension says what to write */
  write(work, name) {
    const {report, files} = command(this.clef, work, [sourceName(work), ...compileFlags(work), "-o", name]);
    return {report, bytes: name in files ? files[name].slice().buffer : undefined};
  }

  /**
   * The source is interpreted as it is written, since the checks cannot see what the optimiser has removed.
   * @param {Work} work @param {Map<string, File>} chosen
   */
  run(work, chosen) {
    /** @type {Record<string, string | Uint8Array>} */
    const files = {[SAMPLE_PICTURE]: bytesOf(SAMPLE_PNG), "run-flags": work.runFlags};
    for (const [name, file] of chosen) files[name] = new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
    const words = ["run", sourceName(work), ...languageFlags(work)];
    let rowLength;
    if (extensionOf(work) === "c") {
      words.push("@run-flags");
      files["run-flags"] = `-- ${work.runFlags}`;
    } else {
      const {status, report, output} = this.readKernels(work);
      if (!output) return {status, report, objects: [], rowLength};
      const {launches, fields} = planOf(work, JSON.parse(textOf(output)));
      for (const {kernel, global, local} of launches) {
        const [items, group] = [global, local].map(sizes => sizes.trim().replace(/\s*[,x ]\s*/g, ","));
        words.push("--kernel", kernel, ...(items ? ["--global", items] : []), ...(group ? ["--local", group] : []));
        rowLength = items.includes(",") ? parseInt(items) : rowLength;
      }
      words.push(...fields.map(({name, value}) => `${name}=${value}`), "@run-flags", "--json", "-o", OUTPUT);
    }
    const {status, report, output} = command(this.clef, work, words, {files, print: this.boundedPrinter()});
    /** @type {RunObject[]} */
    const objects = output && extensionOf(work) === "cl" ? JSON.parse(textOf(output)).map(unpackObject) : [];
    return {status, report, objects, rowLength};
  }

  boundedPrinter() {
    let room = MOST_PRINTED;
    return (/** @type {string} */ text) => {
      if (room < 0 || text === "") return;
      this.print(text.length <= room ? text : `${text.slice(0, room)}\n[The rest of the output is not shown.]`);
      room -= text.length;
    };
  }
}
