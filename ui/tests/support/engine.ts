import { spawn, type ChildProcess } from "node:child_process";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { WebSocket } from "ws";
import type { Leg, MethodName, Params, Result, Uv } from "../../src/engine/protocol";
import { parseScene } from "../../src/scene/document";
import { limnPath } from "./programs";

export async function freeUdpPort() {
  const socket = createSocket("udp4").bind(0, "127.0.0.1");
  await once(socket, "listening");
  const { port } = socket.address();
  await new Promise<void>((resolve) => socket.close(resolve));
  return port;
}

/** A real `limn run`, and an agent's view of it. */
export class Engine {
  log = "";
  private oscPort = 0;
  private supervisor?: ChildProcess;

  constructor(
    readonly folder: string,
    private readonly cache: string,
    public address: string,
    private readonly environment: Record<string, string> = {},
  ) {}

  /** A second start listens where the first did. */
  async start() {
    this.oscPort = await freeUdpPort();
    const flags = [
      "--offscreen",
      "--frame-cap-hz",
      "15",
      "--ws-addr",
      this.address,
      "--osc-addr",
      `127.0.0.1:${this.oscPort}`,
    ];
    const supervisor = spawn(limnPath, ["run", "--scene", this.folder, ...flags], {
      env: {
        ...process.env,
        XDG_CACHE_HOME: this.cache,
        XDG_CONFIG_HOME: join(this.folder, ".config"),
        LIMN_LOG: "info",
        // No test plays on the developer's loudspeakers.
        SDL_AUDIO_DRIVER: "dummy",
        // The folder is empty, so that only the tests of the learned models pay for them.
        LIMN_MODELS: join(this.folder, ".models"),
        ...this.environment,
      },
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.supervisor = supervisor;
    const from = this.log.length;
    this.address = await new Promise((resolve, reject) => {
      supervisor.on("error", reject).on("exit", () => reject(new Error(`limn ended:\n${this.log}`)));
      supervisor.stderr.on("data", (text: Buffer) => {
        this.log += text.toString();
        const address = /listening on \w+:\/\/([\d.]+:\d+)\D/.exec(this.log.slice(from))?.[1];
        if (address) resolve(address);
      });
    });
  }

  async stop() {
    if (this.supervisor?.kill()) await once(this.supervisor, "exit");
  }

  /** Kills the engine. Its supervisor is held still until the outage has been seen, and then starts another. */
  async crash(seeOutage: () => Promise<void>) {
    this.supervisor?.kill("SIGSTOP");
    try {
      process.kill((JSON.parse(this.file(".wzrd/status.json")) as { pid: number }).pid, "SIGKILL");
      await seeOutage();
    } finally {
      this.supervisor?.kill("SIGCONT");
    }
  }

  /** Reads a file of the show. The text is empty until the file exists. */
  file(path: string) {
    const file = join(this.folder, path);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }

  /** The scene that a restart would play. It is empty until the newest look on live has passed its probation. */
  restartScene() {
    const state = JSON.parse(this.file(".wzrd/state.json") || "{}") as {
      scenes?: Record<string, { standing: string; points: { look: string }[] }>;
    };
    const { standing, points } = state.scenes?.["scene.json"] ?? {};
    const look = standing === "proven" && this.file(`.wzrd/objects/${points?.[0]?.look}.look`);
    return look ? (JSON.parse(look) as { scene: string }).scene : "";
  }

  /** Writes a file of the show, as an author's editor would. */
  write(path: string, text: string | Buffer) {
    const file = join(this.folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  }

  async call<M extends MethodName>(method: M, params?: Params<M>) {
    const socket = new WebSocket(`ws://${this.address}/?token=${this.file(".wzrd/token").trim()}`);
    await once(socket, "open");
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
    const [reply] = (await once(socket, "message")) as [Buffer];
    socket.close();
    const { result, error } = JSON.parse(reply.toString()) as { result: Result<M>; error?: { message: string } };
    if (error) throw new Error(error.message);
    return result;
  }

  async bindings(leg: Leg = "design") {
    return parseScene((await this.call("scene.getState", { leg })).text).bindings;
  }

  async snapshot(source: Leg | "output") {
    const { data_b64 } = await this.call("output.snapshot", { source });
    return PNG.sync.read(Buffer.from(data_b64, "base64"));
  }

  async pixel(source: Leg | "output", [u, v]: Uv) {
    const { width, height, data } = await this.snapshot(source);
    const at = 4 * (Math.floor(v * height) * width + Math.floor(u * width));
    return [...data.subarray(at, at + 3)];
  }

  sendMidi(status: number, first: number, second: number) {
    return this.sendOsc("/midi\0\0\0,m\0\0", Buffer.from([0, status, first, second]));
  }

  /** With no value, the message has no arguments. */
  sendToAddress(address: string, value?: number) {
    const head = address + "\0".repeat(4 - (address.length % 4));
    if (value === undefined) return this.sendOsc(`${head},\0\0\0`, Buffer.alloc(0));
    return this.sendOsc(`${head},f\0\0`, Buffer.from(Float32Array.of(value).buffer).swap32());
  }

  sendLevels(low: number, mid: number, high: number) {
    return this.sendOsc("/audio/lmh\0\0,fff\0\0\0\0", Buffer.from(Float32Array.of(low, mid, high).buffer).swap32());
  }

  sendListenerFault(cause: string) {
    return this.sendOsc("/limn/listen/fault\0\0,s\0\0", Buffer.from(cause + "\0".repeat(4 - (cause.length % 4))));
  }

  private async sendOsc(head: string, values: Buffer) {
    const socket = createSocket("udp4");
    const packet = Buffer.concat([Buffer.from(head), values]);
    await new Promise((resolve) => socket.send(packet, this.oscPort, "127.0.0.1", resolve));
    socket.close();
  }
}
