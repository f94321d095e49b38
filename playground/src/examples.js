// playground/src/examples.js: the examples. Their sources are in playground/examples/.
import {EMPTY_WORK} from "./state/work.js";

/** @import {Work} from "./state/work.js" */
/** @typedef {{title: string, work: Work, runs: boolean}} Example */

/** @param {string} title @param {string} file @param {Partial<Work>} settings @returns {Example} */
function example(title, file, settings) {
  const work = {...EMPTY_WORK, source: EXAMPLE_FILES[file], panes: ["ir", "run"], ...settings};
  return {title, work, runs: work.panes.includes("run")};
}

/** @param {string} kernel */
const launch = (kernel, global = "", local = "") => ({kernel, global, local});

export const EXAMPLES = [
  example("First kernel", "first.cl", {values: {x: "range:0:6.3:0.05", y: "zeros:126", a: "2"}}),
  example("Mandelbrot", "mandelbrot.cl", {
    level: "-O2",
    launches: [launch("mandelbrot", "160,120")],
    values: {out: "zeros:19200", limit: "40"},
    panes: ["graph", "run"],
  }),
  example("Blur", "blur.cl", {values: {radius: "2"}}),
  example("A race", "race.cl", {
    launches: [launch("reverse", "8", "8")],
    values: {numbers: "range:1:9", tile: "local:8"},
  }),
  example("Pipe", "pipe.cl", {
    language: "CL2.0",
    launches: [launch("produce", "8"), launch("consume", "1")],
    values: {squares: "pipe:8", out: "zeros:8"},
  }),
  example("enqueue_kernel", "enqueue.cl", {
    language: "CL2.0",
    launches: [launch("parent", "1")],
    values: {out: "zeros:8", count: "8"},
    panes: ["graph", "run"],
  }),
  example("to_global", "to_global.cl", {
    language: "CL2.0",
    launches: [launch("where", "1")],
    values: {out: "zeros:3"},
    panes: ["spirv", "run"],
  }),
  example("Returning a reference", "reference.cl", {
    rows: EXAMPLE_FILES["reference.def"],
    panes: ["ir", "explanation"],
  }),
  example("Covariant call on ARM", "covariant.cpp", {
    language: "c++17",
    target: "armv7-linux-gnueabihf",
    panes: ["ir", "explanation"],
  }),
  example("SSA", "ssa.c", {language: "c17", target: "x86_64-linux-gnu", level: "-O2", panes: ["ir", "explanation"]}),
  example("C program", "program.c", {language: "c17", target: "x86_64-linux-gnu", input: "Ada\nAlan\nGrace\n"}),
];
