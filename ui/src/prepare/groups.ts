import { Refused } from "../engine/socket";
import { isExactly } from "../scene/selectors";
import { changeIdentity } from "../state/identity";
import { readPack, usePack } from "../state/pack";
import { ask } from "../state/questions";

/** Asks if the name is taken, and says whether the group was made. */
export async function groupRegions(name: string, regions: string[]) {
  await readPack();
  const pack = usePack.getState();
  const old = pack.groups.find(({ id }) => id === name)?.members;
  let members = regions;
  if (old && !isExactly({ group: name }, regions, pack)) {
    const answer = await ask({
      title: `There is a group “${name}” already`,
      text: `It has ${old.length} ${old.length === 1 ? "region" : "regions"}. Each binding that lights it will follow the change.`,
      answers: { cancel: "Cancel", add: "Add to it", replace: "Replace it" },
    });
    if (answer !== "add" && answer !== "replace") return false;
    if (answer === "add") members = [...new Set([...old, ...regions])];
  }
  await changeIdentity({ groups: { [name]: members } });
  return true;
}

export async function ungroup(name: string) {
  try {
    await changeIdentity({ groups: { [name]: null } });
  } catch (error) {
    const problems = (error instanceof Refused && error.data.problems) || [];
    const users = problems.filter(({ path }) => path?.endsWith(".select.group")).flatMap(({ bindings }) => bindings);
    if (users.length === 0) throw error;
    throw new Error(`The group “${name}” is lit by ${users.join(", ")}. Choose other regions there first.`, {
      cause: error,
    });
  }
}
