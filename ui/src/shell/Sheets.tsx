import { Dialog } from "../controls/Dialog";
import { ProjectorSheet } from "../perform/lazy";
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

const SHEETS = {
  help: { title: "Keys and gestures", Content: HelpSheet },
  tablet: { title: "Open on a tablet", Content: TabletSheet },
  projectors: { title: "Projectors", Content: ProjectorSheet },
};

export function Sheets() {
  const sheet = useShell((shell) => shell.sheet);
  if (!sheet) return null;
  const { title, Content } = SHEETS[sheet];
  return (
    <Dialog title={title} onClose={() => useShell.setState({ sheet: null })}>
      <Content />
    </Dialog>
  );
}
