import { Keyboard, QrCode } from "lucide-react";
import { useIsPhone } from "../controls/useIsPhone";
import { useConnection } from "../engine/connection";
import type { Health } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { useHost } from "../start/host";
import { useNetworkUrls } from "../start/Sharing";
import { ShowButtons } from "../start/ShowButtons";
import { hasPattern, idOf, isAway, useHasSeveral } from "../state/outputs";
import { describeDark, useDarkReasons } from "../state/wall";
import { errorLines, wordedProblems } from "../scene/problems";
import { useShell } from "./route";

type Tone = "ok" | "warn" | "bad" | "off";

function Status({ name, tone, text, detail }: { name: string; tone: Tone; text: string; detail?: string | null }) {
  return (
    <span
      className="status"
      role="status"
      aria-live="off"
      aria-label={name}
      data-tone={tone}
      title={detail ?? undefined}
    >
      <span className="status-name">{name}</span> <span className="status-text">{text}</span>
    </span>
  );
}

const PORT = { ok: ["ok", "on"], warn: ["warn", "quiet"], down: ["off", "none"] } as const;
const AUDIO = { fresh: ["ok", "on"], stale: ["warn", "stopped"], down: ["off", "none"] } as const;
const CONNECTION = {
  online: ["ok", "connected"],
  connecting: ["warn", "connecting"],
  lost: ["bad", "reconnecting"],
} as const;

function Port({ name, health }: { name: string; health?: Health }) {
  const [tone, text] = PORT[health?.status ?? "down"];
  return <Status name={name} tone={tone} text={text} detail={health?.detail} />;
}

function Audio({ listener }: { listener?: Health }) {
  const [tone, text] = AUDIO[useChannel("audio_freshness", (audio) => audio.state) ?? "down"];
  if (listener?.status === "down") return <Status name="Audio" tone="bad" text="no input" detail={listener.detail} />;
  return <Status name="Audio" tone={tone} text={text} />;
}

const OUTPUT = { ok: ["ok", "on"], warn: ["warn", "off"], down: ["bad", "not heard"] } as const;

/** It is absent while there is no sound to play. */
function SoundOutput({ name, health }: { name: string; health?: Health }) {
  if (!health) return null;
  const [tone, text] = OUTPUT[health.status];
  return <Status name={name} tone={tone} text={text} detail={health.detail} />;
}

/** Names what holds the wall dark. It is absent while nothing does. */
function Wall() {
  const reasons = useDarkReasons();
  return reasons.length > 0 && <Status name="Wall" tone="bad" text={`is dark: ${describeDark(reasons)}`} />;
}

/** It is absent while all is well. A lone output that is away, or has a pattern, has the warnings of the whole wall. */
function OutputWarnings() {
  const hasSeveral = useHasSeveral();
  const fileError = useChannel("outputs", (state) => state.file_error);
  // As text, so that the many reports of a drag render nothing.
  const away = useChannel("outputs", ({ outputs }) => outputs.filter(isAway).map(idOf).join(", "));
  const problems = useChannel("outputs", ({ outputs }) => outputs.flatMap(({ problem }) => problem ?? []).join("\n"));
  const patterned = useChannel("outputs", ({ outputs }) =>
    outputs.every(hasPattern) ? "every output" : outputs.filter(hasPattern).map(idOf).join(", "),
  );
  return (
    <>
      {fileError && <Status name="outputs.json" tone="bad" text="does not load · see Align" detail={fileError} />}
      {hasSeveral && away && <Status name="Not showing" tone="bad" text={away} detail={problems || null} />}
      {hasSeveral && patterned && <Status name="Pattern" tone="warn" text={`on ${patterned}`} />}
    </>
  );
}

const FLASH_LIMIT = {
  acting: [
    "warn",
    "A quarter of the picture or more, or a fixture, would flash over three times a second. Extra flashes are flattened.",
  ],
  off: ["bad", '"flashLimit" is false in session.json, so strobes reach the audience.'],
} as const;

/** It is absent while the limit has nothing to do. */
function FlashLimit() {
  const state = useChannel("deck", (deck) => deck.flash_limit) ?? "idle";
  if (state === "idle") return null;
  const [tone, detail] = FLASH_LIMIT[state];
  return <Status name="Flash limit" tone={tone} text={state} detail={detail} />;
}

/** It is absent while the lights work, or there are none. */
function Lights() {
  const { file_error, problems = [] } = useChannel("fixtures") ?? {};
  if (file_error) return <Status name="Lights" tone="bad" text="file error · see Prepare" detail={file_error} />;
  if (problems.length === 0) return null;
  const count = problems.length > 1 ? `${problems.length} problems` : "a problem";
  return <Status name="Lights" tone="warn" text={`${count} · see Prepare`} detail={problems.join("\n")} />;
}

function Frames() {
  const fps = useChannel("fps");
  const missed = useChannel("frame_stats", (stats) => stats.missed_frames) ?? 0;
  if (!fps) return <Status name="Frames" tone="off" text="none yet" />;
  const text = `${fps.fps.toFixed(0)} fps · ${missed} missed${fps.presenting ? "" : " · not shown"}`;
  return <Status name="Frames" tone={fps.fps < 1 ? "bad" : fps.fps < 24 ? "warn" : "ok"} text={text} />;
}

function Reload() {
  const reload = useChannel("hot_reload");
  const isPhone = useIsPhone();
  if (!reload) return <Status name="Reload" tone="off" text="none" />;
  const { ok, target, message, elapsed_ms, probe, problems } = reload;
  if (ok) {
    const tone = probe?.band === "yellow" ? "warn" : "ok";
    return <Status name="Reload" tone={tone} text={`${target} · ${elapsed_ms.toFixed(0)} ms`} />;
  }
  // A cause can fill half of a phone's screen.
  if (isPhone) return <Status name="Reload" tone="bad" text={`${target} failed · see Debug`} />;
  const [first = "", ...others] = errorLines(wordedProblems(problems));
  const more = others.length > 0 ? ` (and ${others.length} more, in Debug)` : "";
  const text = `${target} failed · ${first}${more}`;
  return <Status name="Reload" tone="bad" text={text} detail={message} />;
}

export function StatusBar() {
  const [connectionTone, connectionText] = CONNECTION[useConnection((connection) => connection.state)];
  const ports = useChannel("connectivity");
  const isOnNetwork = useNetworkUrls().length > 0;
  const canShare = useHost((host) => host.has_start_page);
  return (
    <footer className="status-bar">
      <Status name="Engine" tone={connectionTone} text={connectionText} />
      <Wall />
      <OutputWarnings />
      <FlashLimit />
      <Frames />
      <Audio listener={ports?.listener} />
      <SoundOutput name="Sound" health={ports?.sound_output} />
      <SoundOutput name="Design's sound" health={ports?.design_output} />
      <Port name="OSC" health={ports?.osc} />
      <Port name="MIDI" health={ports?.midi} />
      <Lights />
      <Reload />
      <ShowButtons />
      {(isOnNetwork || canShare) && (
        <button className="quiet" onClick={() => useShell.setState({ sheet: "tablet" })}>
          <QrCode /> Tablet
        </button>
      )}
      <button className="quiet" onClick={() => useShell.setState({ sheet: "help" })}>
        <Keyboard /> Keys
      </button>
    </footer>
  );
}
