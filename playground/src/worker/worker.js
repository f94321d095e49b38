// playground/src/worker/worker.js: the worker's end of client.js. Jobs wait until the compiled module has come.
import {Clef} from "../../../node/clef.js";
import {reasonOf} from "../dom.js";
import {Jobs} from "./jobs.js";

/** @type {Jobs | undefined} */
let jobs;
/** @type {{job: keyof Jobs, parameters: unknown[]}[]} */
const waiting = [];

/** @param {any} jobs @param {{job: keyof Jobs, parameters: unknown[]}} request */
function answer(jobs, {job, parameters}) {
  try {
    const result = jobs[job](...parameters);
    // A run's buffers are handed over, and not copied.
    const transfer = result?.objects?.map((/** @type {{bytes: ArrayBuffer}} */ object) => object.bytes) ?? [];
    postMessage({result}, {transfer});
  } catch (problem) {
    postMessage({failure: reasonOf(problem)});
  }
}

addEventListener("message", ({data}) => {
  if (data.module) jobs = new Jobs(new Clef(data.module), printed => postMessage({printed}));
  else waiting.push(data);
  if (jobs) for (const request of waiting.splice(0)) answer(jobs, request);
});
