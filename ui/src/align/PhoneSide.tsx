import type { ReactNode } from "react";
import { Segments, UndoButtons } from "../controls/buttons";
import { alignHistory, openTab, type Tab } from "./alignment";

/** A phone has room for one set of controls beside the picture. */
export function PhoneSide({
  tabs,
  tab,
  children,
}: {
  tabs: Partial<Record<Tab, string>>;
  tab: Tab;
  children: ReactNode;
}) {
  return (
    <aside className="side panel">
      <div className="row side-head">
        <Segments className="tabs" label="Panel" options={tabs} value={tab} onChange={openTab} />
        <UndoButtons history={alignHistory} />
      </div>
      <div key={tab} className="scroll grow side-body">
        {children}
      </div>
    </aside>
  );
}
