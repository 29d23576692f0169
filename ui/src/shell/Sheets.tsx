import { Dialog } from "../controls/Dialog";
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

export function Sheets() {
  const sheet = useShell((shell) => shell.sheet);
  if (!sheet) return null;
  return (
    <Dialog
      title={sheet === "help" ? "Keys and gestures" : "Open on a tablet"}
      onClose={() => useShell.setState({ sheet: null })}
    >
      {sheet === "help" ? <HelpSheet /> : <TabletSheet />}
    </Dialog>
  );
}
