import { useState } from "react";
import type { Binding } from "../scene/document";
import { effectName } from "../scene/inputs";
import { SearchInput } from "./fields";

const LONG_LIST = 12;

/** A bar that finds bindings by name or effect. A short list has none. */
export function useBindingSearch(bindings: Binding[]) {
  const [text, setText] = useState("");
  const isLong = bindings.length > LONG_LIST;
  const matches = (binding: Binding) =>
    !isLong || `${binding.id} ${effectName(binding)}`.toLowerCase().includes(text.toLowerCase());
  const searchBar = isLong && (
    <div className="row padded search-bar">
      <span className="hint grow">
        {text && `${bindings.filter(matches).length} of `}
        {bindings.length} bindings
      </span>
      <SearchInput label="Find a binding" value={text} onChange={setText} />
    </div>
  );
  return { searchBar, matches };
}
