import type { PlaylistEntry } from "../engine/showFiles";
import { useChannel } from "../engine/telemetry";
import { isPieceLook, lengthOf, type LookKind } from "./LengthFields";

/** Why the running playlist skips this entry or schedule line, if it does. */
export function useSkipCause(
  list: "skipped" | "skipped_schedule",
  entry: PlaylistEntry,
  index: number,
  looks: LookKind[],
) {
  const isSkipped = useChannel("playlist", (status) =>
    status[list].some((each) => each.index === index && (each.look ?? entry.look) === entry.look),
  );
  if (!isSkipped) return undefined;
  if (!looks.some(({ name }) => name === entry.look)) return "there is no look of this name. Choose another.";
  if (lengthOf(entry) === undefined && !isPieceLook(entry.look, looks)) return "it has no length. Give it one.";
  return "the entry or its look could not be played. Debug's log has the cause. Mend it, and press Start.";
}
