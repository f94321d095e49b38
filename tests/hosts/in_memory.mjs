// in_memory.mjs FOLDER: runs many command lines in one instance of the module in that folder, as a web page does.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

const folder = path.resolve(process.argv[2]);
const { Clef } = await import(`${folder}/clef.js`);
const { runInMemory } = await import(`${folder}/memory_files.js`);
const clef = new Clef(new WebAssembly.Module(fs.readFileSync(`${folder}/clef.wasm`)));

const files = {
  "include/n.h": "#define N 3\n",
  "k.cl": '#include "include/../include/n.h"\nkernel void k(global int *x) { *x *= N; printf("%s %d\\n", "got", *x); }',
  "bad.cl": '#include "absent.h"',
  "files.c": `#include <stdio.h>
    int calls;
    int main(void) {
        FILE *log = fopen("log", "a+"), *scratch = tmpfile();
        fputc(getchar(), scratch), rewind(scratch), fputc(fgetc(scratch), log), fclose(log);
        return ++calls + 4;
    }`,
  "deep.c": `int f(int x) { return ${"f(".repeat(1000)}x${")".repeat(1000)}; }`,
};

function run(line, setting) {
  const result = runInMemory(clef, line.split(" "), { files, ...setting });
  return { ...result, stdout: Buffer.from(result.stdout).toString(), stderr: Buffer.from(result.stderr).toString() };
}

assert.equal(run("run k.cl x=2").stdout, "got 6\nx = 6\n");
assert.match(run("bad.cl").stderr, /'absent.h' file not found/);
assert.match(run("k.cl -E -o include/n.h").stderr, /would replace the input/);
assert.deepEqual([...run("k.cl -o k.spv").files["k.spv"].subarray(0, 4)], [3, 2, 0x23, 7]);
assert.equal(run("deep.c -O2 -o deep.ll").status, 0);
const program = run("run files.c", { stdin: "z" });
assert.deepEqual([program.status, [...program.files.log]], [5, [122]]);
assert.deepEqual(Object.keys(program.files), [...Object.keys(files), "log"]);

const pieces = [];
run("run k.cl x=2", { onStdout: (bytes) => pieces.push(bytes) });
assert.equal(Buffer.concat(pieces).toString(), "got 6\nx = 6\n");

// Neither a failure, nor an exception from the page, nor any number of runs leaves a trace.
const lines = ["show k.cl -O2", "bad.cl", "run k.cl x=2", "reflect k.cl", "explain k.cl:2:33", "run files.c"];
const first = lines.map((line) => run(line)), { instance } = clef, size = instance.exports.memory.buffer.byteLength;
for (let round = 0; round < 10; round++) {
  assert.throws(() => run("run k.cl x=2", { onStdout: () => { throw new Error("stop"); } }), /stop/);
  assert.deepEqual(lines.map((line) => run(line)), first);
}
assert.equal(clef.instance, instance);
assert.equal(instance.exports.memory.buffer.byteLength, size);

// With too little of the engine's stack left, there is a message.
function nearEndOfStack(work) {
  const ROOM = 500;
  let result;
  const descend = () => {
    let height = 0;
    try {
      height = descend() + 1;
    } catch {}
    if (height === ROOM) result = work();
    return height;
  };
  descend();
  return result;
}
assert.match(nearEndOfStack(() => run("deep.c -o deep.ll")).stderr, /nests too deeply/);
assert.deepEqual(run(lines[0]), first[0]);
console.log("the module runs in memory");
