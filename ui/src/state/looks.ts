import { editSocket } from "../engine/connection";
import { reasonOf } from "../engine/socket";
import { confirmed } from "./questions";
import { explained } from "./refusals";

/** False if the operator chose to keep the look that has this name. */
export async function saveLook(name: string) {
  const save = (replace: boolean) =>
    explained(editSocket.call("look.save", { name, bake_knobs: true, replace }), {
      invalid_params: "A look cannot have that name. Use up to 64 letters, with no slash and no dot in front.",
    });
  try {
    await save(false);
  } catch (error) {
    if (reasonOf(error) !== "name_taken") throw error;
    const text = "A look has this name already. Its cues and playlist entries will play design in its place.";
    if (!(await confirmed(`Replace the look "${name}"?`, text, "Replace"))) return false;
    await save(true);
  }
  return true;
}
