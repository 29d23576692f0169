import { useMemo, useRef, useState, type MouseEvent, type PointerEvent, type ComponentType } from "react";
import { useSize } from "../controls/useSize";
import { useTouchClaim } from "../controls/useTouchClaim";
import type { Alignment, Output, ScanField, Size, Uv, UvBox } from "../engine/protocol";
import { useHasSeveral } from "../state/outputs";
import { addHandle, beginDrag, SQUARE, useAlign, type Chosen } from "./alignment";
import { WarpLayers } from "./WarpLayers";
import { nearestOn, sharedLevels, traceGrid, type Levels } from "./grid";
import { HandleActions } from "./HandleActions";
import { chooseForKeys } from "./keys";
import { CORNER_NAMES } from "./parts";
import { pictureBox } from "./picture";
import { useScanField } from "./scanField";
import { useIsAsSent, viewOf, type View } from "./view";
import { fieldOf } from "./warp";

const EDGE_REACH_PX = { mouse: 10, finger: 22 };
const SLOP_PX = 3;
const MENU = { width: 250, height: 130 };

/** With Warp off, the engine leaves out the corners, the handles and a scan's field. */
const inForce = (alignment: Alignment, isOn: boolean): Alignment =>
  isOn ? alignment : { ...alignment, corners: SQUARE, points: [], weights: [], field: null };

/** What is needed to draw a place of the canvas where this output puts it. */
export interface OverlayProps {
  alignment: Alignment;
  scan?: ScanField;
  picture: UvBox;
  view: View;
}

interface Props {
  output: Output;
  /** The output's alignment, with this page's changes that the engine has yet to confirm. */
  alignment: Alignment;
  canvas: Size;
  /** It is drawn over the picture and under the handles. */
  Overlay?: ComponentType<OverlayProps>;
}

export function WarpCanvas({ output, alignment: stored, canvas, Overlay }: Props) {
  const isAsSent = useIsAsSent();
  const isOn = stored.enabled;
  const alignment = inForce(stored, isOn);
  const slot = useRef<HTMLDivElement>(null);
  const size = useSize(slot);
  const view = viewOf(size, alignment.output, [isAsSent && stored.flip_h ? -1 : 1, isAsSent && stored.flip_v ? -1 : 1]);
  const solved = inForce(output.alignment, isOn);
  const scan = useScanField(solved);
  const picture = pictureBox(output.view, stored, canvas);
  const levels = useHasSeveral() ? sharedLevels(picture, canvas) : undefined;
  // The alignment is compared by content, because each change arrives twice: as a reply and as an event.
  const content = JSON.stringify({ solved, levels });
  const grid = useMemo(() => {
    const { solved, levels } = JSON.parse(content) as { solved: Alignment; levels?: Levels };
    return traceGrid(solved, scan, levels);
  }, [content, scan]);
  const chosen = useAlign((align) => align.chosen);
  const isAdding = useAlign((align) => align.isAdding);
  const drag = useRef<{ pointer: number; from: Uv; isMoving: boolean; moveBy: (offset: Uv) => void }>(null);
  const [menuAt, setMenuAt] = useState<Uv | null>(null);
  const hasRoom = alignment.points.length < alignment.points_max;
  useTouchClaim(slot);

  function placeOf({ clientX, clientY }: MouseEvent): Uv {
    const { left, top } = slot.current!.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function startDrag(event: PointerEvent, target: Chosen, isNew = false) {
    event.stopPropagation();
    setMenuAt(null);
    if (event.button !== 0 || drag.current) return;
    slot.current?.setPointerCapture(event.pointerId);
    chooseForKeys(target);
    drag.current = {
      pointer: event.pointerId,
      from: placeOf(event),
      isMoving: false,
      moveBy: beginDrag(target, isNew),
    };
  }

  function pressField(event: PointerEvent) {
    if (menuAt) return setMenuAt(null);
    if (event.button !== 0 || drag.current) return;
    const at = view.toOutput(placeOf(event));
    const edge = nearestOn(grid.outline, at, [view.frame.width, view.frame.height]);
    const isOnEdge = edge.distance < EDGE_REACH_PX[event.pointerType === "mouse" ? "mouse" : "finger"];
    if (hasRoom && (isOnEdge || isAdding)) startDrag(event, addHandle(isOnEdge ? edge.at : at), true);
    else if (fieldOf(solved, scan)(...at).every((along) => along >= 0 && along <= 1)) startDrag(event, null);
    else useAlign.setState({ chosen: null });
  }

  function move(event: PointerEvent) {
    const current = drag.current;
    if (current?.pointer !== event.pointerId) return;
    const [x, y] = placeOf(event);
    const [dx, dy] = [x - current.from[0], y - current.from[1]];
    current.isMoving ||= Math.hypot(dx, dy) > SLOP_PX;
    if (current.isMoving) current.moveBy(view.toOffset([dx, dy]));
  }

  function openMenu(event: MouseEvent, target: Chosen) {
    event.preventDefault();
    event.stopPropagation();
    // A finger that rests on a handle is about to drag it.
    if (drag.current || !isOn) return;
    useAlign.setState({ chosen: target });
    setMenuAt(placeOf(event));
  }

  const handles = [
    ...alignment.corners.map((dest, index) => ({ key: index, dest, name: CORNER_NAMES[index] })),
    ...alignment.points.map(({ id, dest }) => ({ key: id, dest, name: `Handle ${id}` })),
  ];
  return (
    <div
      ref={slot}
      className="warp-canvas"
      role="application"
      aria-label="Output"
      data-adding={isAdding || undefined}
      data-off={!isOn || undefined}
      onPointerDown={isOn ? pressField : undefined}
      onPointerMove={isOn ? move : undefined}
      onLostPointerCapture={(event) => event.target === slot.current && (drag.current = null)}
      onContextMenu={(event) => openMenu(event, null)}
    >
      {size.width > 0 && (
        <WarpLayers
          alignment={alignment}
          view={view}
          crop={{ view: output.view, picture }}
          grid={grid}
          handle={alignment.points.find(({ id }) => id === chosen)}
        />
      )}
      {size.width > 0 && Overlay && <Overlay alignment={solved} scan={scan} picture={picture} view={view} />}
      {(isOn ? handles : []).map(({ key, dest, name }) => {
        const { at, isBeyond } = view.reachable(dest);
        return (
          <button
            key={name}
            className={typeof key === "number" ? "handle corner" : "handle"}
            style={at}
            aria-label={name}
            aria-pressed={key === chosen}
            data-beyond={isBeyond || undefined}
            data-repeats
            onFocus={() => chooseForKeys(key)}
            onPointerDown={(event) => startDrag(event, key)}
            onContextMenu={(event) => openMenu(event, key)}
          />
        );
      })}
      {isOn && menuAt && (
        <div
          role="menu"
          className="menu panel stack"
          style={{
            left: Math.min(menuAt[0], size.width - MENU.width),
            top: Math.min(menuAt[1], size.height - MENU.height),
            width: MENU.width,
          }}
          onPointerDown={(event) => event.stopPropagation()}
          onClick={(event) => (event.target as Element).closest("button") && setMenuAt(null)}
        >
          {chosen === null ? (
            <button disabled={!hasRoom} onClick={() => addHandle(view.toOutput(menuAt))}>
              Add a handle here
            </button>
          ) : (
            <HandleActions alignment={alignment} chosen={chosen} />
          )}
        </div>
      )}
    </div>
  );
}
