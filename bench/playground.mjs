// bench/playground.mjs: the playground's two marks. It types into a kernel of 200 lines, and times each key until the
// new message and the new IR are in the page. It exits with status 1 if a mark is missed.
import {cpus} from "node:os";
import {gzipSync} from "node:zlib";
import {fragmentOf, startSite} from "../tests/playground/site.mjs";

const MOST_BYTES = 1_500_000;
const MOST_MILLISECONDS = 50;
const [WARMING_KEYS, KEYS] = [5, 40];

/** @param {number} n */
const stage = n => `
    float4 p${n} = in[clamp(i + ${n}, 0, count - 1)];
    float w${n} = dot(p${n}.xyz, (float3)(0.2f, 0.7f, 0.1f));
    if (w${n} > limit) {
        sum = mad(p${n}, (float4)(w${n}), sum);
    } else {
        for (int k = 0; k < ${n}; k++)
            sum += fmax(p${n} - sum, 0.0f) * k;
    }
    limit = mix(limit, w${n}, 0.25f);
    sum.w += sqrt(fabs(w${n}));
    out[i] += sum;
`;

/** The last digit of its first line is what is typed. It changes a warning's text and a constant in the IR. */
const SOURCE = `constant char mark = 310;
kernel void filter(global const float4 *in, global float4 *out, int count, float limit) {
    int i = get_global_id(0) + mark;
    float4 sum = 0;
${Array.from({length: 15}, (_, n) => stage(n + 1)).join("")}
${Array.from({length: 14}, (_, n) => `    out[i].s${n % 4} += sum.s${(n + 1) % 4} * ${n + 2};`).join("\n")}
}`;

/** In the page: the milliseconds from the next key until both texts are there. @param {number} digit */
function watchNextKey(digit) {
  /** @param {string} id @param {string} text */
  const shows = (id, text) => document.getElementById(id)?.textContent?.includes(text);
  let pressed = 0;
  addEventListener("keydown", event => (pressed = event.timeStamp), {once: true, capture: true});
  const time = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the key's message or IR never appeared")), 10_000);
    const observer = new MutationObserver(() => {
      if (!shows("message-list", `31${digit}`) || !shows("ir", `i8 ${310 + digit - 256},`)) return;
      observer.disconnect();
      document.body.getBoundingClientRect(); // Layout counts too.
      resolve(performance.now() - pressed);
    });
    observer.observe(document.body, {childList: true, subtree: true, characterData: true});
  });
  return {time};
}

const site = await startSite();
const page = await site.browser.newPage({viewport: {width: 1440, height: 900}});
await page.goto(site.address + fragmentOf({source: SOURCE}));
await page.getByText("1 warning").waitFor();
await page
  .locator("#source-editor .cm-line")
  .first()
  .click({position: {x: 4, y: 4}});
for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);

/** @type {number[]} */
const times = [];
for (let key = 1; key <= WARMING_KEYS + KEYS; key++) {
  await page.keyboard.press("Shift+ArrowLeft");
  await page.waitForTimeout(150);
  const watcher = await page.evaluateHandle(watchNextKey, key % 10);
  await page.keyboard.press(`${key % 10}`);
  const time = await watcher.evaluate(({time}) => time);
  if (key > WARMING_KEYS) times.push(Number(time));
}
const bytes = [...site.served.values()].reduce((sum, file) => sum + (file ? gzipSync(file).length : 0), 0);
const version = site.browser.version();
await site.close();

times.sort((a, b) => a - b);
const [least, median, slow] = [0, 0.5, 0.9].map(share => times[Math.floor(share * KEYS)]);
console.log(`Chromium ${version}, ${cpus()[0].model}`);
console.log(`download, with gzip   ${(bytes / 1e6).toFixed(2)} MB (mark: under ${MOST_BYTES / 1e6})`);
console.log(
  `key to messages and IR, ${SOURCE.split("\n").length} lines   median ${median.toFixed(0)} ms ` +
    `(mark: ${MOST_MILLISECONDS}); least ${least.toFixed(0)}, 9 in 10 within ${slow.toFixed(0)}`,
);
process.exitCode = bytes < MOST_BYTES && median <= MOST_MILLISECONDS ? 0 : 1;
