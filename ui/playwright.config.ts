import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/support/programs";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  workers: 1,
  // Only a failure waits this long. A software GPU on a busy machine takes seconds to validate a shader.
  timeout: 240_000,
  expect: { timeout: 45_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 45_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
