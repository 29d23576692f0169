// Edits and merges of a scene's text, with no engine.

import { expect, test } from "@playwright/test";
import { parse } from "jsonc-parser";
import { commentsIn } from "../src/scene/container";
import { withParsedValue, type Path } from "../src/scene/document";
import { mergeTexts } from "../src/scene/mergeTexts";
import { syntaxProblemIn } from "../src/scene/syntax";
import { withValue } from "../src/scene/text";
import { seeded } from "./support/random";

const SCENE = `// Top.
{
  "bindings": [
    // Before a.
    {
      "id": "a", // Its name.
      "select": { /* All of it. */ "all": true },
      "params": {
        // Before x.
        "x": { "driver": "clock.bars", /* Slowly. */ "n": 4 }, // After x.
        "y": /* Why. */ 2 // After y.
      }
    }, // After a.
    // Before b.
    { "id": "b", "params": { "url": "http://a/*b*/" } }
    // Last.
  ]
}
`;

test("a removal takes only its own line, and leaves each comment where it was", () => {
  expect(withValue(SCENE, ["bindings", 0, "params", "y"], undefined)).toBe(
    SCENE.replace("4 }, // After x.", "4 } // After x.").replace('"y": /* Why. */ 2 ', "/* Why. */\n        "),
  );
  expect(commentsIn(withValue(SCENE, ["bindings", 0], undefined))).toEqual(
    ["Top", "Before a", "After a", "Before b", "Last"].map((words) => `// ${words}.`),
  );
  expect(commentsIn(withValue(SCENE, ["bindings", 1], undefined))).toEqual(commentsIn(SCENE));
});

test("changes that do not touch are merged, and those that do are named", () => {
  const mine = withValue(withValue(SCENE, ["bindings", 0, "params", "y"], 3), ["bindings", 1, "opacity"], 0.5);
  const theirs = withValue(SCENE, ["bindings", 0, "params", "y"], 9).replace("// Last.", ', { "id": "c" } // New.');
  const { value, conflicts } = mergeTexts(SCENE, mine, theirs, "mine");
  expect(conflicts).toEqual(["The y of “a”"]);
  expect(parse(value)).toMatchObject({ bindings: [{ params: { y: 3 } }, { opacity: 0.5 }, { id: "c" }] });
  expect(commentsIn(value)).toEqual(commentsIn(theirs));
  expect(parse(mergeTexts(SCENE, mine, theirs, "theirs").value)).toMatchObject({
    bindings: [{ params: { y: 9 } }, { opacity: 0.5 }, { id: "c" }],
  });

  const withoutB = withValue(SCENE, ["bindings", 1], undefined);
  expect(mergeTexts(SCENE, mine, withoutB, "mine").conflicts).toEqual(["The binding “b”"]);
  const laidOutAnew = SCENE.replace('{ "id": "b", ', '{\n"id":"b",\n');
  expect(mergeTexts(SCENE, withoutB, laidOutAnew, "theirs")).toEqual({ value: withoutB, conflicts: [] });
});

test("a new name is merged as a change of its binding, and two kinds of selector are never mixed", () => {
  const renamed = withValue(SCENE, ["bindings", 0, "id"], "sea");
  const dimmed = withValue(SCENE, ["bindings", 0, "opacity"], 0.5);
  expect(mergeTexts(SCENE, renamed, dimmed, "theirs")).toEqual({
    value: withValue(renamed, ["bindings", 0, "opacity"], 0.5),
    conflicts: [],
  });
  const selecting = (select: object) => withValue(SCENE, ["bindings", 0, "select"], select);
  const { value, conflicts } = mergeTexts(SCENE, selecting({ id: "x" }), selecting({ tag: "y" }), "theirs");
  expect([value, conflicts]).toEqual([selecting({ tag: "y" }), ["The regions of “a”"]]);
});

test("whichever side wins, a comment that a reset has moved is there once", () => {
  for (const input of ["x", "y"]) {
    const path = ["bindings", 0, "params", input];
    const reset = withValue(SCENE, path, undefined);
    const texts = [SCENE, reset, withValue(SCENE, path, 7), withValue(reset, path, 8)];
    for (const base of texts)
      for (const mine of texts)
        for (const theirs of texts)
          for (const prefer of ["mine", "theirs"] as const) {
            const { value } = mergeTexts(base, mine, theirs, prefer);
            expect(commentsIn(value).sort(), value).toEqual(commentsIn(SCENE).sort());
          }
  }
});

test("a binding that both sides add is not taken for a new name of its twin", () => {
  const listing = (...ids: string[]) => JSON.stringify({ bindings: ids.map((id) => ({ id })) });
  expect(mergeTexts(listing("a"), listing("a", "b"), listing("b"), "mine").value).toBe(listing("b"));
});

test("random edits keep the text valid and its comments, and an undo takes back only its own", () => {
  const { pick } = seeded(1);
  const values = [1, "s", null, [1, 2], [], {}, { n: 1 }, { driver: "d", range: [0, 1] }, undefined];
  const editOf = (binding: number): [Path, unknown] => [
    ["bindings", binding, ...pick<Path>([["select"], ["opacity"], ["params", "x"], ["params", "y"], ["params", "z"]])],
    pick(values),
  ];
  for (const start of [SCENE, SCENE.replaceAll("\n", "\r\n"), JSON.stringify(parse(SCENE))]) {
    for (let run = 0, text = start; run < 600; run++) {
      if (run % 10 === 0) text = start;
      const [mine, theirs] = pick([
        [editOf(0), editOf(1)],
        [editOf(0), [["bindings", 0, "origin"], pick(values)] as [Path, unknown]],
      ] as const);
      const edited = withValue(text, ...mine);
      const both = withValue(edited, ...theirs);
      const undone = mergeTexts(edited, text, both, "mine");
      expect(undone.conflicts).toEqual([]);
      for (const each of [both, undone.value]) {
        expect(syntaxProblemIn(each), each).toBeUndefined();
        expect(commentsIn(each).sort(), each).toEqual(commentsIn(start).sort());
      }
      expect(parse(edited)).toEqual(withParsedValue(parse(text), ...mine));
      expect(parse(undone.value)).toEqual(withParsedValue(parse(text), ...theirs));
      text = both;
    }
  }
});
