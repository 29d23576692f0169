import { asSentence } from "../scene/problems";
import { runAction } from "../state/notices";
import { confirmed } from "../state/questions";

interface Props {
  file: string;
  /** What the file lists, such as "lights". */
  things: string;
  fault: string;
  /** Writes the last good content over the file. */
  onReplace: () => Promise<unknown>;
}

/** Says why a file of the show does not load, and offers a way on to an operator who has no editor at hand. */
export function FileFault({ file, things, fault, onReplace }: Props) {
  async function offerLastGood() {
    const text = `What has been typed into ${file} since it last loaded will be lost.`;
    if (await confirmed(`Replace the file with the ${things} that are in force?`, text, "Replace")) await onReplace();
  }
  return (
    <section className="row wrap file-fault" role="alert">
      <div>
        <p className="caution">{asSentence(fault.replace(/^\/[^:\n]*\//, ""))}</p>
        <p className="hint">The last good {things} are in force. Mend the file in an editor to change them here.</p>
      </div>
      <button onClick={() => runAction(offerLastGood())}>Replace the file</button>
    </section>
  );
}
