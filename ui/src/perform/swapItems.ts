import { findNodeAtLocation, parseTree, type Node } from "jsonc-parser";

interface Item {
  start: number;
  end: number;
  body: string;
  after: ReturnType<typeof remarkAfter>;
}

/** What may follow an item: its comma, and then a comment on the same line. */
const AFTER_ITEM = /^((?:\s|\/\*(?:(?!\*\/)[^])*\*\/|\/\/.*\r?\n)*?,)?([ \t]*\/\/.*)?/;

function remarkAfter(text: string, offset: number) {
  const [, comma = "", remark = ""] = AFTER_ITEM.exec(text.slice(offset))!;
  return { start: offset + comma.length, end: offset + comma.length + remark.length, remark };
}

/** Swaps an item of a list with the next. The comments above, in and after each go with it. */
export function withItemsSwapped(text: string, key: string, index: number) {
  const list = findNodeAtLocation(parseTree(text)!, [key])!;
  const endOf = (node?: Node) => (node ? node.offset + node.length : list.offset + 1);
  const [first, second] = [index, index + 1].map((at) => {
    const from = remarkAfter(text, endOf(list.children![at - 1])).end;
    const end = endOf(list.children![at]);
    const body = text.slice(from, end).trimStart();
    return { start: end - body.length, end, body, after: remarkAfter(text, end) };
  }) as [Item, Item];
  const put = (source: string, place: Item, { body, after: { remark } }: Item) => {
    const rest = source.slice(place.after.end);
    const lineEnd = remark && !/^[ \t]*\r?\n/.test(rest) ? "\n" : "";
    return source.slice(0, place.start) + body + source.slice(place.end, place.after.start) + remark + lineEnd + rest;
  };
  return put(put(text, second, first), first, second);
}
