import { Empty } from "../../controls/Empty";
import { useQuery } from "../../engine/useQuery";

/** The tools that place fixtures are fetched at their first use. */
export const loadLights = () => import("./bundle");

export function LightsWorkspace() {
  const lights = useQuery(loadLights);
  return <section className="workspace lights">{lights && <lights.Placer />}</section>;
}

export function LightsPanel() {
  const lights = useQuery(loadLights);
  if (!lights)
    return <Empty title="Fetching the tools">They come from the engine. If this stays, reload the page.</Empty>;
  return <lights.Panel />;
}
