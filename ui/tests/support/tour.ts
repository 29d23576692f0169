// Opens every route and tab at each size, in either browser, and checks its layout.

import { expect } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { OutputSettings } from "../../src/engine/protocol";
import { startNode } from "./dmx";
import type { Engine } from "./engine";
import { layoutFaults } from "./layoutFaults";
import { framed, picture, wall } from "./pictures";
import { startProjector } from "./projector";
import { SHAPES } from "./show";

/** What the tour needs of a page. Playwright and Puppeteer each have it, under other names and types. */
export interface TourPage {
  browser: string;
  evaluate: (script: string) => Promise<unknown>;
  resize: (size: { width: number; height: number }) => Promise<void>;
  screenshot: () => Promise<Uint8Array>;
}

export const SCREENS = [
  { width: 390, height: 664, isPhone: true },
  { width: 390, height: 720, isPhone: true },
  { width: 844, height: 390, isPhone: true },
  { width: 820, height: 1180, isPhone: false },
  { width: 1440, height: 900, isPhone: false },
];

type Screen = (typeof SCREENS)[number];

/** Screenshots are easier to judge with a real show, which is slow on a software GPU. */
export const TOUR_SHOW = { ...SHAPES, photo: wall([225, 220, 210]), example: process.env.LIMN_SHOTS && "facade" };

/** The tour is hundreds of steps, so a busy machine needs minutes for it. A step that hangs fails by its own limit. */
export const TOUR_TIMEOUT_MS = 900_000;

const LONG = "the_weathered_limestone_cornice_above_the_north_door";
const LONG_LABEL = "The weathered limestone cornice above the north door, left of the drainpipe";
const PHOTO = picture(`${LONG}.png`, [400, 300], framed(0.2, [8, 8, 10], wall([225, 220, 210])));
const WARNINGS = [
  "Blacked out",
  "Test pattern is on",
  "Background is lit",
  "Dark: dimmer at 0",
  "Live is paused",
  "Projector fault",
  "ADOPT AGENT SCENE",
];

const inputsOfType = (type: string, count: number) =>
  Array.from({ length: count }, (_, index) => ({ name: `${type}${index}`, type }));

/** It has as many inputs as an effect may, each kind of image, and a plane. */
const LARGEST_BINDING = {
  id: "largest",
  effect: {
    inputs: [...inputsOfType("image", 4), ...inputsOfType("float", 16), ...inputsOfType("color", 8)],
    wgsl: "fn effect(uv: vec2<f32>, mask: f32) -> vec4<f32> { return sample_image(uv) * mask; }",
  },
  params: {
    image0: { text: `Town hall\n${LONG_LABEL}`, font: `media/${LONG}.ttf`, placement: "plane" },
    image1: { surface: "photo" },
    image2: { layerRef: LONG },
  },
  detail: { driver: "ui.slider", name: "detail" },
  plane: [
    [0.2, 0.2],
    [0.7, 0.1],
    [1.1, 0.9],
    [0.2, 0.7],
  ],
};

/** A piece is on live, another is hours away, and a line for another day has every field. */
async function startEvening(engine: Engine) {
  const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000);
  const timeIn = (hours: number) => inHours(hours).toTimeString().slice(0, 5);
  const look = `${LONG}_piece`;
  engine.write(`looks/${look}.json`, engine.file(`looks/${LONG}.json`).replace('"bindings"', '"length": 3600, $&'));
  const days = [inHours(72).toDateString().slice(0, 3)];
  const schedule = [
    { look, at: timeIn(3) },
    { look, at: timeIn(5.5) },
    { look: LONG, every_minutes: 15, seconds: 90, from: "sunset+0:20", until: "22:00", days },
  ];
  const [entries, hours] = [[{ look }, { look: LONG, bars: 8 }], { on: timeIn(-1), off: timeIn(6) }];
  await engine.call("playlist.set", {
    playlist: { version: 1, entries, hours, schedule, place: { lat: 51.5, lon: 0 } },
  });
  await engine.call("master.set", { name: "crossfade", value: 0 });
  await engine.call("playlist.start");
  await expect.poll(async () => (await engine.call("transport.set")).live.length).toBe(3600);
}

async function giveLongNames(engine: Engine) {
  const id = (await engine.bindings())[0]!.select!.id!;
  await engine.call("identity.setGroups", { labels: { [id]: LONG_LABEL }, groups: { [LONG]: [id] } });
  await engine.call("look.save", { name: LONG, bake_knobs: false });
  await startEvening(engine);
  await engine.call("cues.set", { cues: [{ on: { osc: `/${LONG}` }, look: LONG }] });
  await engine.call("alignment.set", { points: [{ id: "p1", anchor: [0.5, 0.5], dest: [0.52, 0.48], radius: 0.3 }] });
  // A clip that is no clip brings a warning beside its binding.
  engine.write(`media/${LONG}.mp4`, "No clip.");
  const clip = { id: LONG, select: { id }, effect: "videoClip", params: { image: { clip: `media/${LONG}.mp4` } } };
  // On every region of a real show, it would be too slow for a software GPU.
  const largest = { ...LARGEST_BINDING, select: { id } };
  const added = [clip, largest].map((binding) => JSON.stringify(binding, null, 2)).join();
  const { text } = await engine.call("scene.getState");
  await engine.call("scene.load", { json: text.replace('"bindings": [', `$&${added},`) });
  const keepOut = picture("", [16, 9], ([u, v]) => (u > 0.8 && v < 0.3 ? [255, 255, 255] : [0, 0, 0]));
  await engine.call("keepOut.set", { data_b64: keepOut.buffer.toString("base64") });
}

/** One fixture's region is missing, which brings a warning. */
async function placeLights(engine: Engine) {
  const strip = [0.1, 0.5, 0.9].map((u) => [u, 0.2]);
  const fixtures = [
    { id: LONG, channels: ["dimmer", "red", 255], universe: 32000, channel: 400, strip, pixels: 300, wrap: true },
    { id: "wash", universe: 1, channel: 1, region: LONG },
  ];
  const send = [{ protocol: "artnet", host: "127.0.0.1", port: (await startNode()).port }];
  await engine.call("fixtures.set", { content: { version: 1, send, fixtures } });
}

async function raiseWarnings(engine: Engine) {
  await placeLights(engine);
  await engine.call("master.set", { name: "blackout", value: 1 });
  await engine.call("master.set", { name: "dimmer", value: 0 });
  await engine.call("alignment.set", { background: "#203040" });
  await engine.call("alignment.setTestPattern", { pattern: "grid" });
  await engine.call("transport.set", { leg: "live", paused: true });
  const { values, port } = await startProjector(LONG.slice(0, 32));
  values.ERST = "020010";
  await engine.call("projectors.set", {
    projectors: [{ id: LONG, host: "127.0.0.1", port, password: LONG.slice(0, 32) }],
  });
}

/** Acts by script, which is quick. That a finger could do the same is what `layoutFaults` checks. */
export class Visit {
  constructor(
    private readonly page: TourPage,
    readonly screen: Screen,
    private readonly warnings: string[] = [],
  ) {}

  run<Given, Found>(script: (given: Given) => Found, given: Given) {
    return this.page.evaluate(`(${script.toString()})(${JSON.stringify(given)})`) as Promise<Found>;
  }

  private until<Given>(what: string, script: (given: Given) => boolean, given: Given) {
    return expect.poll(() => this.run(script, given), { message: what, intervals: [50] }).toBe(true);
  }

  waitFor(selector: string) {
    return this.until(selector, (selector) => document.querySelector(selector) !== null, selector);
  }

  press(name: string) {
    function press(name: string) {
      const found = [...document.querySelectorAll<HTMLElement>("a, button:enabled")].find(
        (control) => (control.ariaLabel ?? control.textContent.trim()) === name && control.checkVisibility(),
      );
      // A handle is chosen by the focus.
      found?.focus({ focusVisible: false });
      found?.click();
      return found !== undefined;
    }
    return this.until(`Press ${name}`, press, name);
  }

  /** An edit that changes nothing is no step, so their number is not fixed. */
  undoUntil(selector: string) {
    function undo(selector: string) {
      if (document.querySelector(selector)) return true;
      document.querySelector<HTMLElement>("main button[aria-label=Undo]:enabled")?.click();
      return false;
    }
    return this.until(`Undo until ${selector}`, undo, selector);
  }

  async choose(label: string, value: string) {
    await this.waitFor(`select[aria-label="${label}"] option[value="${value}"]`);
    await this.run(
      ({ label, value }) => {
        const select = document.querySelector<HTMLSelectElement>(`select[aria-label="${label}"]`)!;
        select.value = value;
        select.dispatchEvent(new Event("change", { bubbles: true }));
      },
      { label, value },
    );
  }

  /** Fills a field and submits its form. React sees only a value that is set through the prototype. */
  submit(label: string, text: string) {
    return this.run(
      async ({ label, text }) => {
        const input = document.querySelector<HTMLInputElement>(`input[aria-label="${label}"]`)!;
        Reflect.set(HTMLInputElement.prototype, "value", text, input);
        input.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
        input.form!.requestSubmit();
      },
      { label, text },
    );
  }

  upload(label: string, { name, buffer }: { name: string; buffer: Buffer }) {
    function upload({ label, name, bytes }: { label: string; name: string; bytes: number[] }) {
      const input = [...document.querySelectorAll("label")].find((each) => each.innerText.trim() === label)?.control;
      if (!(input instanceof HTMLInputElement)) return false;
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      return true;
    }
    return this.until(label, upload, { label, name, bytes: [...buffer] });
  }

  /** Opens each tab of the route, whatever its tabs are at this size. */
  async *tabs() {
    const textsOf = (selector: string) => [...document.querySelectorAll(selector)].map((tab) => tab.textContent);
    for (const tab of await this.run(textsOf, ".tabs button")) {
      await this.press(tab);
      yield tab.toLowerCase();
    }
  }

  /** With `LIMN_SHOTS`, it also saves a screenshot in that folder. */
  async check(name: string, pinned: string[] = this.warnings) {
    const { width, height, isPhone } = this.screen;
    const size = `${width}x${height}`;
    await expect.poll(() => this.run(layoutFaults, { isPhone, pinned }), `${name} at ${size}`).toEqual([]);
    if (!process.env.LIMN_SHOTS) return;
    const hasPicture = (preview: string) => !document.querySelector(`${preview}:not([data-shows])`);
    await this.until("A first frame", hasPicture, "canvas.preview");
    const folder = join(process.env.LIMN_SHOTS, this.page.browser, size);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name}.png`), await this.page.screenshot());
  }

  /** The same, and these controls too are in view. */
  checkWith(name: string, controls: string[]) {
    return this.check(name, [...this.warnings, ...controls]);
  }
}

async function visitPlaneAndKeepOut(visit: Visit) {
  await visit.press("Bindings");
  const openBinding = (id: string) => document.querySelector<HTMLElement>(`[aria-label=${id}] .binding-head`)!.click();
  await visit.run(openBinding, LARGEST_BINDING.id);
  await visit.waitFor(".inspector textarea");
  await visit.checkWith("prepare-plane", ["Top left corner", "The whole plane"]);
  await visit.run(openBinding, LONG);
  await visit.press("Keep-out");
  await visit.press("Erase");
  await visit.checkWith("prepare-erase", ["Let light in there", "Cancel"]);
}

async function visitLights(visit: Visit) {
  const toggleStrip = (id: string) => document.querySelector<HTMLElement>(`.fixture[aria-label=${id}] button`)!.click();
  await visit.press("Lights");
  await visit.waitFor(".fixture");
  await visit.run(toggleStrip, LONG);
  await visit.press("Wrap");
  await visit.waitFor(".fixture [role=alert]");
  await visit.checkWith("prepare-fixture", ["Strip", "Undo"]);
  await visit.press("Discard");
  await visit.run(toggleStrip, LONG);
  await visit.press("Network");
  await visit.press("Add a destination");
  await visit.press("Listen to a desk");
  await visit.check("prepare-network");
  await visit.press("Fixtures");
}

async function visitPrepare(visit: Visit) {
  await visit.press(visit.screen.isPhone ? "Regions" : "Bindings");
  await visit.press(LONG_LABEL);
  for await (const tab of visit.tabs()) {
    if (tab === "cut") await visit.press("Brush");
    if (tab === "keep-out") await visit.waitFor(".keep-out-panel");
    if (tab === "lights") await visit.waitFor(".fixture");
    if (tab === "bindings") await visit.waitFor(".binding-problem ~ .inspector");
    if (tab === "shader") await visit.choose("Shader", "flash");
    if (tab === "scene" || tab === "shader") await visit.waitFor(".monaco-editor .view-line");
    await visit.check(`prepare-${tab}`);
  }
  await visit.press("Bindings");
  await visit.press("Effect: videoClip");
  await visit.check("sheet-effects", ["Find an effect", "Close"]);
  await visit.press("Close");
  await visit.press("View: On the wall");
  await visit.check("prepare-view", ["Light only", "Ambient light", "Edges"]);
  await visit.press("View: On the wall");
  await visit.press("Contact sheet");
  if (process.env.LIMN_SHOTS) await visit.waitFor(".contact-sheet img");
  await visit.check("sheet-contact", ["Download JPEG", "Close"]);
  await visit.press("Close");
  await visitPlaneAndKeepOut(visit);
  await visitLights(visit);
  await visit.press("Cut");
  await visit.press("Select");
  await visit.waitFor(".model-offer");
  await visit.checkWith("prepare-select", ["Erase", "Redo the stroke"]);
  await visit.press("Grid");
  await visit.checkWith("prepare-grid", ["Snap"]);
  await visit.press("Pick");
  await visit.press("Duplicate");
  await visit.checkWith("prepare-duplicate", ["Place the copy"]);
  await visit.press("Cancel");
  await visit.press("Remove");
  await visit.checkWith("prepare-refusal", ["Do it anyway", "Leave it"]);
  await visit.press("Leave it");
  await visit.upload("Import a photo", PHOTO);
  await visit.press("Four corners");
  await visit.checkWith("prepare-import", ["Import"]);
  await visit.press("Cancel");
}

/** It leaves the scene as it was, so that each size also gets the start of a piece. */
async function visitTimeline(visit: Visit) {
  async function show(tab: string) {
    if (visit.screen.isPhone) await visit.press(tab);
  }
  await visit.waitFor(".piece-start");
  await visit.check("timeline-start");
  await visit.submit("Length, such as 1:30", "10:00");
  await visit.waitFor(".lane-heads li");
  await visit.press(`Rows of ${LONG}`);
  await visit.press(`${LONG} videoClip`);
  await visit.checkWith("timeline-lanes", ["Play", "Listen here", "Zoom in"]);
  await show("Selection");
  await visit.press("Add a span");
  await visit.checkWith("timeline-span", ["Play", "Delete"]);
  await show("Lanes");
  await visit.press("Record opacity");
  await show("Selection");
  await visit.press("Add a key");
  await visit.waitFor("[aria-label='Ease to the next key']");
  await visit.check("timeline-key");
  await show("Piece");
  await visit.check("timeline-piece");
  await show("Lanes");
  await visit.press("Record opacity");
  await visit.press(`Rows of ${LONG}`);
  await visit.undoUntil(".piece-start");
}

async function visitAlign(visit: Visit) {
  const choices = {
    all: "Choose all of the picture",
    handle: "Handle p1",
    corner: "Choose the bottom right corner",
  };
  for (const [name, choice] of Object.entries(choices)) {
    await visit.press(choice);
    await visit.checkWith(`align-${name}`, ["Nudge up", "Nudge down", "Top left corner", ...Object.values(choices)]);
  }
  const widthOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect().width;
  await expect.poll(() => visit.run(widthOf, ".output-frame")).toBeGreaterThan(visit.screen.isPhone ? 260 : 560);
  for await (const tab of visit.tabs()) if (tab !== "nudge") await visit.check(`align-${tab}`);

  await visit.press("Warp");
  if (visit.screen.isPhone) await visit.press("Nudge");
  await visit.checkWith("align-warp-off", ["Turn Warp on"]);
  await visit.press("Turn Warp on");
}

/** The list is changed over the protocol, so that each size finds the same one. */
async function visitOutputs(visit: Visit, engine: Engine) {
  const outputs: OutputSettings[] = [
    { id: "main", view: [0, 0, 0.4, 1] },
    { id: LONG, view: [0.33, 0, 0.7, 1], display: LONG },
    { id: "spare", view: [0.63, 0, 1, 1], enabled: false },
  ];
  await engine.call("outputs.set", { outputs });
  await visit.waitFor(".several");
  for await (const tab of visit.tabs()) await visit.checkWith(`outputs-${tab}`, ["Undo"]);
  await engine.call("outputs.set", { outputs: [{ id: "main" }] });
  await visit.waitFor(".align:not(.several)");
}

async function visitPerform(visit: Visit) {
  const deck = ["Promote", "Blackout", "DESIGN", "LIVE"];
  for await (const tab of visit.tabs()) {
    if (tab === "mixer") await visit.waitFor(".strip .fader");
    if (tab === "looks") await visit.waitFor(".look");
    if (tab === "playlist") await visit.waitFor(".schedule .entry");
    if (tab === "tonight") await visit.waitFor(".plan li");
    if (tab === "midi") await visit.waitFor("[aria-label=Cues] li");
    await visit.checkWith(`perform-${tab}`, deck);
  }
  await visit.press("Projector fault");
  await visit.waitFor(".projector-card .caution");
  await visit.check("sheet-projectors", ["On", "Close"]);
  await visit.press(`Edit ${LONG}`);
  await visit.check("sheet-projector-form", ["Close"]);
  await visit.press("Close");

  await visit.press("MIDI learn");
  await visit.press("Mixer");
  await visit.checkWith("perform-learning", ["MIDI learn"]);
  await visit.press("MIDI learn");

  await visit.press("Looks");
  await visit.submit("Name this look", LONG);
  await visit.check("sheet-question", ["Replace", "Close"]);
  await visit.press("Close");

  await visit.press("LIVE");
  await visit.waitFor(".dark-notice");
  await visit.checkWith("perform-live", deck);
  await visit.press("DESIGN");
}

async function visitDebug(visit: Visit) {
  await visit.check("debug");
  await visit.press("Keys");
  await visit.check("sheet-keys", ["Close"]);
  await visit.press("Close");
}

const ROUTES = {
  Prepare: visitPrepare,
  Timeline: visitTimeline,
  Align: visitAlign,
  Perform: visitPerform,
  Debug: visitDebug,
};

/** Opens each route at each size. The page is resized, since starting an engine for each size would be slow. */
async function* routesOf(page: TourPage) {
  for (const screen of SCREENS) {
    await page.resize({ width: screen.width, height: screen.height });
    const visit = new Visit(page, screen, WARNINGS);
    await visit.waitFor(".app");
    for (const route of Object.keys(ROUTES) as (keyof typeof ROUTES)[]) {
      await visit.press(route);
      await visit.waitFor(`main.${route.toLowerCase()}`);
      yield { route, visit };
    }
  }
}

export async function tour(page: TourPage, engine: Engine) {
  await giveLongNames(engine);
  await raiseWarnings(engine);
  for await (const { route, visit } of routesOf(page)) {
    await ROUTES[route](visit);
    if (route === "Align") await visitOutputs(visit, engine);
  }

  // A file that does not load brings the longest text in the bars, and a box under each of Prepare's tabs.
  engine.write("scene.json", engine.file("scene.json").replace('"effect": "', `$&${LONG}`));
  for await (const { route, visit } of routesOf(page)) {
    await visit.waitFor("[aria-label=Reload][data-tone=bad]");
    if (route !== "Prepare") await visit.checkWith(`failed-${route.toLowerCase()}`, ["Reload"]);
    else for await (const tab of visit.tabs()) await visit.checkWith(`failed-${tab}`, ["Reload", "Mend it here"]);
  }
}
