import { create } from "zustand";

export const ROUTES = { prepare: "Prepare", timeline: "Timeline", align: "Align", perform: "Perform", debug: "Debug" };
export type Route = keyof typeof ROUTES;

function routeInAddress() {
  const name = location.hash.slice("#/".length);
  return Object.hasOwn(ROUTES, name) ? (name as Route) : "prepare";
}

export const useShell = create<{ route: Route; sheet: "help" | "tablet" | "projectors" | null }>(() => ({
  route: routeInAddress(),
  sheet: null,
}));

addEventListener("hashchange", () => useShell.setState({ route: routeInAddress() }));
