import type { BrowserContext, Page, WebSocketRoute } from "@playwright/test";
import { setTimeout as sleep } from "node:timers/promises";
import type { Channel } from "../../src/engine/protocol";

/** Holds back a page's requests. Call it before the page opens. A held request delays those behind it. */
export async function delayRequests(
  page: Page,
  until: (method: string, params: unknown) => Promise<unknown> | false | undefined,
) {
  await page.routeWebSocket(/./, (socket) => {
    const engine = socket.connectToServer();
    let queue = Promise.resolve();
    socket.onMessage((message) => {
      queue = queue.then(async () => {
        if (typeof message === "string") {
          const { method, params } = JSON.parse(message) as { method: string; params: unknown };
          await until(method, params);
        }
        engine.send(message);
      });
    });
  });
}

/** Keeps one channel's events from a page. Call it before the page opens. */
export async function dropEvents(page: Page, channel: Channel) {
  await page.routeWebSocket(/./, (socket) => {
    socket.connectToServer().onMessage((message) => {
      const event = typeof message === "string" ? (JSON.parse(message) as { params?: { channel: Channel } }) : {};
      if (event.params?.channel !== channel) socket.send(message);
    });
  });
}

/** Makes each message up to `longestMs` late, both ways and in order on its connection, as a poor network does. */
export async function addLag(context: BrowserContext, longestMs: number) {
  function relay(from: WebSocketRoute, to: WebSocketRoute) {
    let queue = Promise.resolve();
    from.onMessage((message) => {
      queue = Promise.all([queue, sleep(Math.random() * longestMs)]).then(() => to.send(message));
    });
  }
  await context.routeWebSocket(/./, (socket) => {
    const engine = socket.connectToServer();
    relay(socket, engine);
    relay(engine, socket);
  });
}

/** Changes the engine's results and events on their way to a page. Call it before the page opens. */
export async function changeAnswers(page: Page, change: (name: string, value: never) => void) {
  await page.routeWebSocket(/./, (socket) => {
    const engine = socket.connectToServer();
    const methods = new Map<number, string>();
    socket.onMessage((message) => {
      if (typeof message === "string") {
        const { id, method } = JSON.parse(message) as { id: number; method: string };
        methods.set(id, method);
      }
      engine.send(message);
    });
    engine.onMessage((message) => {
      if (typeof message !== "string") return socket.send(message);
      const answer = JSON.parse(message) as {
        id: number;
        result?: never;
        params?: { channel: string; payload: never };
      };
      if (answer.params) change(answer.params.channel, answer.params.payload);
      else if (answer.result) change(methods.get(answer.id)!, answer.result);
      socket.send(JSON.stringify(answer));
    });
  });
}
