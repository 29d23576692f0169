// The area that the operator is marking. It lives in the page until an edit sends its strokes to the engine.

import { create } from "zustand";
import { bulkSocket } from "../../engine/connection";
import type { Stroke, Uv } from "../../engine/protocol";
import { Offline, reasonOf } from "../../engine/socket";
import { notify } from "../../state/notices";
import { decodeGreyPng } from "../greyPng";
import { adviceFor } from "./wording";

export const MARKS_WIDTH = 1600;

export type Tool = "pick" | "wand" | "box" | "brush" | "polygon";

export interface Mark {
  stroke: Stroke;
  /** For a wand or a box, what the engine found in the photo. Null until it answers. */
  found?: ImageBitmap | null;
}

interface Marking {
  tool: Tool;
  isErasing: boolean;
  hasOutlines: boolean;
  tolerance: number;
  /** The brush's radius, in the pack's pixels. */
  radius: number;
  marks: Mark[];
  /** The corners of the polygon that is being drawn. */
  corners: Uv[];
  /** The region that the marks are made on top of. */
  reshaping: string | null;
  /** For the region that the marks will make. */
  name: string;
}

export const useMarking = create<Marking>(() => ({
  tool: "pick",
  isErasing: false,
  hasOutlines: true,
  tolerance: 20,
  radius: 16,
  marks: [],
  corners: [],
  reshaping: null,
  name: "",
}));
const { getState, setState } = useMarking;

export const signed = (stroke: Stroke): Stroke => (getState().isErasing ? { ...stroke, subtract: true } : stroke);

/** A polygon counts from its third corner, so the last one needs no closing. */
export const marksOf = ({ marks, corners }: Pick<Marking, "marks" | "corners">): Mark[] =>
  corners.length < 3 ? marks : [...marks, { stroke: signed({ polygon: corners }) }];

export const closePolygon = () => setState((marking) => ({ marks: marksOf(marking), corners: [] }));
export const dropPolygon = () => setState({ corners: [] });
export const addCorner = (at: Uv) => setState(({ corners }) => ({ corners: [...corners, at] }));
export const clearMarks = () => setState({ marks: [], corners: [], reshaping: null, name: "", isErasing: false });

export function changeTool(change: Partial<Pick<Marking, "tool" | "isErasing">>) {
  closePolygon();
  setState(change);
}

export function beginReshaping(id: string) {
  closePolygon();
  setState(({ tool }) => ({ reshaping: id, tool: tool === "pick" ? "brush" : tool }));
}

export function undoMark() {
  setState(({ marks, corners }) =>
    corners.length > 0 ? { corners: corners.slice(0, -1) } : { marks: marks.slice(0, -1) },
  );
}

async function find(stroke: Stroke) {
  const { data_b64 } = await bulkSocket.call("pack.select", { strokes: [stroke], width: MARKS_WIDTH });
  const image = await decodeGreyPng(data_b64);
  for (let at = 0; at < image.data.length; at += 4) image.data[at + 3] = image.data[at]!;
  return createImageBitmap(image);
}

const beingFound = new Set<Mark>();

async function fillIn(mark: Mark) {
  const replace = (by: Mark[]) => setState(({ marks }) => ({ marks: marks.flatMap((m) => (m === mark ? by : m)) }));
  beingFound.add(mark);
  try {
    replace([{ ...mark, found: await find({ ...mark.stroke, subtract: false }) }]);
  } catch (error) {
    // The mark waits for the engine to come back.
    if (error instanceof Offline) return;
    replace([]);
    notify(adviceFor("wand" in mark.stroke ? "wand" : "box", reasonOf(error)));
  } finally {
    beingFound.delete(mark);
  }
}

/** Asks the engine for the picture of each mark that lacks its own. */
export function findMarks() {
  for (const mark of getState().marks) if (mark.found === null && !beingFound.has(mark)) void fillIn(mark);
}

export const markOf = (stroke: Stroke): Mark =>
  "wand" in stroke || "grabcut" in stroke ? { stroke, found: null } : { stroke };

/** The mark is added before its picture is known, to keep the order of strokes. */
export function addMark(stroke: Stroke) {
  setState(({ marks }) => ({ marks: [...marks, markOf(signed(stroke))] }));
  findMarks();
}
