import { ChevronDown, Eye } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import { usePack } from "../state/pack";
import { USUAL_AMBIENT, useWallView } from "../state/wallView";
import { Segments } from "./buttons";
import { Fader } from "./Fader";
import { clamp, type Scale } from "./scale";
import "./viewMenu.css";

const VIEWS = { wall: "On the wall", light: "Light only" };
const LIT_STREET = 0.25;

/** Lightness goes with the cube root of the light, so equal travel looks like an equal change. */
const AMBIENT: Scale = {
  min: 0,
  max: LIT_STREET,
  notch: 0.05,
  valueAt: (travel) => Number((LIT_STREET * travel ** 3).toPrecision(2)),
  travelOf: (ambient) => clamp(Math.cbrt(ambient / LIT_STREET)),
};

const describeAmbient = (ambient: number) =>
  ambient < 0.001 ? "Pitch dark" : ambient < 0.04 ? "Night" : ambient < 0.12 ? "Distant lamps" : "Lit street";

export function AmbientFader({ inert }: { inert?: boolean }) {
  const ambient = useWallView((view) => view.ambient);
  return (
    <Fader
      label="Ambient light"
      value={ambient}
      scale={AMBIENT}
      format={describeAmbient}
      inert={inert}
      onChange={(ambient) => void useWallView.setState({ ambient })}
      onReset={() => useWallView.setState({ ambient: USUAL_AMBIENT })}
    />
  );
}

interface ViewMenuProps {
  /** The name of what the route shows in place of the light, if anything. */
  instead?: string;
  onShowLight?: () => void;
  /** The route's further views. */
  children?: ReactNode;
}

/** Chooses how the light is previewed. With no photo and no further views there is no choice, and so no menu. */
export function ViewMenu({ instead, onShowLight, children }: ViewMenuProps) {
  const id = useId();
  const hasPhoto = usePack((pack) => pack.has_photo);
  const view = useWallView(({ isOnWall }) => (isOnWall && hasPhoto ? "wall" : "light"));
  const [place, setPlace] = useState({});
  if (!hasPhoto && !children) return null;
  return (
    <>
      <button
        className="view-button"
        aria-label={`View: ${instead ?? VIEWS[view]}`}
        popoverTarget={id}
        onClick={({ currentTarget }) => {
          const { left, bottom } = currentTarget.getBoundingClientRect();
          setPlace({ "--left": `${left}px`, "--top": `${bottom}px` });
        }}
      >
        <Eye /> <span>{instead ?? VIEWS[view]}</span> <ChevronDown />
      </button>
      <div id={id} popover="auto" className="view-menu" style={place}>
        <Segments
          label="The light"
          options={hasPhoto ? VIEWS : { light: VIEWS.light }}
          value={instead ? undefined : view}
          onChange={(view) => {
            if (hasPhoto) useWallView.setState({ isOnWall: view === "wall" });
            onShowLight?.();
          }}
        />
        {hasPhoto && <AmbientFader inert={instead !== undefined || view !== "wall"} />}
        {children}
      </div>
    </>
  );
}
