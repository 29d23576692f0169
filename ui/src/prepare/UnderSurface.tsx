import { useIsPhone } from "../controls/useIsPhone";
import { RegionCaption, Regions } from "./Regions";

/** The list of regions. A phone has that in a tab, and here only names what is picked. */
export function UnderSurface() {
  return useIsPhone() ? <RegionCaption /> : <Regions />;
}
