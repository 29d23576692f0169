// Edits of a scene's text that keep its comments and layout.

import { applyEdits, format, modify, parse, visit, type ParseError } from "jsonc-parser";
import type { Path } from "./document";

interface Span {
  start: number;
  end: number;
}

/**
 * The literal or the object that is there. Builds no tree, and looks only into the objects that lead there. Of a key
 * that stands twice it finds the last, as the engine does and `findNodeAtLocation` does not.
 */
function spanOf(kind: "literal" | "object", text: string, path: Path) {
  const leadsThere = (here: Path) => here.every((key, depth) => key === path[depth]);
  const isThere = (here: Path) => here.length === path.length && leadsThere(here);
  let span: Span | undefined;
  let opened: number | undefined;
  visit(text, {
    onObjectBegin(offset, _length, _line, _column, here) {
      if (kind === "object" && isThere(here())) opened = offset;
      return opened === undefined && leadsThere(here());
    },
    onObjectEnd(offset) {
      if (opened !== undefined) span = { start: opened, end: offset + 1 };
      opened = undefined;
    },
    onLiteralValue(_value, offset, length, _line, _column, here) {
      if (kind === "literal" && isThere(here())) span = { start: offset, end: offset + length };
    },
  });
  return span;
}

const spliced = (text: string, { start, end }: Span, piece: string) => text.slice(0, start) + piece + text.slice(end);

function withValueIn(text: string, path: Path, value: unknown, eol: string) {
  const literal = typeof value === "number" && spanOf("literal", text, path);
  if (literal) return spliced(text, literal, JSON.stringify(value));
  const formattingOptions = { insertSpaces: true, tabSize: 2, eol };
  const edit = (source: string) => applyEdits(source, modify(source, path, value, { formattingOptions }));
  const edited = edit(text);
  if (value !== undefined) return edited;
  const errors: ParseError[] = [];
  parse(edited, errors);
  // The library cuts one character short when it removes a last item that touches its bracket.
  return errors.length === 0 ? edited : edit(applyEdits(text, format(text, undefined, formattingOptions)));
}

/** A drag edits one binding many times a second, and a large scene is too slow to scan for each. */
let lastBinding: (Span & { text: string; key: string }) | undefined;

/** An edit inside a binding parses and lays out that binding alone. */
export function withValue(text: string, path: Path, value: unknown) {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const [toBinding, inBinding] = [path.slice(0, 2), path.slice(2)];
  const key = JSON.stringify(toBinding);
  const isKnown = lastBinding?.text === text && lastBinding.key === key;
  const span = inBinding.length > 0 && (isKnown ? lastBinding : spanOf("object", text, toBinding));
  if (!span) return withValueIn(text, path, value, eol);
  const { start, end } = span;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", start) + 1, start))![0];
  const binding = withValueIn(indent + text.slice(start, end), inBinding, value, eol).trim();
  lastBinding = { text: spliced(text, span, binding), key, start, end: start + binding.length };
  return lastBinding.text;
}
