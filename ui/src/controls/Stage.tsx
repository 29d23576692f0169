import type { ComponentProps, CSSProperties } from "react";
import { usePack } from "../state/pack";

/** The largest box of the surface's shape that fits its slot. */
export function Stage(picture: ComponentProps<"div">) {
  const aspect = usePack((pack) => pack.width / pack.height);
  return (
    <div className="stage" style={{ "--aspect": aspect } as CSSProperties}>
      <div className="stage-picture" {...picture} />
    </div>
  );
}
