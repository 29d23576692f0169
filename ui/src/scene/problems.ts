// Puts the engine's problems with a scene into the operator's words, and finds their places in its text.

import { findNodeAtLocation, parseTree, type Node } from "jsonc-parser";
import type { Problem } from "../engine/protocol";
import type { Path } from "./document";
import { positionOf, syntaxProblemIn, type Position } from "./syntax";

/** A problem as an editor shows it. */
export interface Marker extends Position {
  message: string;
  severity: Problem["severity"];
}

export interface WordedProblem extends Marker {
  bindings: string[];
  /** Its place in the scene, or that of its first binding. */
  path: Path;
}

const REGION_SETS: Record<string, string> = { id: "region", group: "group", tag: "region with the tag" };

const pathOf = (text: string): Path =>
  [...text.matchAll(/\[(\d+)\]|[^.[]+/g)].map(([key, index]) => (index ? Number(index) : key));

/** Its first line, with a capital and a full stop. A file's name keeps its case. */
export function asSentence(text: string) {
  const line = text.split("\n")[0]!.replace(/^[a-z](?![^\s]*[./])/, (letter) => letter.toUpperCase());
  return /[.?!]$/.test(line) ? line : `${line}.`;
}

function wordsFor({ kind, cause }: Problem, path: Path, value: unknown, root: Node | undefined) {
  const [section, key] = path.slice(2);
  const last = path.findLast((each) => typeof each === "string");
  if (kind === "clip") return `${asSentence(cause)} Choose another clip, or add this one again.`;
  if (kind === "shader") return `The shader does not work: ${asSentence(cause)} Mend it, or choose another effect.`;
  if (last === "layerRef" && typeof value === "string" && pathOfBinding(root, value).length > 0)
    return `It shows the light of “${value}”, which must load and stand before it. Mend that binding first.`;
  if (section === "effect" && path.length === 3 && typeof value === "string")
    return `The effect “${value}” is missing, or its files do not load. Choose another, or mend its folder in effects/.`;
  if (kind === "unknown_name" && path.length === 4) {
    if (section === "select" && REGION_SETS[key!] && typeof value === "string")
      return `There is no ${REGION_SETS[key!]} “${value}”. Choose other regions, or remove the binding.`;
    if (section === "params") return `The effect has no input “${key}”. Mend the name, or remove it.`;
  }
  if (kind === "wrong_value" && last)
    return `The value of “${last}” is wrong: ${asSentence(cause).replace(/^./, (letter) => letter.toLowerCase())}`;
  return asSentence(cause);
}

/** The value at a path, or the nearest one that encloses it. */
function nearestNode(root: Node | undefined, path: Path) {
  let node;
  for (let depth = path.length; root && !node; depth--) node = findNodeAtLocation(root, path.slice(0, depth));
  return node;
}

function pathOfBinding(root: Node | undefined, id: string | undefined): Path {
  const items = (root && findNodeAtLocation(root, ["bindings"])?.children) ?? [];
  const index = items.findIndex((item) => id !== undefined && findNodeAtLocation(item, ["id"])?.value === id);
  return index < 0 ? [] : ["bindings", index];
}

/** A problem that is in no binding, at a place in the text. */
export const sceneError = (problem: Position & { message: string }): WordedProblem => ({
  ...problem,
  severity: "error",
  bindings: [],
  path: [],
});

/** Whether it is shown beside a binding in the list of them. */
export const isInBinding = ({ path }: WordedProblem) => path[0] === "bindings" && path.length >= 2;

/** `text` is the scene that has the problems. Without it they have no places. */
export function wordedProblems(problems: Problem[], text = ""): WordedProblem[] {
  const root = problems.length > 0 ? parseTree(text) : undefined;
  return problems.map((problem) => {
    const { severity, bindings, kind } = problem;
    const syntax = kind === "syntax" && text ? syntaxProblemIn(text) : undefined;
    if (syntax) return { ...sceneError(syntax), severity };
    const path = problem.path ? pathOf(problem.path) : pathOfBinding(root, bindings[0]);
    const node = nearestNode(root, path);
    const { offset = 0 } = (node?.parent?.type === "property" ? node.parent : node) ?? {};
    return {
      ...positionOf(text, offset),
      message: wordsFor(problem, path, node?.value, root),
      severity,
      bindings,
      path,
    };
  });
}

const withItsPlace = ({ bindings, message, line }: WordedProblem) =>
  bindings.length > 0 ? `${bindings.join(", ")}: ${message}` : line > 1 ? `Line ${line}: ${message}` : message;

/** The errors, for a list that is not beside their bindings. */
export const errorLines = (problems: WordedProblem[]) =>
  problems.filter(({ severity }) => severity === "error").map(withItsPlace);
