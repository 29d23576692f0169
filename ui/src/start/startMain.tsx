import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "../styles/base.css";
import "../styles/controls.css";
import { guardAgainstDoublePresses } from "../controls/doublePress";
import { bulkSocket } from "../engine/connection";
import { StartPage } from "./StartPage";

bulkSocket.open();
guardAgainstDoublePresses();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <StartPage />
  </StrictMode>,
);
