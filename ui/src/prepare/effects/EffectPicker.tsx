import { Code } from "lucide-react";
import { useRef, useState } from "react";
import { IconButton } from "../../controls/buttons";
import { Empty } from "../../controls/Empty";
import { SearchInput } from "../../controls/fields";
import { Picture } from "../../controls/Picture";
import { useIsInView } from "../../controls/useIsInView";
import type { Effect } from "../../engine/protocol";
import { useEffects } from "../../state/effects";
import { usePack } from "../../state/pack";
import { openShader } from "../code/ShaderCode";
import "./effects.css";
import { useThumbnail, type Subject } from "./useThumbnail";

interface Choice {
  /** What choosing does, as in "Bind". */
  verb: string;
  current?: string;
  onChoose: (effect: Effect) => void;
}

function EffectCard({ effect, subject, verb, current, onChoose }: Choice & { effect: Effect; subject: Subject }) {
  const card = useRef<HTMLLIElement>(null);
  const { jpeg, isStale } = useThumbnail(effect, subject, useIsInView(card));
  return (
    <li ref={card} className="card effect" aria-current={effect.name === current || undefined} aria-busy={isStale}>
      <button
        className="card-face"
        aria-label={`${verb} ${effect.name}`}
        title={effect.description ?? undefined}
        onClick={() => onChoose(effect)}
      >
        <Picture jpeg={jpeg} />
        <b>
          {effect.name} {effect.kind === "user" && <small>this show</small>}
        </b>
        <span className="card-text">{effect.description}</span>
      </button>
      <IconButton icon={Code} label={`Open the shader of ${effect.name}`} onClick={() => openShader(effect.name)} />
    </li>
  );
}

const HEADINGS = { surface: "Follow the surface", light: "Light and colour", image: "Pictures" };

function groupOf({ reads_surface, inputs }: Effect): keyof typeof HEADINGS {
  if (reads_surface) return "surface";
  return inputs.some(({ type }) => type === "image") ? "image" : "light";
}

/** The effects, each shown on these regions, or with none on all. `target` names the regions. */
export function EffectPicker({ regions, target, ...choice }: Choice & { regions: string[]; target: string }) {
  const effects = useEffects((catalogue) => catalogue.effects);
  const { hash, layers, has_photo } = usePack();
  const [filter, setFilter] = useState("");
  const all = layers.map(({ id }) => id);
  // A broken binding names regions that are gone.
  const present = regions.filter((id) => all.includes(id));
  const ids = present.length > 0 ? present : all;
  const subject = { ids, key: JSON.stringify([hash, ids]) };

  const words = filter.toLowerCase().split(" ");
  const found = effects.filter((effect) => {
    const text = `${effect.name} ${effect.description ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const order = has_photo ? (["surface", "light", "image"] as const) : (["light", "image", "surface"] as const);
  return (
    <>
      <div className="row padded">
        <p className="caption grow">
          <span>Choose one for</span> <b>{target}</b>
        </p>
        <SearchInput label="Find an effect" value={filter} onChange={setFilter} />
      </div>
      <div className="scroll grow">
        {found.length === 0 && <Empty title="No such effect">Try another word, or write your own under Shader.</Empty>}
        {order.map((group) => {
          const members = found.filter((effect) => groupOf(effect) === group);
          return (
            members.length > 0 && (
              <section key={group} className="effect-group">
                <h3>{HEADINGS[group]}</h3>
                <ul className="cards" aria-label={HEADINGS[group]}>
                  {members.map((effect) => (
                    <EffectCard key={effect.name} effect={effect} subject={subject} {...choice} />
                  ))}
                </ul>
              </section>
            )
          );
        })}
      </div>
    </>
  );
}
