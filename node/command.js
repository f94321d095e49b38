#!/usr/bin/env node
// node/command.js: the `clef` command under Node. clef runs in a second thread, whose stack can be as large as the
// nesting limits need. That also leaves the main thread free to take a signal, and to remove unfinished outputs.
import fs from "node:fs";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { Clef } from "./clef.js";
import { diskSystem, wordsWithSlashes } from "./disk_files.js";

const STACK_MEGABYTES = 64;
/** The names that driver/cli/temporary.c gives. */
const TEMPORARY_NAME = /(^|\/)\.clef-\w{6}$/;

function startWorker() {
  const words = process.argv.slice(2);
  /** @type {string[]} */
  const temporaries = [];
  // `stdout` and `stderr` keep Node from opening the real streams, which the worker writes to by their descriptors.
  new Worker(new URL(import.meta.url), {
    workerData: process.platform === "win32" ? wordsWithSlashes(words) : words,
    resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    stdout: true,
    stderr: true,
  }).on("message", (/** @type {string | number} */ news) => {
    if (typeof news === "number") process.exit(news);
    else temporaries.push(news);
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      for (const path of temporaries) fs.rmSync(path, { force: true });
      process.kill(process.pid, signal);
    });
  }
}

/** Tells the main thread the path of each temporary file, and at the end the exit status. */
function runClef() {
  const system = diskSystem(), { open } = system;
  system.open = (path, opening) => {
    const file = open(path, opening);
    if (opening.mustCreate && TEMPORARY_NAME.test(path)) parentPort.postMessage(path);
    return file;
  };
  const clef = new Clef(new WebAssembly.Module(fs.readFileSync(new URL("clef.wasm", import.meta.url))));
  parentPort.postMessage(clef.run(workerData, system));
}

if (isMainThread) startWorker();
else runClef();
