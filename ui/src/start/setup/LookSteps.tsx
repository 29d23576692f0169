import { ArrowRight, Crosshair, Sparkles } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Preview } from "../../controls/Preview";
import { ViewMenu } from "../../controls/ViewMenu";
import { Viewport } from "../../controls/Viewport";
import { editSocket, fastSocket } from "../../engine/connection";
import type { Leg } from "../../engine/protocol";
import { useChannel } from "../../engine/telemetry";
import { useQuery } from "../../engine/useQuery";
import { parseScene, type Binding } from "../../scene/document";
import { withValue } from "../../scene/text";
import { syncDesign, useDesign } from "../../state/design";
import { readEffects, suggestedDetail } from "../../state/effects";
import { runAction, succeeds } from "../../state/notices";
import { readPack } from "../../state/pack";
import { confirmed } from "../../state/questions";
import { goToStep } from "../host";
import { FIRST_LOOKS, type FirstLook } from "./looks";

const FADE_MS = 1500;

const bindingsOf = (look: FirstLook) =>
  look.bindings.map((binding) => ({ ...binding, detail: suggestedDetail(binding.effect) }));

const lookOf = (bindings: Binding[]) =>
  FIRST_LOOKS.find((look) => JSON.stringify(bindingsOf(look)) === JSON.stringify(bindings));

/** With no look, it gives the first to a design that has no bindings yet. */
async function applyLook(look?: FirstLook) {
  await Promise.all([readPack(), readEffects()]);
  const { text, rev } = await editSocket.call("scene.getState");
  const { bindings } = parseScene(text);
  if (!look && bindings.length > 0) return;
  const isOwnWork = bindings.length > 0 && !lookOf(bindings);
  if (isOwnWork && !(await confirmed("Replace the bindings?", "This show has bindings of its own.", "Replace"))) return;
  const json = withValue(text, ["bindings"], bindingsOf(look ?? FIRST_LOOKS[0]!));
  const loaded = await editSocket.call("scene.load", { json, base_rev: rev });
  await editSocket.call("scene.save", { base_rev: loaded.rev });
  await syncDesign();
}

/** The light, as it will look on the surface. */
function LookPreview({ source, caption, children }: { source: Leg; caption: string; children: ReactNode }) {
  return (
    <main className="stage" data-leg={source}>
      <Viewport>
        <Preview source={source} masters={false} isOnSurface />
        <ViewMenu />
      </Viewport>
      <section className="stage-side">
        <p className="stage-leg">
          <b>{source.toUpperCase()}</b> {caption}
        </p>
        {children}
      </section>
    </main>
  );
}

export function LookStep() {
  const bindings = useDesign((design) => design.scene.bindings);
  const [pending, setPending] = useState<FirstLook>();
  const hasBegun = useQuery(() => succeeds(applyLook())) !== undefined;

  async function choose(look: FirstLook) {
    setPending(look);
    await succeeds(applyLook(look));
    setPending(undefined);
  }

  const isBusy = pending !== undefined || !hasBegun;
  const shown = pending ?? lookOf(bindings);
  return (
    <LookPreview source="design" caption={isBusy ? "Getting it ready…" : "Only you see this."}>
      <h1>Choose a first look</h1>
      <div className="first-looks" role="group" aria-label="Looks">
        {FIRST_LOOKS.map((look) => (
          <button
            key={look.name}
            className="option"
            aria-pressed={look === shown}
            disabled={isBusy && look !== pending}
            onClick={() => pending ?? void choose(look)}
          >
            <span className="option-mark" style={{ background: `linear-gradient(135deg, ${look.colors.join()})` }} />
            <span className="option-text">
              <b>{look.name}</b> <small>{look.text}</small>
            </span>
          </button>
        ))}
      </div>
      <div className="step-actions">
        <button className="quiet large" onClick={() => void goToStep("regions")}>
          Back
        </button>
        <button
          className="primary large"
          disabled={isBusy || bindings.length === 0}
          onClick={() => void goToStep("promote")}
        >
          Next <ArrowRight />
        </button>
      </div>
    </LookPreview>
  );
}

function finish(route: string) {
  location.hash = `#/${route}`;
  void goToStep();
}

export function PromoteStep() {
  const fade = useChannel("deck", (deck) => deck.promote);
  const isDark = useChannel("deck", (deck) => deck.dark.length > 0);
  const design = useDesign((design) => design.text);
  const live = useQuery(() => editSocket.call("scene.getState", { leg: "live" }), fade)?.text;
  if (live === design)
    return (
      <LookPreview source="live" caption={isDark ? "It is playing, but the wall is dark." : "This is on the wall."}>
        <h1>First light</h1>
        <p>Your show is playing, and will come back as it is whenever you open it.</p>
        <ul className="tips">
          <li>If the light misses its regions, drag its corners on Align.</li>
          <li>On Prepare, give each region an effect or a clip of its own.</li>
          <li>Under Devices, choose a sound input, and the light can follow the music.</li>
        </ul>
        <div className="step-actions">
          <button className="large" onClick={() => finish("align")}>
            <Crosshair /> Align it
          </button>
          <button className="primary large" onClick={() => finish("prepare")}>
            Make it yours <ArrowRight />
          </button>
        </div>
      </LookPreview>
    );
  return (
    <LookPreview source="design" caption="Only you see this.">
      <h1>Put it on the wall</h1>
      <p>You always edit in private, on design. Promote sends it to live, which is what the projector shows.</p>
      <div className="step-actions">
        <button className="quiet large" onClick={() => void goToStep("look")}>
          Back
        </button>
        <button
          className="primary large"
          disabled={fade !== "idle" || live === undefined}
          onClick={() => runAction(fastSocket.call("promote", { fade_ms: FADE_MS, quantize: "now" }))}
        >
          <Sparkles /> {fade === "idle" ? "Promote" : "Fading in…"}
        </button>
      </div>
    </LookPreview>
  );
}
