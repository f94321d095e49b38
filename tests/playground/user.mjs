// tests/playground/user.mjs: does to the playground what a user does. Every test also checks that the page threw
// nothing, and asked for nothing but the site's own files.
import assert from "node:assert/strict";
import {test} from "node:test";
import {fragmentOf, startSite} from "./site.mjs";

export const site = await startSite();
const PATIENCE = 30_000;

export class User {
  constructor(page) {
    this.page = page;
    this.source = page.getByRole("textbox", {name: "Source", exact: true});
    this.rows = page.getByRole("textbox", {name: "Rows for builtins"});
  }

  /** Opens a link to this work, or the plain address. */
  async open(work) {
    await this.page.goto(site.address + (typeof work === "object" ? fragmentOf(work) : (work ?? "")));
    if (work?.source) await this.sees("#source-editor", work.source.split(/\r?\n/)[0].slice(0, 40));
    await this.settles();
  }

  settles() {
    return this.page.locator("#status[aria-busy=false]").waitFor();
  }

  /** Waits until the element has the text. */
  async sees(selector, text) {
    try {
      await this.page.locator(selector).filter({hasText: text}).first().waitFor();
    } catch {
      assert.fail(`${selector} lacks ${text}; it has: ${(await this.texts(selector)).join("|").slice(0, 2000)}`);
    }
  }

  texts(selector) {
    return this.page.locator(selector).allTextContents();
  }

  async text() {
    return (await this.source.locator(".cm-line").allTextContents()).join("\n");
  }

  click(name, role = "button") {
    return this.page.getByRole(role, {name, exact: true}).first().click();
  }

  fill(name, text) {
    return this.page.getByLabel(name, {exact: true}).first().fill(text);
  }

  choose(name, value) {
    return this.page.getByLabel(name, {exact: true}).first().selectOption(value);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async write(text, editor = this.source) {
    await editor.focus();
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  /** Moves the pointer to the last token of the source that is this word. */
  pointAt(word) {
    return this.source.getByText(word, {exact: true}).last().hover();
  }

  async run(status) {
    await this.page.locator("#run-button").click();
    await this.sees("#run-status", status);
  }

  /** The numbers in a buffer's table. */
  async cells(name) {
    const card = this.page.locator(`.buffer[aria-label="${name}"]`);
    await card.getByRole("button", {name: "Table"}).click();
    return (await card.locator("td").allTextContents()).join(" ");
  }

  /** A frozen page, or a compiler that is still stuck, would not get this far. */
  async stillEdits() {
    await this.write("kernel void alive(void) {}");
    await this.click("IR", "tab");
    await this.sees("#ir", "@alive");
  }
}

let unfinished = 0;

/** Each test has a browser profile of its own. ONLY=word runs the tests whose names have that word. */
export function check(name, body, options = {}) {
  if (!name.includes(process.env.ONLY ?? "")) return;
  unfinished++;
  test(name, async () => {
    const context = await site.browser.newContext({viewport: {width: 1440, height: 900}, ...options});
    const problems = [];
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? PATIENCE));
    context.on("weberror", error => problems.push(error.error().stack));
    context.on("console", message => message.type() === "error" && problems.push(message.text()));
    context.on(
      "request",
      request =>
        request
          .url()
          .replace(/^blob:.*/, site.address)
          .startsWith(site.address) || problems.push(request.url()),
    );
    try {
      await body(new User(await context.newPage()), async () => new User(await context.newPage()));
      assert.deepEqual(problems, []);
    } finally {
      await context.close();
      if (--unfinished === 0) await site.close();
    }
  });
}
