import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";

const SEED = "498e4a67";

/** A PJLink projector on loopback, which switches at once. tests/e2e/projectors.py has the rest of the protocol. */
export async function startProjector(password: string) {
  const values: Record<string, string> = {
    POWR: "0",
    LAMP: "1200 0 980 0",
    ERST: "000000",
    NAME: "Roof",
    INF1: "Acme",
    INF2: "Beam 9000",
  };
  const digest = createHash("md5").update(`${SEED}${password}`).digest("hex");
  const server = createServer((socket) => {
    let needed = digest;
    socket.on("error", () => socket.destroy()).write(`PJLINK 1 ${SEED}\r`);
    socket.on("data", (line) => {
      const [, given, command = "", parameter = ""] = /^(\w*)%1(\w{4}) (.*)\r$/.exec(line.toString()) ?? [];
      if (given !== needed) return void socket.end("PJLINK ERRA\r");
      needed = "";
      if (parameter !== "?") values[command] = parameter;
      socket.write(`%1${command}=${parameter === "?" ? values[command] : "OK"}\r`);
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { values, port: (server.address() as AddressInfo).port };
}
