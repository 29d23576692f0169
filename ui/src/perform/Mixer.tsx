import { useEffect, useMemo, useState } from "react";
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
  const { bindings, post, colorRules } = leg === "live" ? live : design;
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
          (binding, index) =>
            matches(binding) && (
              <MixerStrip key={binding.id} binding={binding} list="bindings" index={index} colorRules={colorRules} />
            ),
        )}
        {post.map((stage, index) => (
          <MixerStrip key={stage.id} binding={stage} list="post" index={index} colorRules={colorRules} />
        ))}
      </ul>
    </>
  );
}
