import { Plus, X } from "lucide-react";
import { IconButton } from "../../controls/buttons";
import { ColorInput, NumberInput, Select } from "../../controls/fields";
import { colorAt, EASES, numberAt, sorted, type Ease, type Key } from "../../scene/keys";
import { useDesign } from "../../state/design";

interface Props {
  points: Key[];
  isColor?: boolean;
  onChange: (points: Key[]) => void;
}

/** The points of a driver's `curve`. With colours it is a gradient. */
export function CurveEditor({ points, isColor, onChange }: Props) {
  const rules = useDesign((design) => design.scene.colorRules);
  const change = (index: number, parts: Partial<Key>) =>
    onChange(sorted(points.with(index, { ...points[index]!, ...parts })));

  /** It goes on the curve, in the middle of the widest gap. */
  function addPoint() {
    const places = [0, ...points.map(({ at }) => at), 1];
    const gaps = places.slice(1).map((to, index) => ({ to, width: to - places[index]! }));
    const { to, width } = gaps.reduce((a, b) => (b.width > a.width ? b : a));
    const at = Number((to - width / 2).toFixed(3));
    const value = isColor ? colorAt(points, at, rules.version) : Number(numberAt(points, at).toPrecision(3));
    onChange(sorted([...points, { at, value }]));
  }

  return (
    <div className="stack curve" role="group" aria-label={isColor ? "Gradient" : "Curve"}>
      {points.map(({ at, value, ease = "linear" }, index) => (
        <div key={index} className="row">
          <NumberInput
            aria-label={`Place of point ${index + 1}`}
            value={at}
            min={0}
            max={1}
            onCommit={(at) => change(index, { at })}
          />
          <span className="hint">→</span>
          {isColor ? (
            <ColorInput
              label={`Colour of point ${index + 1}`}
              color={value}
              rules={rules}
              onChange={(value) => change(index, { value })}
            />
          ) : (
            <NumberInput
              aria-label={`Value of point ${index + 1}`}
              value={Number(value)}
              onCommit={(value) => change(index, { value })}
            />
          )}
          <Select
            className="grow"
            aria-label={`Ease of point ${index + 1}`}
            value={ease}
            options={Object.keys(EASES)}
            onChange={(ease) => change(index, { ease: ease as Ease })}
          />
          <IconButton
            icon={X}
            label={`Remove point ${index + 1}`}
            disabled={points.length <= 2}
            onClick={() => onChange(points.toSpliced(index, 1))}
          />
        </div>
      ))}
      <button className="quiet" onClick={addPoint}>
        <Plus /> Add a point
      </button>
    </div>
  );
}
