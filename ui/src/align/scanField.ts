// The dense field of a camera scan. An alignment only names it, so its offsets are read apart.

import { create } from "zustand";
import { desk } from "../engine/link";
import type { Alignment, ScanField } from "../engine/shapes";

/** By id. Those that have been removed stay, so that undo can put them back. */
const useFields = create<Record<string, ScanField>>(() => ({}));

export const scanFieldOf = ({ field }: Pick<Alignment, "field">, known = useFields.getState()) =>
  field ? known[field.id] : undefined;

export const useScanField = (alignment: Alignment) => useFields((known) => scanFieldOf(alignment, known));

export async function readScanField() {
  const { field } = await desk.call("alignment.getField");
  if (field) useFields.setState({ [field.id]: field });
}
