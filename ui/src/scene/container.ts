// One level of a JSON text with comments, in pieces that print as they were typed.

/** A member, an item or a comment. */
export interface Entry {
  /** The white space before it. */
  space: string;
  /** A member's key and colon, as typed. */
  head: string;
  text: string;
  key?: string;
}

/** An object, a list, or a whole document, which has no brackets. */
export interface Container {
  open: "{" | "[" | "";
  entries: Entry[];
  /** The white space before the closing bracket. */
  endSpace: string;
}

const COMMENT = String.raw`//[^\r\n]*|/\*[^]*?\*/`;
const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const TOKEN = new RegExp(String.raw`\s+|${COMMENT}|${STRING}|[{}[\],:]|[^\s{}[\],:"/]+`, "y");
const BRACKET = new RegExp(String.raw`${COMMENT}|${STRING}|[{}[\]]`, "g");
const CLOSERS = { "{": "}", "[": "]", "": "" };

export const isComment = ({ text }: Pick<Entry, "text">) => text.startsWith("/");
export const startsLine = ({ space }: Entry) => space.includes("\n");
export const commentsIn = (text: string) => (text.match(BRACKET) ?? []).filter((text) => isComment({ text }));

function endOfContainer(text: string, start: number) {
  BRACKET.lastIndex = start;
  for (let depth = 0, found; (found = BRACKET.exec(text));) {
    depth += Number("{[".includes(found[0])) - Number("}]".includes(found[0]));
    if (depth === 0) return BRACKET.lastIndex;
  }
  return text.length;
}

function entriesOf(open: Container["open"], inside: string): Container {
  const entries: Entry[] = [];
  let next: Entry = { space: "", head: "", text: "" };
  for (let at = 0, token; at < inside.length; at += token.length) {
    TOKEN.lastIndex = at;
    token = TOKEN.exec(inside)?.[0] ?? inside.slice(at);
    if (token === "{" || token === "[") token = inside.slice(at, endOfContainer(inside, at));
    const isSpace = /^\s/.test(token);
    if (token === ",") continue;
    if (next.head && (isSpace || token === ":" || isComment({ text: token }))) next.head += token;
    else if (isSpace) next.space += token;
    else if (open === "{" && !next.head && token.startsWith('"'))
      next = { ...next, head: token, key: JSON.parse(token) as string };
    else {
      entries.push({ ...next, text: token });
      next = { space: "", head: "", text: "" };
    }
  }
  return { open, entries, endSpace: next.space };
}

/** The text must be valid. */
export const documentOf = (text: string) => entriesOf("", text);

/** Gives undefined for a value that is no object or list. */
export const containerOf = (text = "") =>
  text[0] === "{" || text[0] === "[" ? entriesOf(text[0], text.slice(1, -1)) : undefined;

/** A line break with the indent of an entry's line. `outer` is that of the line that its container opens on. */
export const newLineOf = ({ space }: Entry, outer: string) => /\r?\n[ \t]*$/.exec(space)?.[0] ?? outer;

export function printed({ open, entries, endSpace }: Container, newLine: string) {
  const lastValue = entries.findLastIndex((entry) => !isComment(entry));
  // Whatever follows a line comment must start a new line.
  const spaceAfter = (before: Entry | undefined, space: string) =>
    before?.text.startsWith("//") && !space.includes("\n") ? newLineOf(before, newLine) : space;
  const pieces = entries.map((entry, index) => {
    const comma = index < lastValue && !isComment(entry) ? "," : "";
    return spaceAfter(entries[index - 1], entry.space) + entry.head + entry.text + comma;
  });
  const end = !open ? endSpace : entries.length > 0 ? spaceAfter(entries.at(-1), endSpace) : "";
  return open + pieces.join("") + end + CLOSERS[open];
}

export const lineEndOf = (text: string) => (text.includes("\r\n") ? "\r\n" : "\n");
