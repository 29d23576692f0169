// Regions that the models propose. They are in the page only, until the edit `keep` adds them to the pack.

import { create } from "zustand";
import { prepSocket } from "../../../engine/connection";
import { latestOnly } from "../../../engine/latestOnly";
import type { Proposals, Stroke } from "../../../engine/protocol";
import { reasonOf } from "../../../engine/socket";
import { inBackground } from "../../../state/notices";
import { usePack } from "../../../state/pack";
import { selectRegions } from "../../selection";
import { editPack, useCuts } from "../cuts";
import { clearMarks, useMarking } from "../marking";
import { overlapOf, shapeOf, tracedWidth, type Shape } from "../tracedMasks";
import { adviceForError } from "../wording";
import { readModels } from "./models";
import { inTurn, wasCancelled } from "./work";

/** Shapes whose boxes overlap this much are taken for the same thing. */
const SAME_THING = 0.8;

export type Proposal = Shape & { tag: string };

export interface Review {
  set: string;
  proposals: Proposal[];
  dropped: string[];
  /** From a proposed tag to what the operator calls it. */
  names: Record<string, string>;
  replace: boolean;
  /** What Find similar was asked. Automatic proposals have none. */
  similar?: { strokes: Stroke[]; reach: number };
}

export const useProposals = create<{ review: Review | null; isAsking: boolean }>(() => ({
  review: null,
  isAsking: false,
}));
const { getState, setState } = useProposals;

export const changeReview = (change: Partial<Review>) =>
  setState(({ review }) => ({ review: review && { ...review, ...change } }));

export function endReview() {
  setState({ review: null });
  useCuts.setState({ refusal: null });
}

// Another show may open at the page's address.
usePack.subscribe((pack, before) => pack.pack_dir !== before.pack_dir && setState({ review: null }));

/** Drops these, or keeps them again if all are dropped. */
export function toggleProposals(ids: string[]) {
  const dropped = getState().review?.dropped ?? [];
  const others = dropped.filter((id) => !ids.includes(id));
  changeReview({ dropped: ids.every((id) => dropped.includes(id)) ? others : [...others, ...ids] });
}

async function ask(
  send: (width: number) => Promise<Proposals>,
  reviewOf: (proposals: Proposal[]) => Omit<Review, "set" | "proposals">,
) {
  const pack = usePack.getState();
  setState({ isAsking: true });
  useCuts.setState({ done: null, refusal: null });
  try {
    const answer = await inTurn(() => send(tracedWidth(pack)));
    const drawn = answer.proposals.filter(({ data_b64 }) => data_b64);
    const proposals = await Promise.all(
      drawn.map(async (each) => ({ ...(await shapeOf(each, answer, pack)), tag: each.tag })),
    );
    setState({ review: { ...reviewOf(proposals), set: answer.set, proposals } });
  } catch (error) {
    if (reasonOf(error) === "no_model") inBackground(readModels());
    if (!wasCancelled(error))
      useCuts.setState({ refusal: { title: "Nothing was proposed", advice: adviceForError("propose", error) } });
  } finally {
    setState({ isAsking: false });
  }
}

/** A new show's one region is the whole picture, which is not worth keeping. */
export const proposeRegions = () =>
  ask(
    (width) => prepSocket.call("pack.propose", { width }),
    () => ({ dropped: [], names: {}, replace: usePack.getState().layers.length === 1 }),
  );

/** What was dropped at another reach stays dropped. */
export function findSimilar(strokes: Stroke[], reach = 0.5) {
  function reviewOf(proposals: Proposal[]) {
    const { review } = getState();
    const unwanted = review?.proposals.filter(({ id }) => review.dropped.includes(id)).map(({ box }) => box) ?? [];
    const dropped = proposals.filter(({ box }) => unwanted.some((other) => overlapOf(box, other) > SAME_THING));
    const name = review ? (Object.values(review.names)[0] ?? "") : useMarking.getState().name;
    return {
      dropped: dropped.map(({ id }) => id),
      names: Object.fromEntries(proposals.map(({ tag }) => [tag, name])),
      replace: false,
      similar: { strokes, reach },
    };
  }
  return latestOnly("similar", () =>
    ask((width) => prepSocket.call("pack.similar", { strokes, reach, width }), reviewOf),
  );
}

export const keptOf = ({ proposals, dropped }: Review) => proposals.filter(({ id }) => !dropped.includes(id));

export function keepProposals(review: Review) {
  const { set, replace, similar } = review;
  const kept = keptOf(review);
  const names = Object.entries(review.names)
    .map(([tag, name]) => [tag, name.trim()] as const)
    .filter(([tag, name]) => name && kept.some((proposal) => proposal.tag === tag));
  return editPack(
    { action: "keep", set, ids: kept.map(({ id }) => id), names: Object.fromEntries(names), replace },
    ({ added, on_design }) => {
      setState({ review: null });
      if (!similar) return;
      clearMarks();
      if (on_design) selectRegions(added);
    },
  );
}
