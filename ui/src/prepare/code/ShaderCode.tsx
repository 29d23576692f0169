import { useEffect, useMemo, useState } from "react";
import { Segments } from "../../controls/buttons";
import { Empty } from "../../controls/Empty";
import { NameForm, Select, type Option } from "../../controls/fields";
import { useIsOnline, editSocket } from "../../engine/connection";
import { useQuery } from "../../engine/useQuery";
import type { Marker } from "../../scene/problems";
import { useEffects } from "../../state/effects";
import { inBackground } from "../../state/notices";
import { messageOf } from "../../state/refusals";
import {
  createShader,
  dropDraft,
  FILE_NAMES,
  readShader,
  typeShader,
  useShaders,
  writeShader,
  type ShaderFiles,
} from "../../state/shaders";
import { useSelection } from "../selection";
import { CodeEditor } from "./CodeEditor";

const CHECK_MS = 500;

export function openShader(name: string) {
  useShaders.setState({ open: name });
  useSelection.setState({ tab: "shader" });
}

/** The compiler's verdict on what has been typed, after a pause. */
function useDiagnostics(source: string | undefined) {
  const [found, setFound] = useState<Marker[]>([]);
  const isOnline = useIsOnline();
  useEffect(() => {
    if (source === undefined || !isOnline) return;
    let isCurrent = true;
    async function check(source: string) {
      const { diagnostics } = await editSocket.call("wgsl.validate", { source });
      if (isCurrent) setFound(diagnostics.map((diagnostic) => ({ ...diagnostic, severity: "error" })));
    }
    const timer = setTimeout(() => inBackground(check(source)), CHECK_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [source, isOnline]);
  return found;
}

function ShaderEditor({ name }: { name: string }) {
  const version = useEffects((catalogue) => catalogue.version);
  const isBundled = useEffects(({ effects }) => effects.find((effect) => effect.name === name)?.kind === "builtin");
  const failure = useQuery(() => readShader(name).then(() => null, messageOf), version);
  const stored = useShaders((shaders) => shaders.stored[name]);
  const draft = useShaders((shaders) => shaders.drafts[name]);
  const [part, setPart] = useState<keyof ShaderFiles>("wgsl");
  const [refusal, setRefusal] = useState<string | null>(null);
  const [isApplying, setIsApplying] = useState(false);
  const diagnostics = useDiagnostics(draft?.wgsl);
  const showsTypedWgsl = part === "wgsl" && draft?.wgsl !== undefined;
  const problems = useMemo(() => (showsTypedWgsl ? diagnostics : []), [showsTypedWgsl, diagnostics]);
  if (!stored)
    return failure ? <Empty title="This shader cannot be opened">{failure}</Empty> : <div className="grow" />;

  async function apply() {
    if (!draft || isApplying) return;
    setIsApplying(true);
    setRefusal(await writeShader(name, draft).then(() => null, messageOf));
    setIsApplying(false);
  }

  return (
    <>
      <CodeEditor
        file={`${name}/${FILE_NAMES[part]}`}
        text={draft?.[part] ?? stored[part]}
        base={stored[part]}
        problems={problems}
        onType={(text) => typeShader(name, part, text)}
        onSave={() => void apply()}
      />
      {draft && refusal && (
        <div className="error-box" role="alert">
          <b>Not applied. The last good version plays on.</b>
          {problems.length === 0 && <p>{refusal}</p>}
        </div>
      )}
      <div className="row padded ruled">
        <Segments label="File" options={{ wgsl: "WGSL", descriptor: "Inputs" }} value={part} onChange={setPart} />
        <span className="hint grow">{isBundled && "Applying gives this show its own copy."}</span>
        <button className="quiet" disabled={!draft} onClick={() => dropDraft(name)}>
          Revert
        </button>
        <button className="primary" disabled={!draft || isApplying} onClick={() => void apply()}>
          {isApplying ? "Vetting…" : "Apply"}
        </button>
      </div>
    </>
  );
}

export function ShaderCode() {
  const { open, drafts } = useShaders();
  const effects = useEffects((catalogue) => catalogue.effects);
  const options = effects.map(({ name }): Option => [name, Object.hasOwn(drafts, name) ? `${name} (edited)` : name]);

  async function create(name: string) {
    await createShader(name);
    openShader(name);
  }

  return (
    <>
      <div className="row padded">
        <Select
          className="grow"
          aria-label="Shader"
          value={open ?? "Choose an effect"}
          options={options}
          onChange={openShader}
        />
        <NameForm label="New effect" action="Create" onSubmit={create} />
      </div>
      {open ? (
        <ShaderEditor key={open} name={open} />
      ) : (
        <Empty title="No shader is open">Choose an effect to read or change it, or name a new one.</Empty>
      )}
    </>
  );
}
