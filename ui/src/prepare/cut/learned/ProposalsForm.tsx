import { Check } from "lucide-react";
import { useEffect, useRef } from "react";
import { Segments, Toggle } from "../../../controls/buttons";
import { Fader } from "../../../controls/Fader";
import { linear, percent } from "../../../controls/scale";
import { tagsOf, type Tag } from "../tagColors";
import {
  changeReview,
  endReview,
  findSimilar,
  keepProposals,
  keptOf,
  toggleProposals,
  useProposals,
  type Review,
} from "./proposals";

const REACH = linear({ min: 0, max: 1, step: 0.05 });

function TagRow({ review, tag: { tag, ids, color }, onEnter }: { review: Review; tag: Tag; onEnter: () => void }) {
  const kept = ids.filter((id) => !review.dropped.includes(id));
  const field = useRef<HTMLInputElement>(null);
  // The name can be typed straight after any press, unless the operator has moved on by Tab or is in another field.
  useEffect(() => {
    // On a touch screen the keyboard would cover the proposals.
    const takesKeys = review.similar && matchMedia("(pointer: fine)").matches;
    if (takesKeys && !document.activeElement?.matches(":focus-visible")) field.current?.focus();
  }, [review.similar, review.dropped]);
  return (
    <li className="row" aria-label={tag}>
      <Toggle
        className="tag-count"
        style={{ color }}
        aria-label={`Keep ${tag}`}
        title={kept.length > 0 ? "Drop all of these" : "Keep all of these"}
        isOn={kept.length > 0}
        onChange={() => toggleProposals(kept.length > 0 ? kept : ids)}
      >
        <i>{kept.length > 0 && <Check />}</i>
        <span>{kept.length === ids.length ? ids.length : `${kept.length}/${ids.length}`}</span>
      </Toggle>
      <input
        ref={field}
        className="grow"
        aria-label={review.similar ? "Name of these regions" : `Name for ${tag}`}
        placeholder={review.similar ? "Name of these regions" : tag}
        autoCapitalize="off"
        value={Object.hasOwn(review.names, tag) ? review.names[tag] : ""}
        onChange={({ target }) => changeReview({ names: { ...review.names, [tag]: target.value } })}
        onKeyDown={({ key, nativeEvent }) => key === "Enter" && !nativeEvent.isComposing && onEnter()}
      />
    </li>
  );
}

export function ProposalsForm({ review }: { review: Review }) {
  const { proposals, similar, replace } = review;
  const isAsking = useProposals((state) => state.isAsking);
  const count = keptOf(review).length;
  const canKeep = count > 0 && !isAsking;
  const keep = () => canKeep && void keepProposals(review);
  const tags = tagsOf(proposals.map(({ id, tag }) => ({ id, tags: [tag] })));
  return (
    <>
      <header className="row">
        <h2 className="caption grow">{similar ? `${proposals.length} alike` : `${proposals.length} proposed`}</h2>
        <button className="quiet" disabled={isAsking} onClick={endReview}>
          Discard
        </button>
        <button className="primary" disabled={!canKeep} onClick={keep}>
          Keep {count}
        </button>
      </header>
      <section className="stack">
        <ul className="stack" aria-label="Proposed tags">
          {tags.map((tag) => (
            // With several tags, Enter would keep them before the rest were named.
            <TagRow key={tag.tag} review={review} tag={tag} onEnter={() => tags.length === 1 && keep()} />
          ))}
        </ul>
        {similar ? (
          <div className="row">
            <Fader
              label="Reach"
              note="further finds more"
              value={similar.reach}
              scale={REACH}
              format={percent}
              writesOnRelease
              onChange={(reach) => findSimilar(similar.strokes, reach)}
            />
          </div>
        ) : (
          <Segments
            label="The pack's other regions"
            options={{ add: "Add to mine", replace: "Replace mine" }}
            value={replace ? "replace" : "add"}
            onChange={(choice) => changeReview({ replace: choice === "replace" })}
          />
        )}
        <p className="hint">Press one on the photo to drop it, and again to keep it. Or drag a box round several.</p>
      </section>
    </>
  );
}
