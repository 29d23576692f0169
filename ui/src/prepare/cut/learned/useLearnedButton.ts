import { usePack } from "../../../state/pack";
import { changeTool } from "../marking";
import { lacksModels, useModels } from "./models";

/** The props of a button that needs the photo and the models. Without the models it opens Select, which offers them. */
export function useLearnedButton(title: string, run: () => Promise<void>) {
  const hasPhoto = usePack((pack) => pack.has_photo);
  const isLacking = useModels(lacksModels);
  return {
    title: !hasPhoto ? "Import a photo first" : isLacking ? "Download the learned models first" : title,
    disabled: !hasPhoto,
    onClick: () => (isLacking ? changeTool({ tool: "object" }) : void run()),
  };
}
