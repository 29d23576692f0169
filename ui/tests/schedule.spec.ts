import { parse } from "jsonc-parser";
import { parsePlace, parseTime, sunTimeText, withoutHours } from "../src/perform/schedule/times";
import type { Engine } from "./support/engine";
import { expect, test } from "./support/fixtures";
import { button, goTo, item, open, slide, slider, status, submit } from "./support/operator";
import { startProjector } from "./support/projector";
import { SHAPES } from "./support/show";

// The sun and the weekdays are then the same wherever the tests run.
test.use({ environment: { TZ: "UTC0" } });

const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString().slice(11, 16);

function writeLooks(engine: Engine) {
  const scene = { version: 1, pack: "../pack", bindings: SHAPES.bindings };
  engine.write("looks/calm.json", JSON.stringify(scene));
  engine.write("looks/overture.json", JSON.stringify({ ...scene, length: 600 }));
}

test("times and places are read as people type them", () => {
  expect(["9:05", "24:00", " Sunset ", "sunrise - 1:00:30"].map(parseTime)).toEqual([
    { seconds: 32_700 },
    { seconds: 0 },
    { sun: "sunset", seconds: 0 },
    { sun: "sunrise", seconds: -3630 },
  ]);
  expect(["", "7pm", "24:01", "sunset+", "sunset0:20", "sunset+12:00", "+0:20"].filter(parseTime)).toEqual([]);
  expect([0, 20, -75].map((minutes) => sunTimeText("sunset", minutes))).toEqual([
    "sunset",
    "sunset+0:20",
    "sunset-1:15",
  ]);
  expect(["-33.9 151.2", "33.9° S, 151.2° E"].map(parsePlace)).toEqual(Array(2).fill({ lat: -33.9, lon: 151.2 }));
  expect(["", "London", "51.5", "91, 0", "51,5 0,1"].filter(parsePlace)).toEqual([]);
});

test("the days stay when the hours are turned off", () => {
  const hours = { on: "19:00", off: "01:00" };
  const left = (playlist: object): unknown => parse(withoutHours(JSON.stringify(playlist), playlist));
  expect(left({ hours })).toEqual({});
  expect(left({ hours, days: ["sun"] })).toEqual({ days: ["sun"] });
  expect(left({ hours: { ...hours, days: ["fri", "sat"] } })).toEqual({ days: ["fri", "sat"] });
  expect(left({ hours: { ...hours, days: ["Friday", "sat"] }, days: ["thu", "fri"] })).toEqual({ days: ["fri"] });
});

test("an evening is set up by the sun, planned, counted down and played", async ({ page, engine }) => {
  writeLooks(engine);
  engine.write("playlist.json", '// For the fair.\n{"version": 1, "entries": [{"look": "calm", "bars": 8}]}\n');
  const saved = () => parse(engine.file("playlist.json")) as object;
  await open(page, "perform");
  await button(page, "Playlist").click();
  const line = item(page, "Schedule line 1");

  await test.step("a piece plays whole, and any other look needs a length", async () => {
    await item(page, "Entry 1").getByLabel("Look").selectOption("overture");
    await expect(item(page, "Entry 1").getByLabel("Length")).toHaveValue("whole piece");
    await item(page, "Entry 1").getByLabel("Look").selectOption("calm");
    await item(page, "Entry 1").getByLabel("Unit").selectOption("seconds");
    await button(page, "Schedule a look").click();
    await expect.poll(saved).toEqual({
      version: 1,
      entries: [{ look: "calm", seconds: 32 }],
      schedule: [{ look: "overture", every_minutes: 15 }],
    });
  });

  await test.step("sunset asks for the place", async () => {
    await button(page, "Hours").click();
    await page.getByLabel("Goes on by").selectOption("sunset");
    await submit(page, "Latitude, longitude", "London");
    await expect(page.getByRole("dialog")).toContainText("in degrees");
    await submit(page, "Latitude, longitude", "51.5072° N, 0.1276° W");
    await submit(page, "Goes on, minutes after sunset", "20");
    await submit(page, "Goes off at", "17:05");
    await button(page, "mon").click();
    await expect.poll(saved).toMatchObject({
      hours: { on: "sunset+0:20", off: "17:05" },
      place: { lat: 51.5072, lon: -0.1276 },
      days: ["tue", "wed", "thu", "fri", "sat", "sun"],
    });
    expect(engine.file("playlist.json")).toContain("// For the fair.");
  });

  await test.step("the plan of any date has the sun, the pieces, and the one that does not fit", async () => {
    await button(page, "Tonight").click();
    await page.getByLabel("Date").fill("2030-12-21");
    const events = page.getByRole("list", { name: "Events" }).getByRole("listitem");
    await expect(events).toHaveText([
      /^15:5\dSunset$/,
      /^16:1\dThe wall goes on$/,
      "16:15overture10:00",
      "16:30overture10:00",
      "16:45overture10:00",
      /^17:00overtureNot begun/,
      "17:05The wall goes off",
    ]);
    await page.getByLabel("Date").fill("2030-12-22");
    await button(page, "The day after").click();
    await expect(page.getByLabel("Date")).toHaveValue("2030-12-23");
    await expect(events.filter({ hasText: "overture" })).toHaveCount(0);
  });

  await test.step("a running playlist counts down to its next piece", async () => {
    const at = inHours(2);
    await button(page, "Playlist").click();
    await button(page, "mon").click();
    await button(page, "Hours").click();
    await line.getByLabel("Plays").selectOption("once");
    await submit(page, "Starts at", at);
    await expect.poll(saved).toMatchObject({ schedule: [{ look: "overture", at }] });
    await button(page, "start").click();
    await button(page, "Tonight").click();
    await expect(page.getByRole("timer")).toHaveText(new RegExp(`^Next, at ${at}overture[12]:\\d\\d:\\d\\d$`));
  });

  await test.step("a piece on live is paused in plain sight, and jumps only when that is confirmed", async () => {
    const live = async () => (await engine.call("transport.set")).live;
    await engine.call("look.play", { name: "overture", fade_ms: 0, quantize: "now" });
    await button(page, "Pause the piece").click();
    await expect(button(page, "Live is paused")).toBeVisible();
    const { seconds } = await live();
    await slide(slider(page, "Live piece"), 0.4);
    await button(page, "Cancel").click();
    expect((await live()).seconds).toBe(seconds);
    await expect(slider(page, "Live piece")).toHaveAttribute("aria-valuenow", String(Math.floor(seconds * 4) / 4));
    await slide(slider(page, "Live piece"), 0.4);
    await page.getByRole("button", { name: /^Jump to / }).click();
    await expect.poll(async () => (await live()).seconds).toBeGreaterThan(seconds + 200);
    await button(page, "LIVE").click();
    await expect(page.getByText("Speed does not reach a piece")).toBeVisible();
    await expect(button(page, "Resync")).toHaveCount(0);
    await goTo(page, "Debug");
    await button(page, "Live is paused").click();
    await expect.poll(live).toMatchObject({ paused: false });
  });
});

test("a projector is added, switched and removed, and its fault is seen from any route", async ({ page, engine }) => {
  const [projector, other] = await Promise.all([startProjector("secret"), startProjector("secret")]);
  await open(page, "perform");
  await button(page, "Tonight").click();
  await button(page, "Projectors").click();
  await button(page, "Add a projector").click();
  await page.getByLabel("Name").fill("roof");
  await page.getByLabel("Port").fill(String(projector.port));
  await page.getByLabel("PJLink password").fill("guess");
  await submit(page, "Address", "http://127.0.0.1");
  await expect(page.getByRole("alert")).toContainText("no port and no http://");
  await submit(page, "Address", "127.0.0.1");
  await expect(page.getByText("It refuses the password")).toBeVisible();

  await button(page, "Close").click();
  await goTo(page, "Align");
  await button(page, "Projector fault").click();
  await button(page, "Edit roof").click();
  await submit(page, "PJLink password", "secret");
  await expect(page.getByText("Lamps 1,200 h · 980 h")).toBeVisible();
  await expect(button(page, "Projector fault")).toHaveCount(0);

  await button(page, "On").click();
  await expect(status(page, "Power")).toHaveText("on");
  projector.values.ERST = "000010";
  await button(page, "Off").click();
  await button(page, "Switch off").click();
  await expect(status(page, "Power")).toHaveText("off");
  await expect(page.getByText("Clean or replace its air filter")).toBeVisible();

  await button(page, "Edit roof").click();
  await submit(page, "Name", "tower");
  await button(page, "Edit tower").click();
  expect(parse(engine.file("projectors.json"))).toMatchObject({ projectors: [{ id: "tower", password: "secret" }] });
  await page.getByLabel("Port").fill(String(other.port));
  await expect(page.getByLabel("PJLink password")).toHaveAttribute("placeholder", "type it again");
  await button(page, "Remove tower").click();
  await button(page, "Remove?").click();
  await expect.poll(() => parse(engine.file("projectors.json")) as object).toEqual({ version: 1, projectors: [] });
});
