import { idOf, knownOutputs } from "../state/outputs";
import { splitName } from "./names";

/** Where room is short, the words that other outputs' names share give way first. */
export function OutputName({ id }: { id: string }) {
  const [head, tail] = splitName(id, knownOutputs().map(idOf));
  return (
    <b className="output-name" title={id}>
      {head && <span>{head}</span>}
      <span>{tail}</span>
    </b>
  );
}
