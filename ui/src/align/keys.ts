// The arrow keys move the projector's picture, so they act only straight after the operator has chosen something in it.

import { create } from "zustand";
import { useAlign, type Chosen } from "./alignment";

export const useAlignKeys = create(() => ({ areOn: false }));

export function chooseForKeys(chosen: Chosen) {
  useAlign.setState({ chosen });
  useAlignKeys.setState({ areOn: true });
}

export const dropKeys = () => useAlignKeys.setState({ areOn: false });
