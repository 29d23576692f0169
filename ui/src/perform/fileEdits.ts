// Edits of playlist.json and cues.json. Each is made to the file's text as it then is, so it keeps the comments, and
// whatever another page or an editor has changed.

import { parse } from "jsonc-parser";
import { bulkSocket } from "../engine/connection";
import { reasonOf } from "../engine/socket";
import { syntaxProblemIn } from "../scene/syntax";
import { explained } from "../state/refusals";
import { succeeds } from "../state/notices";

const LISTS = { playlist: "entries", cues: "cues" } as const;
type FileName = keyof typeof LISTS;

const EXAMPLES = { playlist: '{"look": "storm", "bars": 16}', cues: '{"on": {"cc": 7}, "master": "dimmer"}' };
const SCHEDULE_EXAMPLE = '{"look": "overture", "at": "21:00"}';
const MAX_TRIES = 10;

const isListOfObjects = (value: unknown) => Array.isArray(value) && value.every((item) => item instanceof Object);

/** Fails, in words for the operator, unless the file holds a list of objects. */
export async function readFile<Content>(name: FileName) {
  const saved = await bulkSocket.call("file.get", { name });
  const list = LISTS[name];
  const text = saved.text.trim() ? saved.text : `{\n  "version": 1,\n  "${list}": []\n}\n`;
  const fileName = saved.path.split("/").at(-1);
  const syntax = syntaxProblemIn(text);
  if (syntax) throw new Error(`${fileName}, line ${syntax.line}: ${syntax.message} Fix it in an editor.`);
  const content = parse(text) as Record<string, unknown> | null;
  // A playlist may have a schedule in place of its entries.
  const [items, schedule] = [content?.[list], name === "playlist" ? content?.schedule : undefined];
  if (!isListOfObjects(schedule ?? []))
    throw new Error(`${fileName}: "schedule" must be a list, such as [${SCHEDULE_EXAMPLE}]. Fix it in an editor.`);
  if (!isListOfObjects(items ?? schedule))
    throw new Error(`${fileName} needs "${list}", such as [${EXAMPLES[name]}]. Fix it in an editor.`);
  return { text, content: content as Content, hash: saved.hash, fileName };
}

type Edit<Content> = (text: string, content: Content) => string;

async function write<Content>(name: FileName, edit: Edit<Content>, triesLeft = MAX_TRIES): Promise<void> {
  const { text, content, hash, fileName } = await readFile<Content>(name);
  try {
    await explained(bulkSocket.call("file.set", { name, text: edit(text, content), base_hash: hash }), {
      invalid: `Nothing was changed, since ${fileName} would not be valid. Run "limn check" to see what to fix in it.`,
    });
  } catch (error) {
    if (reasonOf(error) !== "stale_rev") throw error;
    if (triesLeft === 0) throw new Error(`Something else keeps changing ${fileName}. Try again.`, { cause: error });
    return write(name, edit, triesLeft - 1);
  }
}

let lastEdit = Promise.resolve(true);

/** Says whether it worked, and tells the operator if not. `edit` may be called again, if the file changes meanwhile. */
export const editFile = <Content>(name: FileName, edit: Edit<Content>) =>
  (lastEdit = lastEdit.then(() => succeeds(write(name, edit))));

export const whenFilesAreWritten = () => lastEdit;
