import * as monaco from "monaco-editor/editor";
import EditorWorker from "monaco-editor/editor/editor.worker?worker";
import "monaco-editor/features/bracketMatching/register";
import "monaco-editor/features/clipboard/register";
import "monaco-editor/features/codicon/register";
import "monaco-editor/features/comment/register";
import "monaco-editor/features/find/register";
import "monaco-editor/features/hover/register";
import "monaco-editor/features/iPadShowKeyboard/register";
import "monaco-editor/features/linesOperations/register";
import "monaco-editor/features/multicursor/register";
import "monaco-editor/features/wordOperations/register";
import "monaco-editor/languages/definitions/wgsl/register";

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

// Only the engine validates a scene, so JSON needs syntax colours but no language service.
monaco.languages.register({ id: "json" });
monaco.languages.setLanguageConfiguration("json", {
  comments: { lineComment: "//" },
  colorizedBracketPairs: [],
  brackets: [
    ["{", "}"],
    ["[", "]"],
  ],
});
monaco.languages.setMonarchTokensProvider("json", {
  tokenizer: {
    root: [
      [/"(?:[^"\\]|\\.)*"(?=\s*:)/, "key"],
      [/"(?:[^"\\]|\\.)*"/, "string"],
      [/-?\d[\d.eE+-]*/, "number"],
      [/true|false|null/, "keyword"],
      [/\/\/.*|\/\*.*?\*\//, "comment"],
    ],
  },
});

monaco.editor.defineTheme("limn", {
  base: "vs-dark",
  inherit: true,
  rules: [
    { token: "key", foreground: "9aa3ae" },
    { token: "string", foreground: "8fdce8" },
    { token: "number", foreground: "f0c674" },
    { token: "comment", foreground: "77808c" },
  ],
  colors: { "editor.background": "#0d0f12", "editorLineNumber.foreground": "#565e69" },
});

export { monaco };
