import { Empty } from "../controls/Empty";
import type { Devices } from "../engine/protocol";
import { useQuery } from "../engine/useQuery";

/** The tools for several outputs are fetched at their first use. */
export const loadOutputTools = () => import("./bundle");

export function AlignSeveral() {
  const tools = useQuery(loadOutputTools);
  if (!tools)
    return <Empty title="Fetching the outputs">They come from the engine. If this stays, reload the page.</Empty>;
  return <tools.AlignSeveral />;
}

export function OutputDisplays(props: { devices: Devices }) {
  const tools = useQuery(loadOutputTools);
  return tools && <tools.OutputDisplays {...props} />;
}
