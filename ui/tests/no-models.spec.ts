// Cut with no learned models, and their download from a stand-in on loopback.

import { once } from "node:events";
import { createReadStream, readdirSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { isMarked, press } from "./support/cutting";
import { test as base, expect } from "./support/fixtures";
import { button, open, status, submit } from "./support/operator";
import { ON_WALL, wall } from "./support/pictures";
import { modelsPath } from "./support/programs";
import { SHAPES } from "./support/show";

interface Mirror {
  url: string;
  serve: (model: string, response: ServerResponse) => void;
}

const test = base.extend<{ mirror: Mirror }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  mirror: async ({}, use) => {
    const server = createServer((request, response) => mirror.serve(request.url!.split("/")[2]!, response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const mirror: Mirror = {
      url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      serve: (_, response) => response.writeHead(403).end(),
    };
    await use(mirror);
    server.close().closeAllConnections();
  },
  environment: ({ mirror }, use) => use({ HF_ENDPOINT: mirror.url, no_proxy: "127.0.0.1" }),
});

test.use({ show: { ...SHAPES, photo: wall([225, 220, 210]) } });

test.beforeEach(async ({ page }) => {
  await open(page, "prepare");
  await button(page, "Cut").click();
});

test("the tools say what is missing, and a download that fails or is cancelled leaves nothing", async ({
  page,
  engine,
  mirror,
}) => {
  const offer = page.getByRole("region", { name: "Learned models" });
  const download = offer.getByRole("button", { name: /^Download \d+ MB$/ });
  await expect(offer).toContainText(/sam2\.1-hiera-tiny156 MB, Apache-2\.0/);
  await expect(button(page, "Pick")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Propose regions").click();
  await expect(offer).toBeInViewport();
  await press(page, ON_WALL.door);
  await page.getByRole("alert").filter({ hasText: "Select needs the learned models" }).waitFor();

  await download.click();
  await expect(offer.getByRole("alert")).toContainText(/403.*limn models fetch --from FOLDER/s);

  // This download never ends, and the other tools work meanwhile.
  mirror.serve = (_, response) => response.write(Buffer.alloc(40e6));
  await download.click();
  await expect(offer.getByRole("group", { name: "Progress" })).toContainText(/downloading.*\d%/);
  await button(page, "Wand").click();
  await press(page, ON_WALL.door);
  await expect.poll(() => isMarked(page, ON_WALL.door)).toBe(true);
  await submit(page, "Name of the new region", "door");
  await expect(status(page, "Outcome")).toContainText("Added “door”.");
  await button(offer, "Cancel").click();
  await expect(download).toBeVisible();
  await expect(offer.getByRole("alert")).toBeHidden();
  expect(readdirSync(join(engine.folder, ".models")).filter((name) => name.includes("safetensors"))).toEqual([]);
});

test("the download makes Select the tool in hand", async ({ page, engine, mirror }) => {
  test.skip(!modelsPath, "The learned models are not in LIMN_MODELS.");
  mirror.serve = (model, response) => createReadStream(join(modelsPath!, `${model}.safetensors`)).pipe(response);
  await page.getByRole("button", { name: /^Download \d+ MB$/ }).click();
  await expect(button(page, "Select")).toHaveAttribute("aria-pressed", "true");
  await expect(page.getByRole("region", { name: "Learned models" })).toBeHidden();
  expect((await engine.call("models.list")).models.map(({ installed }) => installed)).toEqual([true, true]);
});
