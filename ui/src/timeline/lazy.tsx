import { Empty } from "../controls/Empty";
import { useQuery } from "../engine/useQuery";

/** The route is fetched at its first use. */
export const loadTimeline = () => import("./bundle");

export function LazyTimeline() {
  const timeline = useQuery(loadTimeline);
  if (!timeline)
    return <Empty title="Fetching the Timeline">It comes from the engine. If this stays, reload the page.</Empty>;
  return <timeline.Timeline />;
}

/** Opens the Timeline on a binding's rows. */
export async function showLane(id: string) {
  location.hash = "#/timeline";
  (await loadTimeline()).revealLane(id);
}
