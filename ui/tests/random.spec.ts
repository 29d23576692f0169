// Two pages and an assistant edit one scene at random, against a plain model. LIMN_SEED and LIMN_STEPS change the run.

import type { Page } from "@playwright/test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { commentsIn } from "../src/scene/container";
import { parseScene } from "../src/scene/document";
import { askAssistant } from "./support/assistant";
import { expect, test } from "./support/fixtures";
import { button, item, open, status, submit } from "./support/operator";
import { seeded } from "./support/random";

const SEED = Number(process.env.LIMN_SEED ?? 1);
const STEPS = Number(process.env.LIMN_STEPS ?? 60);

const LAMPS = ["one", "two"];
const INPUTS = ["base", "envelope"];
const SPARES = ["spare1", "spare2"];
const spare = (id: string) => ({ id, select: { id: id === SPARES[0] ? "core" : "ring" }, effect: "tint" });

const SCENE = `// The scene's note.
{ "version": 2, "pack": "pack", "bindings": [
${LAMPS.map(
  (id, index) => `  // Before ${id}.
  { "id": "${id}", "select": { "id": "slab" /* The regions of ${id}. */ }, "effect": "flash", "params": {
    // Before the base of ${id}.
    "base": 0.5, // After the base of ${id}.
    "envelope": /* The envelope of ${id}. */ 0.5
  } }, // After ${id}.
  // Before ${SPARES[index]}.
  ${JSON.stringify(spare(SPARES[index]!))}`,
).join(",\n")}
  // The end.
] }
`;

/** An input's value under "binding input", and under a spare binding's id whether it is there. */
type Cells = Record<string, number | boolean | undefined>;
type Step = { cell: string; before: Cells[string]; after: Cells[string] };

function cellsOf(text: string): Cells {
  const { bindings } = parseScene(text);
  const find = (wanted: string) => bindings.find(({ id }) => id === wanted);
  const cells: Cells = {};
  for (const id of LAMPS) for (const input of INPUTS) cells[`${id} ${input}`] = find(id)?.params?.[input] as number;
  for (const id of SPARES) cells[id] = find(id) !== undefined;
  return cells;
}

class Operator {
  readonly steps: Record<"Undo" | "Redo", Step[]> = { Undo: [], Redo: [] };
  /** The last design that the page has read. */
  seen = "";
  /** Two quick edits of one input would be one step of undo, so none is edited twice in a row. */
  lastCell = "";

  constructor(readonly page: Page) {
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        const { result } = (typeof payload === "string" ? JSON.parse(payload) : {}) as {
          result?: { text?: string; leg?: string };
        };
        if (result?.text && result.leg === "design") this.seen = result.text;
      }),
    );
  }

  async edit(step: Step) {
    const [id, input] = step.cell.split(" ") as [string, string?];
    const head = item(this.page, id).getByRole("button").first();
    await expect(async () => {
      if ((await head.getAttribute("aria-expanded")) === "false") await head.click();
      await expect(head).toHaveAttribute("aria-expanded", "true", { timeout: 500 });
    }).toPass();
    if (!input) await button(item(this.page, id), "Remove").click();
    else if (step.after === undefined) await button(this.page, `Reset ${input} to its default`).click();
    else await submit(this.page, `Value of ${input}`, String(step.after));
    this.lastCell = step.cell;
    this.steps.Undo.push(step);
    this.steps.Redo = [];
  }
}

test(`random edits lose no comment and nobody's work, and save nothing unadopted (seed ${SEED})`, async ({
  context,
  engine,
}) => {
  test.setTimeout(240_000 + STEPS * 5000);
  const { below, pick } = seeded(SEED);
  engine.write("scene.json", SCENE);
  const designText = async () => (await engine.call("scene.getState")).text;
  await expect.poll(designText).toBe(SCENE);
  const operators = [new Operator(await context.newPage()), new Operator(await context.newPage())];
  for (const { page } of operators) await open(page, "prepare");

  const model = cellsOf(SCENE);
  let serial = 0;
  const newValue = () => Number((0.1 + ++serial / 10_000).toFixed(4));
  const unadopted = new Set<Cells[string]>();

  function editByOperator(operator: Operator, cells = Object.keys(model)) {
    const choices = cells.filter((cell) => cell !== operator.lastCell && model[cell] !== false);
    if (choices.length === 0) return;
    const cell = pick(choices);
    const before = model[cell];
    const after = (model[cell] =
      before === true ? false : before !== undefined && below(4) === 0 ? undefined : newValue());
    return operator.edit({ cell, before, after });
  }

  /** A refusal for another's edit that came first is what makes an assistant try again. */
  async function editByAssistant(cell: string) {
    const [id, input] = cell.split(" ") as [string, string?];
    const value = (model[cell] = input ? newValue() : !model[cell]);
    if (input) unadopted.add(value);
    await expect(async () => {
      const { text, rev: base_rev } = await engine.call("scene.getState");
      const old = parseScene(text).bindings.find((binding) => binding.id === id);
      const binding = input ? { ...old, params: { ...old?.params, [input]: value } } : spare(id);
      await (value
        ? askAssistant(engine, "upsert_binding", { id, binding, base_rev })
        : askAssistant(engine, "remove_binding", { id }));
    }).toPass();
  }

  async function move(operator: Operator, verb: "Undo" | "Redo") {
    const step = operator.steps[verb].pop();
    if (!step) return;
    const { cell, before, after } = step;
    const current = model[cell];
    await button(operator.page, verb).click();
    const wasChangedSince = before !== after && current !== after && current !== before;
    const keepsTheirs = wasChangedSince && below(2) === 0;
    if (wasChangedSince) await button(operator.page, keepsTheirs ? "Keep theirs" : `${verb} anyway`).click();
    const result = keepsTheirs || before === after ? current : before;
    operator.steps[verb === "Undo" ? "Redo" : "Undo"].push({ cell, before: current, after: (model[cell] = result) });
    operator.lastCell = "";
  }

  async function adopt({ page }: Operator) {
    if (!(await engine.call("scene.getState")).awaits_adoption) return;
    for (const value of Object.values(model)) unadopted.delete(value);
    await button(page, "ADOPT AGENT SCENE").click();
    await expect.poll(() => cellsOf(engine.file("scene.json"))).toEqual(model);
  }

  async function restart() {
    const text = await designText();
    await expect.poll(() => engine.file(".wzrd/design.scene.json") || engine.file("scene.json")).toBe(text);
    const seeOutage = async () => {
      for (const { page } of operators) await expect(status(page, "Engine")).toContainText("reconnecting");
    };
    if (below(2) === 0) await engine.crash(seeOutage);
    else
      await engine
        .stop()
        .then(seeOutage)
        .then(() => engine.start());
    for (const { page } of operators) await expect(status(page, "Engine")).toContainText(/\bconnected/);
  }

  const actions: Record<string, () => Promise<unknown> | undefined> = {
    edit: () => editByOperator(pick(operators)),
    assistant: () => editByAssistant(pick(Object.keys(model))),
    together() {
      const cells = (id: string) => INPUTS.map((input) => `${id} ${input}`);
      const edits = operators.map(async (operator, index) => editByOperator(operator, cells(LAMPS[index]!)));
      return Promise.all([...edits, editByAssistant(pick(SPARES))]);
    },
    undo: () => move(pick(operators), "Undo"),
    redo: () => move(operators.find(({ steps }) => steps.Redo.length > 0) ?? operators[0]!, "Redo"),
    adopt: () => adopt(pick(operators)),
    restart,
  };
  const weights = { edit: 4, assistant: 3, together: 2, undo: 6, redo: 3, adopt: 2, restart: 1 };
  const bag = Object.entries(weights).flatMap(([name, weight]) => Array<string>(weight).fill(name));

  function checkSaved(text: string) {
    expect(commentsIn(text).sort()).toEqual(commentsIn(SCENE).sort());
    expect(Object.values(cellsOf(text)).filter((value) => unadopted.has(value))).toEqual([]);
  }

  for (let count = 0; count < STEPS; count++) {
    const name = pick(bag);
    await test.step(`${count}: ${name}`, async () => {
      await actions[name]!();
      await expect.poll(async () => cellsOf(await designText())).toEqual(model);
      for (const operator of operators) {
        await expect.poll(async () => operator.seen === (await designText())).toBe(true);
        // Now and then a page is given the time to save all that it would.
        await expect(status(operator.page, "Scene")).toHaveText(count % 4 ? /Sav|Not in/ : /Saved|Not in/);
      }
      expect(commentsIn(await designText()).sort()).toEqual(commentsIn(SCENE).sort());
      checkSaved(engine.file("scene.json"));
    });
  }
  const versions = readdirSync(join(engine.folder, ".wzrd/history")).filter((name) => name.endsWith("Z-scene.json"));
  expect(versions.length).toBeGreaterThan(0);
  for (const name of versions) checkSaved(engine.file(`.wzrd/history/${name}`));
});
