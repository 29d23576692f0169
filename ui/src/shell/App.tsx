import { Align } from "../align/Align";
import { Boundary } from "../controls/Boundary";
import { Empty } from "../controls/Empty";
import { Debug } from "../debug/Debug";
import { useConnection } from "../engine/connection";
import { Perform } from "../perform/Perform";
import { Prepare } from "../prepare/Prepare";
import { useSelection } from "../prepare/selection";
import { useLeg } from "../state/deck";
import { notify, useNotice } from "../state/notices";
import { LazyTimeline } from "../timeline/lazy";
import { Questions } from "./Questions";
import { useShell } from "./route";
import { Sheets } from "./Sheets";
import "./shell.css";
import "./phone.css";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";

const VIEWS = { prepare: Prepare, timeline: LazyTimeline, align: Align, perform: Perform, debug: Debug };

export function App() {
  const route = useShell((shell) => shell.route);
  const deckLeg = useLeg();
  const prepareLeg = useSelection(({ tab }) => (tab === "keepOut" || tab === "lights" ? "live" : "design"));
  // Whichever leg is selected, Prepare and the Timeline edit design, and Align, the keep-out and Lights act on live.
  const leg = ({ prepare: prepareLeg, timeline: "design", align: "live", perform: deckLeg, debug: deckLeg } as const)[
    route
  ];
  const connection = useConnection((connection) => connection.state);
  const { text: notice, undo } = useNotice();
  const View = VIEWS[route];
  return (
    <div className="app" data-route={route} data-leg={leg} data-connection={connection}>
      <TopBar leg={leg} />
      <Boundary key={route} fallback={<Empty title="This view has failed">The show plays on. Reload the page.</Empty>}>
        <View />
      </Boundary>
      <StatusBar />
      <div className="alerts">
        {connection === "lost" && (
          <p role="alert" className="alert">
            <b>The engine has gone away.</b> Reconnecting… What you type is kept.
          </p>
        )}
        {notice && (
          <p role="alert" className="alert" onClick={() => notify(null)}>
            {notice} {undo && <button onClick={undo}>Undo that</button>}
          </p>
        )}
      </div>
      <Sheets />
      <Questions />
    </div>
  );
}
