import { Redo2, Trash2, Undo2, type LucideIcon } from "lucide-react";
import { useEffect, useState, type ComponentProps, type ReactNode } from "react";
import type { History } from "../state/history";

type ButtonProps = ComponentProps<"button">;

export function IconButton({ icon: Icon, label, ...button }: ButtonProps & { icon: LucideIcon; label: string }) {
  return (
    <button type="button" className="icon quiet" aria-label={label} title={label} {...button}>
      <Icon />
    </button>
  );
}

export function Toggle({
  isOn,
  onChange,
  ...button
}: Omit<ButtonProps, "onChange"> & { isOn: boolean; onChange: (isOn: boolean) => void }) {
  return <button type="button" aria-pressed={isOn} onClick={() => onChange(!isOn)} {...button} />;
}

/** Browsers differ in which files they count as pictures, so the less common endings are listed. */
export const PICTURE_FILES = "image/*,.heic,.heif,.hif,.avif,.webp,.tif,.tiff,.tga,.exr,.dpx,.jxl";

type InputKeys = "accept" | "capture" | "multiple" | "disabled" | "title" | "className" | "children";

interface FileProps extends Pick<ComponentProps<"input">, InputKeys> {
  onChoose: (file: File, all: File[]) => void;
}

export function FileButton({ onChoose, children, title, className = "", ...input }: FileProps) {
  return (
    <label className={`button ${className}`} title={title}>
      {children}
      <input
        {...input}
        type="file"
        className="unseen"
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          if (files[0]) onChoose(files[0], files);
          target.value = "";
        }}
      />
    </label>
  );
}

interface ChoiceProps<T extends string> {
  label: string;
  options: Partial<Record<T, ReactNode>>;
  value: T | undefined;
  onChange: (value: T) => void;
  className?: string;
}

/** A row of buttons, of which at most one is on. */
export function Segments<T extends string>({
  label,
  options,
  value,
  onChange,
  className = "segments",
}: ChoiceProps<T>) {
  return (
    <div role="group" aria-label={label} className={className}>
      {(Object.keys(options) as T[]).map((option) => (
        <Toggle key={option} value={option} isOn={option === value} onChange={() => onChange(option)}>
          {options[option]}
        </Toggle>
      ))}
    </div>
  );
}

/**
 * For what cannot be undone: the first press asks, and a second one soon after removes. The button widens as it asks, so
 * it belongs at the end of a row that does not wrap, where it stays under the pointer.
 */
export function RemoveButton({ label, onRemove }: { label: string; onRemove: () => void }) {
  const [isAsking, setIsAsking] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsAsking(false), 4000);
    return () => clearTimeout(timer);
  }, [isAsking]);
  // Both are the same element, so that it keeps the keyboard's focus. An Enter that is held must not also confirm.
  return isAsking ? (
    <button
      type="button"
      className="danger"
      onClick={onRemove}
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
    >
      Remove?
    </button>
  ) : (
    <button type="button" className="icon quiet" aria-label={label} title={label} onClick={() => setIsAsking(true)}>
      <Trash2 />
    </button>
  );
}

export function UndoButtons({ history: { useSteps, undo, redo } }: { history: History }) {
  const { past, future } = useSteps();
  return (
    <>
      <IconButton icon={Undo2} label="Undo" data-repeats disabled={past.length === 0} onClick={undo} />
      <IconButton icon={Redo2} label="Redo" data-repeats disabled={future.length === 0} onClick={redo} />
    </>
  );
}
