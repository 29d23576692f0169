import { test as base, expect } from "@playwright/test";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Engine } from "./engine";
import { addLag } from "./network";
import { chromiumPath } from "./programs";
import { SHAPES, writeShow, type Show } from "./show";

export { expect };

export const test = base.extend<
  { show: Show; host: string; environment: Record<string, string>; engine: Engine },
  { needsChromium: void; scratch: string }
>({
  needsChromium: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      base.skip(!chromiumPath, "There is no chromium on PATH, and LIMN_CHROMIUM is not set.");
      await use();
    },
    { scope: "worker", auto: true },
  ],
  // The tests share one cache in here, so that a shader is validated once.
  scratch: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "limn-ui-"));
      await use(folder);
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: "worker" },
  ],
  show: [SHAPES, { option: true }],
  host: ["127.0.0.1", { option: true }],
  environment: [{}, { option: true }],
  engine: async ({ show, host, environment, scratch }, use, testInfo) => {
    const engine = new Engine(mkdtempSync(join(scratch, "show-")), join(scratch, "cache"), `${host}:0`, environment);
    writeShow(engine.folder, show);
    await engine.start();
    await use(engine);
    await engine.stop();
    if (testInfo.status !== "passed") console.log(engine.log);
  },
  baseURL: ({ engine }, use) => use(`http://${engine.address}`),
  // In every test, the page throws nothing and fetches only from the engine.
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(String(fault.error())));
    context.on(
      "request",
      (request) => /^http/.test(request.url()) && !request.url().startsWith(baseURL!) && faults.push(request.url()),
    );
    if (process.env.LIMN_LAG_MS) await addLag(context, Number(process.env.LIMN_LAG_MS));
    await use(context);
    expect(faults).toEqual([]);
  },
});
