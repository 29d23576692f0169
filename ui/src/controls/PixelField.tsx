import { useState } from "react";
import { Field, NumberInput } from "./fields";

interface Props {
  label: string;
  /** The value, as the show's files have it: a share of `side`. */
  share: number;
  /** The canvas's width or height, in pixels. */
  side: number;
  /** Says why a number of pixels cannot be used, if it cannot. */
  faultOf?: (pixels: number) => string | undefined;
  onCommit: (share: number) => void;
}

/** A share of the canvas, typed in whole pixels. It belongs in `.fields`, where a refusal gets a line of its own. */
export function PixelField({ label, share, side, faultOf, onCommit }: Props) {
  const [last, setLast] = useState<{ typed: number; fault: string; share: number }>();
  // A refusal ends when the value is changed in another way.
  if (last && last.share !== share) setLast(undefined);
  function commit(typed: number) {
    const fault =
      typed > 0 && typed < 1
        ? `${label} is in pixels. For ${typed} of the canvas, type ${Math.round(typed * side)}.`
        : faultOf?.(Math.round(typed));
    setLast(fault ? { typed, fault, share } : undefined);
    if (!fault && Math.round(typed) !== Math.round(share * side)) onCommit(Math.round(typed) / side);
  }
  return (
    <>
      <Field label={`${label}, px`}>
        <NumberInput
          value={last?.typed ?? Math.round(share * side)}
          min={0}
          max={side}
          aria-invalid={last && true}
          onCommit={commit}
        />
      </Field>
      {last && (
        <p className="caution" role="alert">
          Not applied. {last.fault}
        </p>
      )}
    </>
  );
}
