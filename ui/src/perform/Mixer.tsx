import { useEffect, useMemo, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { Empty } from "../controls/Empty";
import { useBindingSearch } from "../controls/useBindingSearch";
import { fastSocket } from "../engine/connection";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { parseScene } from "../scene/document";
import { useLeg } from "../state/deck";
import { useDesign } from "../state/design";
import { inBackground } from "../state/notices";
import { readKnobs, useKnobs } from "./knobs";
import { MixerStrip } from "./MixerStrip";

/** A promote, a cue, the playlist and a rollback all change live, and no one channel tells of them all. */
function useLiveScene(isWanted: boolean) {
  const [text, setText] = useState("");
  const promoting = useChannel("deck", (deck) => deck.promote);
  useEffect(() => {
    if (!isWanted) return;
    const read = () =>
      inBackground(fastSocket.call("scene.getState", { leg: "live" }).then((scene) => setText(scene.text)));
    const timer = setInterval(read, 1000);
    read();
    return () => clearInterval(timer);
  }, [isWanted, promoting]);
  return useMemo(() => parseScene(text), [text]);
}

export function Mixer() {
  const leg = useLeg();
  const design = useDesign((design) => design.scene);
  const live = useLiveScene(leg === "live");
  const broken = useDesign(useShallow((design) => (leg === "design" && design.accepted?.broken) || []));
  const { colorRules, ...scene } = leg === "live" ? live : design;
  // A broken binding gives no light, and its values may be anything.
  const bindings = scene.bindings.filter(({ id }) => !broken.includes(id));
  const post = scene.post.filter(({ id }) => !broken.includes(id));
  useQuery(
    () => Promise.all([readKnobs("design"), readKnobs("live")]),
    useChannel("library", (library) => library.knobs),
  );
  const hasSolo = useKnobs((knobs) => bindings.some(({ id }) => (knobs[leg].overrides[id]?.["@solo"] ?? 0) > 0.5));
  const { searchBar, matches } = useBindingSearch(bindings);
  return (
    <>
      {searchBar}
      <ul className="mixer scroll grow" aria-label="Mixer" data-solo={hasSolo || undefined}>
        {bindings.length === 0 && (
          <Empty title={`Nothing is lit on ${leg}`}>
            Bind an effect in <a href="#/prepare">Prepare</a>, then promote it.
          </Empty>
        )}
        {bindings.map(
          (binding) =>
            matches(binding) && (
              <MixerStrip key={binding.id} binding={binding} list="bindings" colorRules={colorRules} />
            ),
        )}
        {post.map((stage) => (
          <MixerStrip key={stage.id} binding={stage} list="post" colorRules={colorRules} />
        ))}
      </ul>
    </>
  );
}
