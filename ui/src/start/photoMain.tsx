import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import "../styles/base.css";
import "../styles/controls.css";
import { bulkSocket } from "../engine/connection";
import { PhotoPage } from "./PhotoPage";

bulkSocket.open();

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <PhotoPage />
  </StrictMode>,
);
