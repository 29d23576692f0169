import { test } from "./support/fixtures";
import { open } from "./support/operator";
import { tour, TOUR_SHOW, TOUR_TIMEOUT_MS } from "./support/tour";

test.use({ show: TOUR_SHOW });

test("at each size, nothing is cut off, with long names and every warning on", async ({ page, engine }) => {
  test.setTimeout(TOUR_TIMEOUT_MS);
  await open(page, "prepare");
  await tour(
    {
      browser: "chromium",
      evaluate: (script) => page.evaluate(script),
      resize: (size) => page.setViewportSize(size),
      screenshot: () => page.screenshot(),
    },
    engine,
  );
});
