import { Empty } from "../../controls/Empty";
import { useQuery } from "../../engine/useQuery";

/** The painting tools are fetched at their first use. */
export const loadKeepOutTools = () => import("./tools");

export function KeepOutWorkspace() {
  const tools = useQuery(loadKeepOutTools);
  return <section className="workspace cutting">{tools && <tools.Painter />}</section>;
}

export function KeepOutPanel() {
  const tools = useQuery(loadKeepOutTools);
  if (!tools)
    return <Empty title="Fetching the tools">They come from the engine. If this stays, reload the page.</Empty>;
  return <tools.Panel />;
}
