// What an operator does to a page.

import { expect, type Locator, type Page } from "@playwright/test";
import type { Uv } from "../../src/engine/protocol";

export const button = (scope: Page | Locator, name: string) => scope.getByRole("button", { name, exact: true });
export const slider = (scope: Page | Locator, name: string) => scope.getByRole("slider", { name, exact: true });
export const status = (page: Page, name: string) => page.getByRole("status", { name, exact: true });
export const item = (page: Page, name: string) => page.getByRole("listitem", { name, exact: true });
export const surface = (page: Page) => page.getByRole("application", { name: "Surface" });
export const goTo = (page: Page, route: string) => page.getByRole("link", { name: route }).first().click();

export async function open(page: Page, route: string) {
  await page.goto(`/#/${route}`);
  await expect(status(page, "Frames")).toContainText("fps");
}

/** A place in an element, as a share of its size, in the page's pixels. */
export async function placeIn(element: Locator, [u, v]: Uv = [0.5, 0.5]): Promise<Uv> {
  const { x, y, width, height } = (await element.boundingBox())!;
  return [x + u * width, y + v * height];
}

export async function drag(page: Page, from: Uv, to: Uv) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up();
}

/** Drags a fader by a share of its length. */
export async function slide(fader: Locator, by: number) {
  await fader.hover();
  await drag(fader.page(), await placeIn(fader), await placeIn(fader, [0.5 + by, 0.5]));
}

/** Moves fingers together, each through its own points. It needs Chromium. */
export async function trace(page: Page, ...fingers: Uv[][]) {
  const browser = await page.context().newCDPSession(page);
  for (const step of fingers[0]!.keys()) {
    const touchPoints = fingers.map((points, id) => ({ id, x: points[step]![0], y: points[step]![1] }));
    await browser.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
  }
  await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await browser.detach();
}

/** Moves fingers together, each along its own line. */
export function touch(page: Page, ...fingers: [from: Uv, to: Uv][]) {
  const pointsOn = ([[x0, y0], [x1, y1]]: [Uv, Uv]) =>
    [0, 0.25, 0.5, 0.75, 1].map((share): Uv => [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share]);
  return trace(page, ...fingers.map(pointsOn));
}

export const swipe = (page: Page, from: Uv, to: Uv) => touch(page, [from, to]);

/** Waits for the masks, which come after the page. */
export async function hoverRegion(page: Page, at: Uv, name: string) {
  await expect(async () => {
    await page.mouse.move(...(await placeIn(surface(page), at)));
    await expect(status(page, "Region")).toContainText(name, { timeout: 500 });
  }).toPass();
}

export async function pickRegion(page: Page, at: Uv, name: string) {
  await hoverRegion(page, at, name);
  await page.mouse.down();
  await page.mouse.up();
}

export async function changeEffect(page: Page, name: string) {
  await page.getByRole("button", { name: /^Effect: / }).click();
  await button(page, `Use ${name}`).click();
}

export const code = (page: Page) => page.locator(".monaco-editor .view-lines");

/** The text is pasted, because Monaco closes brackets and indents as one types. */
export async function replaceCode(page: Page, text: string) {
  await code(page).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

export async function submit(page: Page, field: string, text: string) {
  await page.getByLabel(field, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

export const shaderOf = (color: string) => `fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {
    let level = f_param(0u) * mask;
    return ${color} * level;
}
`;
