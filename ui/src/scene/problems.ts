import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { Path } from "./document";

export interface Problem {
  message: string;
  severity: "error" | "warning";
  line: number;
  column: number;
}

/** Gives the position of a JSON path in the text, or that of the nearest enclosing value. */
function placeOf(path: Path, text: string) {
  const root = parseTree(text);
  let node;
  for (let depth = path.length; root && !node; depth--) node = findNodeAtLocation(root, path.slice(0, depth));
  const lines = text.slice(0, (node?.parent?.type === "property" ? node.parent : node)?.offset ?? 0).split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

const pathOf = (text: string): Path =>
  [...text.matchAll(/\[(\d+)\]|[^.[]+/g)].map(([key, index]) => (index ? Number(index) : key));

/** Places each of the engine's messages, which read `ORIGIN: line 3:9: …` or `ORIGIN: bindings[0].id: …`. */
export function problemsIn(report: string, severity: Problem["severity"], text: string): Problem[] {
  // An indented line quotes the source for the message above it.
  const messages = report.split("\n").filter((line) => /^\S/.test(line));
  return messages.map((whole) => {
    const [, path, rest] = /^[^:]*: ([\w@.[\]-]+): (.*)/.exec(whole) ?? [];
    if (path && rest) return { severity, message: `${path}: ${rest}`, ...placeOf(pathOf(path), text) };
    const [, line = 1, column = 1, message = whole] = /^[^:]*: line (\d+):(\d+): (.*)/.exec(whole) ?? [];
    return { severity, message, line: Number(line), column: Number(column) };
  });
}
