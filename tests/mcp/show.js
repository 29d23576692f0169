// A 64x32 show with a trunk and a crown, on a real engine, and an operator's connection to it.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

const program = resolve(process.env.LIMN_PROGRAM ?? join(import.meta.dirname, "../../build/bin/limn"));

/** Polls until the attempt gives something true, and returns that. */
export async function eventually(attempt, what) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    const value = await attempt();
    if (value) return value;
    assert.ok(Date.now() < deadline, `waited 30 s for ${what}`);
    await sleep(20);
  }
}

export const shader = (body) => `fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> {\n${body}\n}\n`;

function scene(trunkColor) {
  const bindings = [
    { id: "bark", select: { id: "trunk" }, effect: "tint", params: { color: trunkColor } },
    { id: "foliage", select: { group: "top" }, effect: "foliage" },
  ];
  return JSON.stringify({ version: 1, pack: "pack", bindings }, null, 2);
}

function mask(isLit) {
  const png = new PNG({ width: 64, height: 32 });
  png.data.forEach((_, at) => (png.data[at] = at % 4 === 3 || isLit((at >> 2) % 64) ? 255 : 0));
  return PNG.sync.write(png);
}

const files = {
  "scene.json": `// The performer's own words.\n${scene("#f00")}`,
  "looks/night.json": scene("#f0f"),
  // The two look alike, so the output holds still while the autopilot alternates between them.
  "looks/twin.json": scene("#ff00ff"),
  "playlist.json": JSON.stringify({ entries: ["night", "twin"].map((look) => ({ look, minutes: 0.003, fade: 0 })) }),
  "effects/foliage/shader.wgsl": shader("return vec4<f32>(0.0, 1.0, 0.0, 1.0) * mask;"),
  "pack/trunk.png": mask((x) => x < 32),
  "pack/crown.png": mask((x) => x >= 32),
  "pack/pack.json": JSON.stringify({
    version: 1,
    projector_resolution: [64, 32],
    layers: ["trunk", "crown"].map((id) => ({ id, mask: `${id}.png` })),
    groups: [{ id: "top", members: ["crown"] }],
  }),
};

export class Show {
  root = mkdtempSync(join(tmpdir(), "limn-mcp-"));
  #log = "";
  #supervisor;

  /** Starts a show, which is stopped and removed when the test ends. */
  static async play(test, flags = []) {
    const show = new Show();
    test.after(() => show.#close());
    await show.#start(flags);
    return show;
  }

  async #start(flags) {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, name)), { recursive: true });
      writeFileSync(join(this.root, name), content);
    }
    const quiet = ["--offscreen", "--no-midi", "--no-osc"];
    this.#supervisor = spawn(
      program,
      ["run", "--scene", "scene.json", "--ws-addr", "127.0.0.1:0", ...quiet, ...flags],
      {
        cwd: this.root,
        env: {
          ...process.env,
          LIMN_LOG: "info",
          SDL_AUDIO_DRIVER: "dummy",
          XDG_CACHE_HOME: join(this.root, ".cache"),
          XDG_CONFIG_HOME: join(this.root, ".config"),
        },
        stdio: ["ignore", "ignore", "pipe"],
      },
    );
    this.#supervisor.stderr.on("data", (text) => (this.#log += text));
    this.address = await eventually(() => {
      assert.equal(this.#supervisor.exitCode, null, this.#log);
      return /listening on ws:\/\/(\S+)\s/.exec(this.#log)?.[1];
    }, "the port");
  }

  async #close() {
    if (this.#supervisor?.kill()) await once(this.#supervisor, "close");
    rmSync(this.root, { recursive: true });
  }

  /** How an MCP client starts the server. */
  get server() {
    return { command: program, args: ["mcp", "--ws-addr", this.address] };
  }

  /** Reads a file of the show. The text is empty if the file is not there. */
  text(name) {
    try {
      return readFileSync(join(this.root, name), "utf8");
    } catch (problem) {
      if (problem.code === "ENOENT") return "";
      throw problem;
    }
  }

  /** What the engine has saved for a restart. It is undefined until the first write. */
  savedState() {
    return JSON.parse(this.text(".wzrd/state.json") || "{}").scenes?.["scene.json"];
  }

  /** Kills the engine, and waits for the one that takes its place. */
  async crash() {
    const pid = () => JSON.parse(this.text(".wzrd/status.json")).pid;
    const old = pid();
    process.kill(old, "SIGKILL");
    await eventually(() => pid() !== old, "another engine");
  }
}

export class Operator {
  #waiting = [];
  #socket;

  static async at(show) {
    const operator = new Operator();
    await eventually(() => operator.#open(show.address), "a connection");
    await operator.call("hello", { actor: "ui" });
    return operator;
  }

  #open(address) {
    this.#socket = new WebSocket(`ws://${address}`);
    this.#socket.onmessage = ({ data }) => this.#waiting.shift()(JSON.parse(data));
    return new Promise((done) => {
      this.#socket.onopen = () => done(true);
      this.#socket.onerror = () => done(false);
    });
  }

  async call(method, params = {}) {
    this.#socket.send(JSON.stringify({ method, params }));
    const reply = await new Promise((done) => this.#waiting.push(done));
    assert.equal(reply.error, undefined);
    return reply.result;
  }

  async pixels(source) {
    const { data_b64 } = await this.call("output.snapshot", { source });
    return PNG.sync.read(Buffer.from(data_b64, "base64")).data;
  }

  /** The colours of the trunk and the crown, as "ff0000 00ff00". */
  async colors(source) {
    const pixels = await this.pixels(source);
    return [16, 48].map((x) => pixels.toString("hex", 4 * x, 4 * x + 3)).join(" ");
  }

  async sees(source, colors) {
    await eventually(async () => (await this.colors(source)) === colors, `${colors} on ${source}`);
  }

  async design() {
    return JSON.parse((await this.call("scene.getState")).json);
  }
}
