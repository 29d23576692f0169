import { memo } from "react";
import { useKeepOut } from "../../state/keepOut";
import "./keepOut.css";

/** Marks the places that are never lit. The keep-out's own picture masks the stripes. */
export const Hatching = memo(function Hatching() {
  const { data_b64, fault } = useKeepOut();
  if (!data_b64 && !fault) return null;
  return (
    <>
      <div className="hatching" style={data_b64 ? { maskImage: `url(data:image/png;base64,${data_b64})` } : {}} />
      <span className="hatching-key">{fault ? "The keep-out cannot be read" : "Keep-out"}</span>
    </>
  );
});
