import { ArrowRight, Check, Crosshair, ListVideo, Sparkles } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Preview } from "../../controls/Preview";
import { ViewMenu } from "../../controls/ViewMenu";
import { Viewport } from "../../controls/Viewport";
import { editSocket } from "../../engine/connection";
import type { Leg } from "../../engine/protocol";
import { useChannel } from "../../engine/telemetry";
import { useQuery } from "../../engine/useQuery";
import { useDesign } from "../../state/design";
import { runAction, succeeds } from "../../state/notices";
import { sendPromote } from "../../state/takes";
import { goToStep } from "../host";
import { applyLook, keepAll, lookOf, readOffer } from "./applyLook";
import type { FirstLook } from "./looks";

const FADE_MS = 1500;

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

async function beginLookStep() {
  const offer = await readOffer();
  await succeeds(applyLook(offer));
  return offer;
}

export function LookStep() {
  const bindings = useDesign((design) => design.scene.bindings);
  const [pending, setPending] = useState<FirstLook>();
  const [keeping, setKeeping] = useState<"busy" | "done">();
  const offer = useQuery(beginLookStep);

  async function choose(look: FirstLook) {
    setPending(look);
    await succeeds(applyLook(offer!, look));
    setPending(undefined);
  }

  async function keep() {
    setKeeping("busy");
    const kept = keepAll(offer!);
    setKeeping((await succeeds(kept)) && (await kept) ? "done" : undefined);
  }

  const isBusy = pending !== undefined || !offer || keeping === "busy";
  const shown = pending ?? (offer && lookOf(offer, bindings));
  const option = (look: FirstLook, isBrief: boolean) => (
    <button
      key={look.name}
      className="option"
      title={isBrief ? look.text : undefined}
      aria-pressed={look === shown}
      disabled={isBusy && look !== pending}
      onClick={() => pending ?? void choose(look)}
    >
      <span className="option-mark" style={{ background: `linear-gradient(135deg, ${look.colors.join()})` }} />
      <span className="option-text">
        <b>{look.name}</b> {!isBrief && <small>{look.text}</small>}
      </span>
    </button>
  );
  return (
    <LookPreview source="design" caption={isBusy ? "Getting it ready…" : "Only you see this."}>
      <h1>Choose a first look</h1>
      {offer && (
        <>
          <div className="first-looks" role="group" aria-labelledby="made-looks">
            <small id="made-looks">Made for this wall</small>
            {offer.made.map((look) => option(look, false))}
            <button disabled={isBusy || keeping === "done"} onClick={() => void keep()}>
              {keeping === "done" ? <Check /> : <ListVideo />}
              {keeping === "done" ? "Kept under Looks, on Perform" : "Keep all three, with a playlist"}
            </button>
          </div>
          <div className="first-looks brief" role="group" aria-labelledby="fixed-looks">
            <small id="fixed-looks">For any wall</small>
            {offer.fixed.map((look) => option(look, true))}
          </div>
        </>
      )}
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
          onClick={() => runAction(sendPromote({ fade_ms: FADE_MS, quantize: "now" }))}
        >
          <Sparkles /> {fade === "idle" ? "Promote" : "Fading in…"}
        </button>
      </div>
    </LookPreview>
  );
}
