import { Upload } from "lucide-react";
import { FileButton } from "../../controls/buttons";
import { Select, type Option } from "../../controls/fields";
import { percent } from "../../controls/scale";
import { bulkSocket } from "../../engine/connection";
import { useQuery } from "../../engine/useQuery";
import { isSoundFile } from "../../scene/images";
import { useDesign } from "../../state/design";
import { runAction } from "../../state/notices";
import { applyEdits } from "../../state/sceneEdits";
import { useUpload } from "../../state/upload";
import { toThousandths } from "../model/time";
import { addSound, setSoundFile, SOUND_FILES, soundOf } from "../sound";
import { useTimeline } from "../store";

/** The piece keeps its length. */
const removeSound = () =>
  applyEdits([
    [["length"], toThousandths(useTimeline.getState().piece.length)],
    [["sound"], undefined],
  ]);

/** The show's sound files, and a button for another. A scene that is no piece yet gets larger words. */
export function SoundChoice({ isFirst }: { isFirst?: boolean }) {
  const file = useDesign((design) => soundOf(design.scene)?.file);
  const { name: uploading, progress } = useUpload();
  const media = useQuery(() => bulkSocket.call("media.list"), uploading)?.clips ?? [];
  const paths = new Set([...media.map(({ path }) => path).filter(isSoundFile), ...(file ? [file] : [])]);
  const options = [...paths].map((path): Option => [path, path.replace(/^media\//, "")]);
  return (
    <div className="row sound-choice">
      {(!isFirst || paths.size > 0) && (
        <Select
          className="grow"
          aria-label="Sound"
          value={file ?? ""}
          options={[["", isFirst ? "Choose one of the show's…" : "No sound"], ...options]}
          onChange={(path) => (path ? setSoundFile(path) : removeSound())}
        />
      )}
      <FileButton
        className={isFirst ? "primary" : ""}
        title="It is copied to the show's media. Or drop it on this page"
        accept={SOUND_FILES}
        disabled={uploading !== null}
        onChoose={(chosen) => runAction(addSound(chosen))}
      >
        <Upload /> {uploading ? `Copying, ${percent(progress)}` : isFirst ? "Add a sound" : "Add"}
      </FileButton>
    </div>
  );
}
