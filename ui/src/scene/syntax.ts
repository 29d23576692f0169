import { parse, printParseErrorCode, type ParseError } from "jsonc-parser";

export interface Position {
  line: number;
  column: number;
}

const ADVICE: Record<string, string> = {
  CommaExpected: "A comma is missing before this.",
  ColonExpected: "A colon is missing after the name.",
  PropertyNameExpected: "A name in double quotes belongs here. Remove the comma before it if nothing follows.",
  ValueExpected: "A value belongs here. Remove the comma before it if nothing follows.",
  CloseBraceExpected: "A closing } is missing.",
  CloseBracketExpected: "A closing ] is missing.",
  EndOfFileExpected: "There is more text after the last closing bracket. Remove it, or one bracket.",
  UnexpectedEndOfString: "A closing double quote is missing.",
  UnexpectedEndOfComment: "A closing */ is missing.",
  UnexpectedEndOfNumber: "This number is not finished.",
  InvalidNumberFormat: "This is not a number. Write it as 0.5.",
  InvalidSymbol: 'This is not JSON. Put text in straight double quotes ("), and write numbers as 0.5.',
};
const IN_A_STRING = "This text holds a character that must be escaped. Write \\\\ for a backslash, and \\t for a tab.";

export function positionOf(text: string, offset: number): Position {
  const lines = text.slice(0, offset).split("\n");
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}

/** The first place where a text is not JSON with comments, and what to do there. */
export function syntaxProblemIn(text: string): (Position & { message: string }) | undefined {
  const errors: ParseError[] = [];
  parse(text, errors);
  const [first] = errors;
  return (
    first && { ...positionOf(text, first.offset), message: ADVICE[printParseErrorCode(first.error)] ?? IN_A_STRING }
  );
}
