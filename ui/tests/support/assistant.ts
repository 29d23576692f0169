import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Engine } from "./engine";
import { limnPath } from "./programs";

/** Calls one tool of a real `limn mcp`, and throws if it refuses. */
export async function askAssistant(engine: Engine, name: string, args: object) {
  const server = spawn(limnPath, ["mcp"], { env: { ...process.env, WZRD_ENGINE_WS: engine.address } });
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
  server.stdin.write(`${JSON.stringify(request)}\n`);
  for await (const line of createInterface(server.stdout)) {
    server.stdin.end();
    const { result } = JSON.parse(line) as { result: { isError: boolean; content: { text: string }[] } };
    if (result.isError) throw new Error(result.content[0]?.text);
    return;
  }
  throw new Error("limn mcp gave no answer");
}
