import { lazy, Suspense } from "react";
import { Empty } from "../controls/Empty";
import { App } from "../shell/App";
import { useHost } from "./host";

const Setup = lazy(async () => ({ default: (await import("./setup/Setup")).Setup }));

/** A new show is set up step by step before it gets the whole app. */
export function Root() {
  const step = useHost((host) => host.setup?.step);
  const isClosing = useHost((host) => host.isClosing);
  if (isClosing) return <Empty title="Closing the show…">The start page is coming back.</Empty>;
  return <Suspense>{step ? <Setup step={step} /> : <App />}</Suspense>;
}
