// The arrow keys move things on the wall, so they act only straight after the operator has chosen a handle.

import { create } from "zustand";

export const useArrowKeys = create(() => ({ areOn: false }));

export const takeKeys = () => useArrowKeys.setState({ areOn: true });
export const dropKeys = () => useArrowKeys.setState({ areOn: false });
