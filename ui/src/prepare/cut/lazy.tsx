import { Empty } from "../../controls/Empty";
import { useQuery } from "../../engine/useQuery";
// The keep-out shares these styles, and the phone's must come after them.
import "./cut.css";

/** The cutting tools are fetched at their first use. */
export const loadCutTools = () => import("./bundle");

export function LazyCutWorkspace() {
  const tools = useQuery(loadCutTools);
  return tools ? <tools.CutWorkspace /> : <section className="workspace cutting" />;
}

export function LazyCutPanel() {
  const tools = useQuery(loadCutTools);
  if (!tools)
    return <Empty title="Fetching the tools">They come from the engine. If this stays, reload the page.</Empty>;
  return <tools.CutPanel />;
}
