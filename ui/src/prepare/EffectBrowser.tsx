import { Code } from "lucide-react";
import { useRef, useState } from "react";
import { IconButton } from "../controls/buttons";
import { Empty } from "../controls/Empty";
import { SearchInput } from "../controls/fields";
import { Picture } from "../controls/Picture";
import { useIsInView } from "../controls/useIsInView";
import { bulkSocket } from "../engine/connection";
import type { Effect } from "../engine/protocol";
import { useQuery } from "../engine/useQuery";
import { describeSelector, selectorFor } from "../scene/selectors";
import { useEffects } from "../state/effects";
import { runAction } from "../state/notices";
import { usePack } from "../state/pack";
import { addBinding } from "./authoring";
import { openShader } from "./code/ShaderCode";
import { useSelection } from "./selection";

// A thumbnail is costly for the engine, so each is requested once, and only when it comes into view.
const thumbnails = new WeakMap<Effect, string | null>();

async function thumbnailOf(effect: Effect) {
  if (!thumbnails.has(effect))
    thumbnails.set(effect, (await bulkSocket.call("effect.thumbnail", { name: effect.name })).data_b64);
  return thumbnails.get(effect);
}

function EffectCard({ effect }: { effect: Effect }) {
  const card = useRef<HTMLLIElement>(null);
  const isInView = useIsInView(card);
  const thumbnail = useQuery(async () => (isInView ? thumbnailOf(effect) : thumbnails.get(effect)), isInView && effect);
  return (
    <li ref={card} className="card effect">
      <button
        className="card-face"
        aria-label={`Bind ${effect.name}`}
        title={effect.description ?? undefined}
        onClick={() => runAction(addBinding(effect.name, useSelection.getState().regions))}
      >
        <Picture jpeg={thumbnail} />
        <b>
          {effect.name} {effect.kind === "user" && <small>this show</small>}
        </b>
        <span className="card-text">{effect.description}</span>
      </button>
      <IconButton icon={Code} label={`Open the shader of ${effect.name}`} onClick={() => openShader(effect.name)} />
    </li>
  );
}

export function EffectBrowser() {
  const effects = useEffects((catalogue) => catalogue.effects);
  const regions = useSelection((selection) => selection.regions);
  const pack = usePack();
  const [filter, setFilter] = useState("");
  const select = selectorFor(regions, pack);
  const found = effects.filter(({ name, description }) =>
    `${name} ${description ?? ""}`.toLowerCase().includes(filter.toLowerCase()),
  );
  return (
    <>
      <div className="row padded">
        <p className="caption grow">
          <span>Choose one for</span> <b>{select ? describeSelector(select, pack) : `${regions.length} regions`}</b>
        </p>
        <SearchInput label="Find an effect" value={filter} onChange={setFilter} />
      </div>
      <div className="scroll grow">
        {found.length === 0 && <Empty title="No such effect">Try another word, or write your own under Shader.</Empty>}
        <ul className="cards">
          {found.map((effect) => (
            <EffectCard key={effect.name} effect={effect} />
          ))}
        </ul>
      </div>
    </>
  );
}
