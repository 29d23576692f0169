import { useEffect, useMemo, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { Empty } from "../controls/Empty";
import { useBindingSearch } from "../controls/useBindingSearch";
import { fastSocket } from "../engine/connection";
import type { Problem } from "../engine/protocol";
import { useChannel } from "../engine/telemetry";
import { useQuery } from "../engine/useQuery";
import { parseScene } from "../scene/document";
import { wordedProblems } from "../scene/problems";
import { useLeg } from "../state/deck";
import { useDesign } from "../state/design";
import { isSame } from "../state/merge";
import { inBackground } from "../state/notices";
import { readKnobs, useKnobs } from "./knobs";
import { MixerStrip } from "./MixerStrip";

/** A promote, a cue, the playlist and a rollback all change live, and no one channel tells of them all. */
function useLiveScene(isWanted: boolean) {
  const [text, setText] = useState("");
  const [problems, setProblems] = useState<Problem[]>([]);
  const promoting = useChannel("deck", (deck) => deck.promote);
  useEffect(() => {
    if (!isWanted) return;
    async function read() {
      const live = await fastSocket.call("scene.getState", { leg: "live" });
      setText(live.text);
      setProblems((known) => (isSame(known, live.problems) ? known : live.problems));
    }
    const timer = setInterval(() => inBackground(read()), 1000);
    inBackground(read());
    return () => clearInterval(timer);
  }, [isWanted, promoting]);
  return useMemo(() => ({ ...parseScene(text), problems: wordedProblems(problems, text) }), [text, problems]);
}

/** An edit that was refused stays in Prepare to be mended. The mixer shows what design plays. */
function useDesignScene() {
  const scene = useDesign((design) => design.scene);
  const problems = useDesign((design) => design.problems);
  const playing = useDesign(({ refusal, conflicts, accepted }) => (refusal || conflicts.length > 0) && accepted?.text);
  return useMemo(
    () => ({ ...(playing ? parseScene(playing) : scene), problems, hasUnappliedEdit: Boolean(playing) }),
    [scene, problems, playing],
  );
}

export function Mixer() {
  const leg = useLeg();
  const design = useDesignScene();
  const live = useLiveScene(leg === "live");
  const broken = useDesign(useShallow((design) => (leg === "design" && design.accepted?.broken) || []));
  const { colorRules, problems, ...scene } = leg === "live" ? live : design;
  // A broken binding gives no light, and its values may be anything.
  const bindings = scene.bindings.filter(({ id }) => !broken.includes(id));
  const post = scene.post.filter(({ id }) => id && !broken.includes(id));
  useQuery(
    () => Promise.all([readKnobs("design"), readKnobs("live")]),
    useChannel("library", (library) => library.knobs),
  );
  const hasSolo = useKnobs((knobs) => bindings.some(({ id }) => (knobs[leg].overrides[id]?.["@solo"] ?? 0) > 0.5));
  const { searchBar, matches } = useBindingSearch(bindings);
  return (
    <>
      {searchBar}
      {leg === "design" && (design.hasUnappliedEdit || broken.length > 0) && (
        <p className="caution padded" role="status" aria-label="Design">
          {broken.length > 0 ? `Broken, and not shown here: ${broken.join(", ")}.` : "Your last edit was not applied."}{" "}
          See Prepare.
        </p>
      )}
      <ul className="mixer scroll grow" aria-label="Mixer" data-solo={hasSolo || undefined}>
        {bindings.length === 0 && (
          <Empty title={`Nothing is lit on ${leg}`}>
            Bind an effect in <a href="#/prepare">Prepare</a>, then promote it.
          </Empty>
        )}
        {bindings.map(
          (binding) =>
            matches(binding) && (
              <MixerStrip
                key={binding.id}
                binding={binding}
                list="bindings"
                colorRules={colorRules}
                problem={problems.find((each) => each.bindings.includes(binding.id))?.message}
              />
            ),
        )}
        {post.map((stage) => (
          <MixerStrip key={stage.id} binding={stage} list="post" colorRules={colorRules} />
        ))}
      </ul>
    </>
  );
}
