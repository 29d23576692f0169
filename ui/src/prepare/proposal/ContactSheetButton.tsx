import { LayoutGrid } from "lucide-react";
import { useState } from "react";
import { useQuery } from "../../engine/useQuery";

/** The dialog is fetched at its first use. */
function LazyDialog({ onClose }: { onClose: () => void }) {
  const loaded = useQuery(() => import("./ContactSheet"));
  return loaded && <loaded.ContactSheet onClose={onClose} />;
}

export function ContactSheetButton() {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <button
        className="quiet shrinks"
        aria-label="Contact sheet"
        title="A contact sheet of design, to send to a client"
        onClick={() => setIsOpen(true)}
      >
        <LayoutGrid /> <span>Contact sheet</span>
      </button>
      {isOpen && <LazyDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
