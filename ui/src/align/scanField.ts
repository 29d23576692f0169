// The dense field of a camera scan. An alignment only names it, so its offsets need a request of their own.

import { create } from "zustand";
import { fastSocket } from "../engine/connection";
import type { Alignment, Outputs, ScanField } from "../engine/protocol";
import { inBackground } from "../state/notices";

/** The scan fields by id. Removed fields are kept, so that undo can put them back. */
const useFields = create<Record<string, ScanField>>(() => ({}));
const beingRead = new Set<string>();

export const scanFieldOf = ({ field }: Pick<Alignment, "field">, known = useFields.getState()) =>
  field ? known[field.id] : undefined;

export const useScanField = (alignment: Alignment) => useFields((known) => scanFieldOf(alignment, known));

export const keepScanField = (field: ScanField) => useFields.setState({ [field.id]: field });

/** Reads the fields that the page does not have yet. */
export function readScanFields({ outputs }: Outputs) {
  for (const { settings, alignment } of outputs) {
    const id = alignment.field?.id;
    if (id === undefined || scanFieldOf(alignment) || beingRead.has(id)) continue;
    beingRead.add(id);
    const request = fastSocket.call("alignment.getField", { output: settings.id });
    inBackground(request.then(({ field }) => field && keepScanField(field)).finally(() => beingRead.delete(id)));
  }
}
