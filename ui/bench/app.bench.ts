import type { Uv } from "../src/engine/protocol";
import { test } from "../tests/support/fixtures";
import { button, goTo, hoverRegion, item, open, slider, surface } from "../tests/support/operator";
import { measure, printHeading, wave } from "./measure";
import { MOSAIC } from "./mosaic";

test.use({ show: MOSAIC });

test("the first load, and script time with 256 regions", async ({ page, engine }) => {
  const fetchedKb = () =>
    page.evaluate(() => {
      const fetches = ["navigation", "resource"].flatMap((type) =>
        performance.getEntriesByType(type),
      ) as PerformanceResourceTiming[];
      return Math.round(fetches.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0) / 1000);
    });
  await open(page, "prepare");
  await hoverRegion(page, [0.03, 0.03], "stone_1");
  const firstLoad = await fetchedKb();

  printHeading();
  await measure(
    page,
    "Prepare: hovering over the surface",
    surface(page),
    (share) => [wave(share, 2), wave(share, 3)],
    false,
  );
  await measure(
    page,
    "Prepare: hovering over the bindings",
    page.locator(".side"),
    (share) => [0.5, 0.07 + 0.8 * wave(share, 4)],
    false,
  );
  await measure(
    page,
    "Prepare: dragging a box",
    surface(page),
    (share) => [share * 0.98 + 0.01, share * 0.98 + 0.01],
    true,
  );
  await item(page, "stone_1").click();
  await measure(page, "Prepare: dragging an input", slider(page, "base"), (share) => [wave(share, 2), 0.5], true);
  await button(page, "Pin to a wall").click();
  await measure(
    page,
    "Prepare: dragging a plane",
    button(page, "The whole plane"),
    (share) => [0.5 + 8 * share, wave(share, 2)],
    true,
  );
  await button(page, "Cut").click();
  await button(page, "Brush").click();
  await measure(page, "Prepare: brushing", surface(page), (share) => [wave(share, 2), wave(share, 3)], true);

  // The drag starts on the first strip, which lies across the middle.
  const fixtures = Array.from({ length: 25 }, (_, row) => {
    const strip = [0.02, 0.98].map((u) => [u, (0.5 + row / 26) % 1]);
    return { id: `strip_${row}`, universe: 1 + 2 * row, channel: 1, strip, pixels: 200, wrap: true };
  });
  await engine.call("fixtures.set", { content: { version: 1, fixtures } });
  await button(page, "Lights").click();
  await item(page, "strip_0").waitFor();
  await measure(page, "Prepare: dragging among 5,000 pixels", surface(page), (share) => [0.5, wave(share, 2)], true);

  const points = Array.from({ length: 64 }, (_, index) => {
    const dest: Uv = [((index % 8) + 0.5) / 8, (Math.floor(index / 8) + 0.5) / 8];
    return { id: `p${index}`, dest, anchor: [dest[0] + 0.01 * Math.sin(index), dest[1]] as Uv, radius: 0.35 };
  });
  await engine.call("alignment.set", { points });
  await goTo(page, "Align");
  await button(page, "Handle p63").hover();
  await measure(
    page,
    "Align: dragging a corner, with 64 handles",
    page.locator(".output-frame"),
    (share) => [wave(share, 2) / 5 - 0.1, share / 10],
    true,
  );

  await goTo(page, "Perform");
  await measure(
    page,
    "Perform: dragging a knob",
    slider(item(page, "stone_1"), "base"),
    (share) => [wave(share, 2), 0.5],
    true,
  );

  await goTo(page, "Prepare");
  await button(page, "Scene").click();
  await page.locator(".view-line").first().waitFor();
  console.log(
    `First load: ${firstLoad} KB compressed. Opening the editor: ${(await fetchedKb()) - firstLoad} KB more.`,
  );
});
