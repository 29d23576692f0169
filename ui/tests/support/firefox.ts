// A stock Firefox, driven by Puppeteer over WebDriver BiDi. Playwright's BiDi driver needs commands that Firefox ESR lacks.

import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { launch, type Browser, type Page } from "puppeteer-core";
import type { Uv } from "../../src/engine/protocol";
import { test as base, expect } from "./fixtures";
import { firefoxPath } from "./programs";

/** Firefox asks for updates and settings by itself. With these, all but loopback goes to a proxy on `port`. */
const prefsForProxy = (port: number) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
});

export const test = base.extend<{ firefox: FirefoxOperator }, { firefoxBrowser: Browser }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  needsChromium: ({}, use) => use(),
  firefoxBrowser: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const deadProxy = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
      await once(deadProxy, "listening");
      const extraPrefsFirefox = prefsForProxy((deadProxy.address() as AddressInfo).port);
      const defaultViewport = { width: 1440, height: 900 };
      const browser = await launch({
        browser: "firefox",
        executablePath: firefoxPath,
        extraPrefsFirefox,
        defaultViewport,
        timeout: 0,
      });
      await use(browser);
      await browser.close();
      deadProxy.close();
    },
    { scope: "worker" },
  ],
  firefox: async ({ firefoxBrowser, baseURL }, use, testInfo) => {
    const page = await firefoxBrowser.newPage();
    const faults: string[] = [];
    page.setDefaultTimeout(testInfo.project.use.actionTimeout!);
    page.on("pageerror", (fault) => faults.push(String(fault)));
    await page.goto(baseURL!);
    await use(new FirefoxOperator(page));
    if (testInfo.status !== "passed") await page.screenshot({ path: testInfo.outputPath("failed.png") });
    await page.close();
    expect(faults).toEqual([]);
  },
});

/** What an operator does to a page, with the browser's own mouse and keys. Each step waits for its control. */
export class FirefoxOperator {
  constructor(readonly page: Page) {}

  /** Presses a button or a link. XPath finds it, since Firefox's search by accessible name is slow. */
  press(name: string) {
    return this.page
      .locator(`::-p-xpath((//button | //a)[@aria-label="${name}" or normalize-space()="${name}"])`)
      .click();
  }

  textOf(selector: string) {
    return this.page
      .locator(selector)
      .map((element) => element.textContent)
      .wait();
  }

  /** A place in an element, as a share of its size, in the page's pixels. */
  async placeIn(selector: string, [u, v]: Uv = [0.5, 0.5]): Promise<Uv> {
    const { x, y, width, height } = (await (await this.page.locator(selector).waitHandle()).boundingBox())!;
    return [x + u * width, y + v * height];
  }

  async drag(from: Uv, to: Uv) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  async pressControl(key: "a" | "s" | "z") {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await this.page.keyboard.down(modifier);
    await this.page.keyboard.press(key);
    await this.page.keyboard.up(modifier);
  }

  async submit(field: string, text: string) {
    await this.page.locator(`input[aria-label="${field}"]`).click();
    await this.pressControl("a");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  /** Double clicks a word in Monaco, and types over it. */
  async replaceWord(word: string, text: string) {
    await this.page.locator(`.view-line ::-p-text(${word})`).click({ count: 2 });
    await this.page.keyboard.type(text);
  }

  async upload(label: string, path: string) {
    const input = await this.page.waitForSelector(`::-p-xpath(//label[normalize-space()="${label}"]/input)`);
    await (await input!.toElement("input")).uploadFile(path);
  }
}
