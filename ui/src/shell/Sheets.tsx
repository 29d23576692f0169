import { X } from "lucide-react";
import { IconButton } from "../controls/buttons";
import { ROUTES, useShell } from "./route";
import { SHORTCUTS } from "./shortcuts";
import { TabletSheet } from "./TabletSheet";

const HEADINGS = { everywhere: "Everywhere", ...ROUTES };

function HelpSheet() {
  return (
    <div className="help">
      {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
        <section key={place}>
          <h3>{HEADINGS[place as keyof typeof HEADINGS]}</h3>
          {shortcuts.map(({ shown, does }) => (
            <p key={shown}>
              {does} <kbd>{shown}</kbd>
            </p>
          ))}
        </section>
      ))}
    </div>
  );
}

const close = () => useShell.setState({ sheet: null });
const showAsModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();

export function Sheets() {
  const sheet = useShell((shell) => shell.sheet);
  if (!sheet) return null;
  const title = sheet === "help" ? "Keys and gestures" : "Open on a tablet";
  return (
    <dialog
      ref={showAsModal}
      aria-label={title}
      onClose={close}
      onClick={(event) => event.target === event.currentTarget && close()}
    >
      <div className="sheet">
        <header className="row">
          <h2 className="grow">{title}</h2>
          <IconButton icon={X} label="Close" onClick={close} />
        </header>
        {sheet === "help" ? <HelpSheet /> : <TabletSheet />}
      </div>
    </dialog>
  );
}
