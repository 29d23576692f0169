import type { Page } from "@playwright/test";

/** Stands between a page that is yet to be opened and the engine. As there, a request holds up those behind it. */
export async function delayRequests(page: Page, until: (method: string) => Promise<unknown> | false | undefined) {
  await page.routeWebSocket(/./, (socket) => {
    const engine = socket.connectToServer();
    let queue = Promise.resolve();
    socket.onMessage((message) => {
      queue = queue.then(async () => {
        if (typeof message === "string") await until((JSON.parse(message) as { method: string }).method);
        engine.send(message);
      });
    });
  });
}
