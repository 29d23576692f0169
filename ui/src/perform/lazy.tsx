import { Empty } from "../controls/Empty";
import { useQuery } from "../engine/useQuery";

/** These panels are fetched at their first use. */
const usePanels = () => useQuery(() => import("./bundle"));

const fetching = <Empty title="Fetching the panel">It comes from the engine. If this stays, reload the page.</Empty>;

export function Tonight() {
  const panels = usePanels();
  return panels ? <panels.Tonight /> : fetching;
}

export function ScheduleEditor() {
  const panels = usePanels();
  return panels && <panels.ScheduleEditor />;
}

export function ProjectorSheet() {
  const panels = usePanels();
  return panels ? <panels.ProjectorSheet /> : fetching;
}
