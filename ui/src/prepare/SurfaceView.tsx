// What lies under Prepare's highlights: design's light, or one of the surface's maps.

import { create } from "zustand";
import { Segments } from "../controls/buttons";
import { Picture } from "../controls/Picture";
import { Preview } from "../controls/Preview";
import { ViewMenu } from "../controls/ViewMenu";
import { bulkSocket } from "../engine/connection";
import { useQuery } from "../engine/useQuery";
import { usePack } from "../state/pack";
import { workingWidth } from "./workingSize";

const MAPS = { photo: "Photo", edges: "Edges", depth: "Depth" };
type MapName = keyof typeof MAPS;

const useChosenMap = create<{ chosen?: MapName }>(() => ({}));

/** A cut or an undo can take the chosen map away, and the light is then shown. */
function useMaps() {
  const hasPhoto = usePack((pack) => pack.has_photo);
  const hasDepth = usePack((pack) => pack.has_depth);
  const { chosen } = useChosenMap();
  const offered = { ...(hasPhoto && { photo: MAPS.photo, edges: MAPS.edges }), ...(hasDepth && { depth: MAPS.depth }) };
  return { offered, shown: chosen && chosen in offered ? chosen : undefined };
}

export const useIsMapShown = () => useMaps().shown !== undefined;

export function SurfaceViewMenu() {
  const { offered, shown } = useMaps();
  return (
    <ViewMenu instead={shown && MAPS[shown]} onShowLight={() => useChosenMap.setState({ chosen: undefined })}>
      {Object.keys(offered).length > 0 && (
        <>
          <h3>What effects read</h3>
          <Segments<MapName>
            label="The surface"
            options={offered}
            value={shown}
            onChange={(chosen) => useChosenMap.setState({ chosen })}
          />
        </>
      )}
    </ViewMenu>
  );
}

function MapPicture({ map }: { map: MapName }) {
  const hash = usePack((pack) => pack.hash);
  const width = usePack((pack) => workingWidth(pack, 1600));
  const picture = useQuery(() => bulkSocket.call("pack.surface", { width, map, bright: true }), hash);
  return <Picture className="surface-map" jpeg={picture?.data_b64} />;
}

export function SurfacePicture() {
  const { shown } = useMaps();
  return shown ? <MapPicture key={shown} map={shown} /> : <Preview source="design" masters={false} isOnSurface />;
}
