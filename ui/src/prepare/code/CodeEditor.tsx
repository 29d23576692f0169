import { useState, type ComponentType } from "react";
import { Empty } from "../../controls/Empty";
import { useQuery } from "../../engine/useQuery";
import type { Marker } from "../../scene/problems";

export interface EditorProps {
  file: string;
  text: string;
  /** The stored text. When that changes under the editor, its undo starts afresh, lest it take back another's edit. */
  base: string;
  problems: Marker[];
  onType: (text: string) => void;
  onSave?: () => void;
}

let loaded: ComponentType<EditorProps> | undefined;

async function load() {
  loaded = (await import("./MonacoEditor")).default;
  return { Editor: loaded };
}

/** Monaco is most of the app's download, so it is fetched at its first use, once the engine is connected. */
export function CodeEditor(props: EditorProps) {
  const [known] = useState({ Editor: loaded });
  const { Editor } = useQuery(load) ?? known;
  if (!Editor)
    return <Empty title="Fetching the editor">It comes from the engine. If this stays, reload the page.</Empty>;
  return <Editor {...props} />;
}
