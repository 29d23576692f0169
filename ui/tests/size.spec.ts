import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "./support/fixtures";
import { open } from "./support/operator";
import { limnPath } from "./support/programs";

test("the first load is under 250 KB compressed", async ({ page }) => {
  const paths = new Set<string>();
  page.on("request", (request) => request.url().startsWith("http") && paths.add(new URL(request.url()).pathname));
  await open(page, "prepare");
  await page.evaluate(() => document.fonts.ready);
  const fileOf = (path: string) => join(dirname(limnPath), "../share/limn/ui", path === "/" ? "index.html" : path);
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(fileOf(path)), { level: 9 }).length, 0);
  console.log(`The first load is ${paths.size} files and ${Math.round(bytes / 1000)} KB.`);
  expect([...paths].filter((path) => /\.(js|woff2)$/.test(path)).length).toBeGreaterThan(1);
  expect(bytes).toBeLessThan(250_000);
});
