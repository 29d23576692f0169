import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./buttons";
import { DOUBLE_PRESS_MS } from "./doublePress";

function showAsModal(dialog: HTMLDialogElement | null) {
  if (!dialog) return;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("[data-default]")?.focus();
  // The second half of the double click that opened it must neither answer it nor close it.
  dialog.toggleAttribute("data-opening", true);
  setTimeout(() => dialog.toggleAttribute("data-opening", false), DOUBLE_PRESS_MS);
}

/** A modal sheet. An element inside with `data-default` gets the focus. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  return (
    <dialog
      ref={showAsModal}
      aria-label={title}
      onClose={onClose}
      onClick={(event) => event.target === event.currentTarget && onClose()}
    >
      <div className="sheet">
        <header className="row">
          <h2 className="grow">{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
