import { Select, type Option } from "./fields";

const BITS: Option[] = [
  ["8", "8 bits"],
  ["16", "16 bits"],
];

/** Chooses the `fine` of a DMX channel, which is left out for 8 bits. */
export function BitsSelect({ isFine, onChange }: { isFine: boolean; onChange: (fine: true | undefined) => void }) {
  return (
    <Select value={isFine ? "16" : "8"} options={BITS} onChange={(bits) => onChange(bits === "16" || undefined)} />
  );
}
