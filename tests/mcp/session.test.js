// An assistant's whole session, through the official client, while the audience watches.

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { eventually, Operator, shader, Show } from "./show.js";

const sap = "let level = f_param(0u);\nreturn vec4<f32>(0.0, 0.0, level, 1.0) * mask;";
const descriptor = { bounds: "mask", inputs: [{ name: "level", type: "float", default: 1 }] };

const revIn = (text) => Number(/\| rev (\d+)/.exec(text)[1]);

function assertHasJpeg({ image }) {
  assert.equal(image.mimeType, "image/jpeg");
  assert.equal(Buffer.from(image.data, "base64").toString("hex", 0, 3), "ffd8ff");
}

/** Gives a function that uses a tool. All through each use, and after it, the audience must see what it sees now. */
async function connectAssistant(t, show, currentOperator) {
  const client = new Client({ name: "assistant", version: "1" });
  const clientErrors = [];
  client.onerror = (problem) => clientErrors.push(problem);
  await client.connect(new StdioClientTransport(show.server));
  t.after(() => client.close());

  const pixels = await currentOperator().pixels("output");
  const sceneFile = show.text("scene.json");
  return async (name, args = {}, isError = false) => {
    let isDone = false;
    const answer = client.callTool({ name, arguments: args }).finally(() => (isDone = true));
    for (let isLast = false; !isLast;) {
      isLast = isDone;
      assert.ok(pixels.equals(await currentOperator().pixels("output")), `${name} changed the output`);
    }
    assert.equal(show.text("scene.json"), sceneFile);
    assert.deepEqual(clientErrors, []);
    const result = await answer;
    const [{ text }, image] = result.content;
    assert.equal(result.isError, isError, text);
    return { text, image };
  };
}

async function writeAndBindAShader(use) {
  const { text } = await use("get_scene_context");
  assert.match(text, /^trunk z0 @0\.2\d,0\.\d\d$/m);
  assert.match(text, /^foliage: foliage on .* = crown;/m);

  const broken = { name: "sap", wgsl: shader(sap.replace("level, 1.0", "levle, 1.0")), descriptor };
  assert.match((await use("upsert_effect", broken, true)).text, /line 3:\d+: .*levle/);
  assertHasJpeg(await use("upsert_effect", { ...broken, wgsl: shader(sap) }));

  const bound = await use("upsert_binding", { id: "rising", binding: { select: { id: "trunk" }, effect: "sap" } });
  assert.match(bound.text, /^r2: binding "rising" added on design; probe green/);
  assertHasJpeg(bound);
  for (const view of ["frame", "sheet", "map"]) assertHasJpeg(await use("get_preview", { view }));
}

async function loseARaceAndRetry(use, operator) {
  const seen = revIn((await use("get_scene_context")).text);
  await operator.call("scene.load", { json: JSON.stringify({ ...(await operator.design()), transport: { bpm: 99 } }) });

  const lost = await use("remove_binding", { id: "bark", base_rev: seen }, true);
  assert.match(lost.text, new RegExp(`To retry: call get_scene_context with since_rev ${seen}`));
  assert.equal((await operator.design()).bindings.length, 3);

  const { text } = await use("get_scene_context", { since_rev: seen });
  assert.match(text, new RegExp(`^r${seen + 1} ui bindings`, "m"));
  assert.doesNotMatch(text, /## layers/);
  await use("remove_binding", { id: "bark", base_rev: revIn(text) });
  const { transport, bindings } = await operator.design();
  assert.deepEqual([transport.bpm, ...bindings.map(({ id }) => id)], [99, "foliage", "rising"]);
}

/** These tools overwrite the files that live's look was made from. */
async function changeWhatLiveUses(use) {
  await use("upsert_effect", { name: "foliage", wgsl: shader("return vec4<f32>(1.0, 0.0, 0.0, 1.0) * mask;") });
  await use("upsert_effect", { name: "tint", wgsl: shader("return vec4<f32>(mask);") });
  await use("set_groups", { groups: { top: ["trunk", "crown"] } });
  await use("set_labels", { labels: { trunk: "the old oak" } });
}

/** The playlist loads one look ahead, so by the end live has a look that was loaded after this began. */
async function waitForTwoPlaylistLoops(operator) {
  for (const index of [0, 1, 0, 1]) {
    await eventually(async () => (await operator.call("playlist.status")).index === index, `entry ${index}`);
  }
}

for (const hasAutopilot of [false, true]) {
  const title = hasAutopilot ? "the autopilot" : "a still look";
  const live = hasAutopilot ? "ff00ff 00ff00" : "ff0000 00ff00";
  // Each of this playlist's looks is shorter than its probation, so none is ever proven.
  const isRestartPoint = (state) =>
    state?.points.length > 0 && (hasAutopilot ? state.playlist?.state === "playing" : state.standing === "proven");

  test(`an assistant works on design, and ${title} plays on untouched, across a restart too`, async (t) => {
    const show = await Show.play(t, hasAutopilot ? ["--playlist", "playlist.json"] : []);
    let operator = await Operator.at(show);
    await operator.sees("output", live);
    const use = await connectAssistant(t, show, () => operator);

    await writeAndBindAShader(use);
    await operator.sees("design", "ff00ff 00ff00");
    await loseARaceAndRetry(use, operator);
    await changeWhatLiveUses(use);
    await operator.sees("design", "ff00ff ff0000");
    if (hasAutopilot) await waitForTwoPlaylistLoops(operator);
    assert.equal(await operator.colors("output"), live);

    await eventually(() => isRestartPoint(show.savedState()), "the restart point");
    await eventually(() => show.text(".wzrd/design.scene.json").includes("rising"), "the draft");
    await show.crash();
    operator = await Operator.at(show);
    await eventually(async () => (await operator.colors("output")) !== "000000 000000", "a lit frame");

    const { text } = await use("get_scene_context");
    assert.match(text, /^Note: the engine has restarted/);
    assert.match(text, /^rising: sap on/m);
    await use("remove_binding", { id: "foliage", base_rev: revIn(text) });
    await use("remove_effect", { name: "foliage" });
    await use("set_scene", { scene_json: JSON.stringify({ ...(await operator.design()), transport: { bpm: 60 } }) });
    await operator.sees("design", "0000ff 000000");
    if (hasAutopilot) await waitForTwoPlaylistLoops(operator);
    assertHasJpeg(await use("get_preview"));
    assert.match(show.text(".wzrd/scene_agent_latest.json"), /rising/);
  });
}
