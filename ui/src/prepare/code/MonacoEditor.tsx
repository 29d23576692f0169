import { useEffect, useEffectEvent, useRef } from "react";
import { useIsPhone } from "../../controls/useIsPhone";
import type { EditorProps } from "./CodeEditor";
import { monaco } from "./monaco";

const DESK_TEXT = { fontSize: 14, lineNumbersMinChars: 4, folding: true };
const PHONE_TEXT = { fontSize: 12, lineNumbersMinChars: 3, folding: false };

// Models outlive the editor, so that a file keeps its undo and its cursor across tabs.
const viewStates = new Map<string, monaco.editor.ICodeEditorViewState | null>();
const bases = new Map<string, string>();

/** Where an offset of `before` is in `after`, if the two differ in one stretch. */
function movedOffset(offset: number, before: string, after: string) {
  let same = 0;
  while (same < offset && before[same] === after[same]) same++;
  return same === offset ? offset : Math.max(same, offset + after.length - before.length);
}

function modelOf(file: string, text: string) {
  const uri = monaco.Uri.file(file);
  return monaco.editor.getModel(uri) ?? monaco.editor.createModel(text, file.endsWith(".wgsl") ? "wgsl" : "json", uri);
}

export default function MonacoEditor({ file, text, base, problems, onType, onSave }: EditorProps) {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const isFollowing = useRef(false);
  const openModel = useEffectEvent(() => modelOf(file, text));
  const type = useEffectEvent(onType);
  const save = useEffectEvent(() => onSave?.());

  useEffect(() => {
    const created = monaco.editor.create(host.current!, {
      model: openModel(),
      ariaLabel: file,
      theme: "limn",
      automaticLayout: true,
      minimap: { enabled: false },
      scrollBeyondLastLine: false,
      padding: { top: 10 },
      fixedOverflowWidgets: true,
      wordWrap: "on",
      wrappingIndent: "indent",
    });
    created.restoreViewState(viewStates.get(file) ?? null);
    created.onDidChangeModelContent(() => isFollowing.current || type(created.getValue()));
    created.addCommand(monaco.KeyMod.CtrlCmd | monaco.KeyCode.KeyS, () => save());
    editor.current = created;
    return () => {
      viewStates.set(file, created.saveViewState());
      created.dispose();
    };
  }, [file]);

  const isPhone = useIsPhone();
  useEffect(() => editor.current?.updateOptions(isPhone ? PHONE_TEXT : DESK_TEXT), [file, isPhone]);

  useEffect(() => {
    const model = editor.current?.getModel();
    const hasNewBase = bases.get(file) !== base;
    bases.set(file, base);
    if (!model || model.getValue() === text) return;
    const view = editor.current?.saveViewState() ?? null;
    const cursor = movedOffset(model.getOffsetAt(editor.current!.getPosition()!), model.getValue(), text);
    isFollowing.current = true;
    if (hasNewBase) model.setValue(text);
    else model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    isFollowing.current = false;
    editor.current?.restoreViewState(view);
    editor.current?.setPosition(model.getPositionAt(cursor));
  }, [file, text, base]);

  useEffect(() => {
    const model = editor.current?.getModel();
    if (!model) return;
    const markers = problems.map(({ message, severity, line, column }) => ({
      message,
      severity: severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
      ...model.validateRange(new monaco.Range(line, column, line, Number.MAX_SAFE_INTEGER)),
    }));
    monaco.editor.setModelMarkers(model, "engine", markers);
    const lines = editor.current?.createDecorationsCollection(
      markers.map((range, index) => ({
        range,
        options: { isWholeLine: true, className: `line-${problems[index]?.severity}` },
      })),
    );
    return () => lines?.clear();
  }, [file, problems]);

  function goTo(lineNumber: number, column: number) {
    editor.current?.setPosition({ lineNumber, column });
    editor.current?.revealLineInCenter(lineNumber);
    editor.current?.focus();
  }

  return (
    <>
      <div ref={host} className="editor" />
      <ul className="problems scroll" aria-label="Problems">
        {problems.map(({ message, severity, line, column }, index) => (
          <li key={index}>
            <button data-severity={severity} onClick={() => goTo(line, column)}>
              <b>Line {line}</b> {message}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
