import type { ComponentProps, CSSProperties } from "react";
import { usePack } from "../state/pack";

/** The largest box that fits its slot, of the surface's shape unless another is given. */
export function Viewport({ aspect: given, ...picture }: ComponentProps<"div"> & { aspect?: number }) {
  const aspect = usePack((pack) => given ?? pack.width / pack.height);
  return (
    <div className="viewport" style={{ "--aspect": aspect } as CSSProperties}>
      <div className="viewport-picture" {...picture} />
    </div>
  );
}
