// The dense field of a camera scan. An alignment only names it, so its offsets need a request of their own.

import { create } from "zustand";
import { fastSocket } from "../engine/connection";
import type { Alignment, ScanField } from "../engine/protocol";

/** The scan fields by id. Removed fields are kept, so that undo can put them back. */
const useFields = create<Record<string, ScanField>>(() => ({}));

export const scanFieldOf = ({ field }: Pick<Alignment, "field">, known = useFields.getState()) =>
  field ? known[field.id] : undefined;

export const useScanField = (alignment: Alignment) => useFields((known) => scanFieldOf(alignment, known));

export async function readScanField() {
  const { field } = await fastSocket.call("alignment.getField");
  if (field) useFields.setState({ [field.id]: field });
}
