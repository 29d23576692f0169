import { Trash2, X } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import { TextInput } from "../../controls/fields";
import { changeIdentity } from "../../state/identity";
import { runAction } from "../../state/notices";
import { usePack } from "../../state/pack";
import { groupRegions } from "../groups";
import { highlighting, selectRegions, useSelection } from "../selection";
import { editPack } from "./cuts";
import { useMarking } from "./marking";
import { tagsOf, type Tag } from "./tagColors";

/** Several regions are numbered, and become a group of that name. An empty name takes their labels away. */
async function nameAll(ids: string[], name: string) {
  if (name && ids.length > 1 && !(await groupRegions(name, ids))) return;
  // Another tag may have been given the same name, so the numbers go on from its last.
  const others = usePack
    .getState()
    .layers.filter(({ id, label }) => !ids.includes(id) && label?.startsWith(`${name} `));
  const last = Math.max(0, ...others.map(({ label }) => Number(label!.slice(name.length)) || 0));
  const labelOf = (index: number) => (!name ? null : ids.length + last === 1 ? name : `${name} ${last + index + 1}`);
  await changeIdentity({ labels: Object.fromEntries(ids.map((id, index) => [id, labelOf(index)])) });
}

function TagRow({ tag: { tag, ids, color } }: { tag: Tag }) {
  const layers = usePack((pack) => pack.layers);
  const stems = new Set(layers.filter(({ id }) => ids.includes(id)).map(({ label }) => label?.replace(/ \d+$/, "")));
  function remove() {
    // The row goes from under the pointer, and so never hears it leave.
    useSelection.setState({ hovered: [] });
    void editPack({ action: "remove", ids });
  }
  return (
    <li className="row" aria-label={tag} {...highlighting(ids)}>
      <button className="tag-count" style={{ color }} aria-label={`Pick ${tag}`} onClick={() => selectRegions(ids)}>
        <i /> <span>{ids.length}</span>
      </button>
      <TextInput
        className="grow"
        aria-label={`Name for ${tag}`}
        placeholder={tag}
        value={(stems.size === 1 && [...stems][0]) || ""}
        onCommit={(name) => runAction(nameAll(ids, name))}
      />
      <IconButton icon={Trash2} label={`Remove all of ${tag}`} onClick={remove} />
    </li>
  );
}

/** The pack's regions by tag, to be named or removed together. */
export function TagList() {
  const tags = tagsOf(usePack((pack) => pack.layers));
  return (
    <section className="stack" aria-label="Regions by tag">
      <div className="row section-head">
        <h3 className="grow">Regions by tag</h3>
        <IconButton icon={X} label="Close the tags" onClick={() => useMarking.setState({ showsTags: false })} />
      </div>
      <p className="hint">
        {tags.length > 0 ? "Like ones share a colour. Name or remove them." : "No region has a tag."}
      </p>
      <ul className="stack tag-list">
        {tags.map((tag) => (
          <TagRow key={tag.tag} tag={tag} />
        ))}
      </ul>
    </section>
  );
}
