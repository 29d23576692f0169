import { useRef, useState, type KeyboardEvent, type PointerEvent } from "react";
import { clamp, shortNumber, type Scale } from "./scale";
import { useTouchClaim } from "./useTouchClaim";

/** How long the fader shows its own value after the last write, because older reports may still arrive. */
const LINGER_MS = 600;
/** How far a press must move to be a drag. A thumb that scrolls often starts with a slip to the side. */
const SLOP_PX = { mouse: 4, finger: 16 };
const KEY_NOTCHES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
};

export interface FaderProps {
  label: string;
  value: number;
  scale: Scale;
  onChange: (value: number) => void | Promise<void>;
  onReset?: () => void;
  format?: (value: number) => string;
  /** Says what drives the value. */
  note?: string;
  tone?: "override" | "meter";
  inert?: boolean;
  /** For a costly change: `onChange` is called once, when the finger or the key is lifted. */
  writesOnRelease?: boolean;
}

/** A relative fader: it moves as far as the finger does, and ignores the engine's reports while it is held. */
export function Fader(props: FaderProps) {
  const { label, value, scale, onChange, onReset, format = shortNumber, note, tone, inert, writesOnRelease } = props;
  const [held, setHeld] = useState<{ value: number; scale: Scale } | null>(null);
  // The scale and the target stay as they were at the touch, even if another page flips the leg meanwhile.
  const dragState = useRef<{
    pointer: number;
    x: number;
    y: number;
    travel: number;
    isMoving: boolean;
    scale: Scale;
    onChange: typeof onChange;
  }>(null);
  // `send` is a write that waits for the release, and `done` the answer to one that has been sent.
  const lastWrite = useRef<{ count: number; done?: void | Promise<void>; send?: () => void | Promise<void> }>({
    count: 0,
  });
  const shown = held ?? { value, scale };
  const travel = shown.scale.travelOf(shown.value);
  const fill = shown.scale.isCentred
    ? { translate: "50%", scale: `${travel - 0.5} 1`, transformOrigin: "left" }
    : { translate: `${(travel - 1) * 100}%` };
  const fader = useRef<HTMLDivElement>(null);
  useTouchClaim(fader, () => dragState.current?.isMoving ?? false);

  function write(to: number, via = { scale: shown.scale, onChange }) {
    const next = via.scale.valueAt(clamp(to));
    setHeld({ value: next, scale: via.scale });
    const send = () => via.onChange(next);
    lastWrite.current = { count: lastWrite.current.count + 1, ...(writesOnRelease ? { send } : { done: send() }) };
  }

  async function release() {
    dragState.current = null;
    const { count, send } = lastWrite.current;
    const done = send ? send() : lastWrite.current.done;
    lastWrite.current = { count, done };
    await done;
    setTimeout(() => !dragState.current && lastWrite.current.count === count && setHeld(null), LINGER_MS);
  }

  function startDrag(event: PointerEvent) {
    if (event.button !== 0 || dragState.current) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    dragState.current = {
      pointer: event.pointerId,
      x: event.clientX,
      y: event.clientY,
      travel,
      isMoving: false,
      scale: shown.scale,
      onChange,
    };
    setHeld(shown);
  }

  function move(event: PointerEvent) {
    const current = dragState.current;
    if (current?.pointer !== event.pointerId) return;
    const distance = event.clientX - current.x;
    if (!current.isMoving) {
      const isFinger = event.pointerType !== "mouse";
      const slop = SLOP_PX[isFinger ? "finger" : "mouse"];
      const across = isFinger ? Math.abs(event.clientY - current.y) : 0;
      // A finger that has gone up or down is scrolling, wherever it goes next.
      if (across > Math.max(slop, Math.abs(distance)) / 2) return void release();
      if (Math.abs(distance) < slop) return;
    }
    const gain = (event.shiftKey ? 0.1 : 1) / event.currentTarget.clientWidth;
    Object.assign(current, { isMoving: true, x: event.clientX, travel: clamp(current.travel + distance * gain) });
    write(current.travel, current);
  }

  function press(event: KeyboardEvent) {
    const notches = KEY_NOTCHES[event.key];
    if (!notches) return;
    event.preventDefault();
    write(travel + notches * shown.scale.notch);
    if (!writesOnRelease) void release();
  }

  const releaseKey = () => lastWrite.current.send && !dragState.current && void release();

  return (
    <div
      ref={fader}
      className="fader"
      role="slider"
      tabIndex={0}
      aria-label={label}
      aria-valuemin={shown.scale.min}
      aria-valuemax={shown.scale.max}
      aria-valuenow={shown.value}
      aria-valuetext={format(shown.value)}
      data-tone={tone}
      inert={inert}
      onPointerDown={startDrag}
      onPointerMove={move}
      onLostPointerCapture={(event) => event.pointerId === dragState.current?.pointer && void release()}
      onKeyDown={press}
      onKeyUp={releaseKey}
      onBlur={releaseKey}
      onDoubleClick={() => {
        setHeld(null);
        onReset?.();
      }}
    >
      <div className="fader-fill" style={fill} />
      <span className="fader-label">
        {label} <small>{note}</small>
      </span>
      <span className="fader-value">{format(shown.value)}</span>
    </div>
  );
}
