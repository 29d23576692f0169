// The arrow keys move the projector's picture, so they act only straight after the operator has chosen something in it.

import { create } from "zustand";

export const useAlignKeys = create(() => ({ areOn: false }));

export const takeKeys = () => useAlignKeys.setState({ areOn: true });
export const dropKeys = () => useAlignKeys.setState({ areOn: false });
