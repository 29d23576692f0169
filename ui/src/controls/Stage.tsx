import type { ComponentProps, CSSProperties } from "react";
import { usePack } from "../state/pack";

/** The largest box that fits its slot, of the surface's shape unless another is given. */
export function Stage({ aspect: given, ...picture }: ComponentProps<"div"> & { aspect?: number }) {
  const aspect = usePack((pack) => given ?? pack.width / pack.height);
  return (
    <div className="stage" style={{ "--aspect": aspect } as CSSProperties}>
      <div className="stage-picture" {...picture} />
    </div>
  );
}
