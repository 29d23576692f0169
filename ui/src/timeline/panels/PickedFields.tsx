// The exact values of the selected keys or spans.

import { Segments, Toggle } from "../../controls/buttons";
import { ColorInput, Field, NumberInput } from "../../controls/fields";
import { intensityOf, withIntensity } from "../../scene/color";
import type { Ease, Key } from "../../scene/keys";
import { setEase } from "../commands";
import { commit } from "../commit";
import { moved, withKeysChanged, withSpansChanged } from "../model/edits";
import type { Piece } from "../model/lanes";
import { rangeOf, spanSelection, union, type Picked } from "../model/selection";
import { levelOf, reshaped, shapeOf, withLevel, type Span, type SpanShape } from "../model/spans";
import { beatsAt, secondsAt, toThousandths } from "../model/time";
import { useOptions, useTimeline } from "../store";
import { TimeInput } from "./TimeInput";

interface Props {
  piece: Piece;
  picked: Picked;
}

const FADE_EASES = { linear: "Linear", smooth: "Smooth", in: "Ease in", out: "Ease out" };
const KEY_EASES = { ...FADE_EASES, hold: "Hold" };

/** The value that all have, if they have the same. */
const shared = <T,>(values: T[]) => (values.every((value) => value === values[0]) ? values[0] : undefined);
const easeOf = (keys: Key[]) => shared(keys.map(({ ease }): Ease => ease ?? "linear"));

/** The time is that of the first key, and the others keep their distances. */
export function KeyFields({ piece, picked }: Props) {
  const keys = picked.keys.flatMap((each) => each.keys);
  const [start] = rangeOf(picked)!;
  const moveTo = (time: number) => commit(moved(piece, picked, time - start));
  const setValue = (value: Key["value"], gesture?: string) =>
    commit(
      withKeysChanged(picked, (key) => ({ ...key, value })),
      gesture,
    );
  const { version } = piece.colorRules;
  const isColor = shared(picked.keys.map(({ row }) => row.isColor));
  return (
    <>
      <div className="fields">
        <Field label="Time">
          <TimeInput value={start} onCommit={moveTo} />
        </Field>
        {picked.keys.every(({ row }) => row.isInBeats) && (
          <Field label="Beat">
            <NumberInput
              value={toThousandths(beatsAt(start, piece.tempo))}
              onCommit={(beat) => moveTo(secondsAt(beat, piece.tempo))}
            />
          </Field>
        )}
        {isColor === false && (
          <Field label="Value">
            <NumberInput
              value={shared(keys.map(({ value }) => Number(value)))}
              placeholder="mixed"
              onCommit={setValue}
            />
          </Field>
        )}
        {isColor && (
          <Field label="Colour">
            <ColorInput
              label="Colour"
              color={keys[0]!.value}
              rules={piece.colorRules}
              onChange={(color) => setValue(color, "colour")}
            />
          </Field>
        )}
        {isColor && (
          <Field label="Intensity">
            <NumberInput
              value={shared(keys.map(({ value }) => Number(intensityOf(value, version).toFixed(3))))}
              placeholder="mixed"
              min={1}
              onCommit={(to) =>
                commit(withKeysChanged(picked, (key) => ({ ...key, value: withIntensity(key.value, to, version) })))
              }
            />
          </Field>
        )}
      </div>
      <Segments label="Ease to the next key" options={KEY_EASES} value={easeOf(keys)} onChange={setEase} />
    </>
  );
}

export function SpanFields({ piece, picked }: Props) {
  const carriesKeys = useOptions((options) => options.carriesKeys);
  const spans = picked.spans.flatMap((each) => each.spans);
  const change = (map: (span: Span) => Span) => commit(withSpansChanged(piece, picked, map));
  const part = (name: keyof SpanShape) => ({
    value: shared(spans.map((span) => toThousandths(shapeOf(span)[name]))),
    placeholder: "mixed",
    onCommit: (value: number) => change((span) => reshaped(span, { [name]: value })),
  });
  function setCarriesKeys(carriesKeys: boolean) {
    useOptions.setState({ carriesKeys });
    const parts = picked.spans.flatMap(({ lane, spans }) =>
      spans.map((span) => spanSelection(lane, span, carriesKeys)),
    );
    useTimeline.setState({ selection: union(...parts) });
  }
  return (
    <>
      <div className="fields">
        <Field label="In">
          <TimeInput {...part("start")} />
        </Field>
        <Field label="Out">
          <TimeInput {...part("end")} />
        </Field>
        <Field label="Fade in, s">
          <NumberInput min={0} {...part("fadeIn")} />
        </Field>
        <Field label="Fade out, s">
          <NumberInput min={0} {...part("fadeOut")} />
        </Field>
        <Field label="Level">
          <NumberInput
            value={shared(spans.map(levelOf))}
            placeholder="mixed"
            min={0.001}
            max={1}
            onCommit={(level) => change((span) => withLevel(span, level))}
          />
        </Field>
      </div>
      <div className="row wrap">
        <Segments
          className="segments grow"
          label="Ease of the fades"
          options={FADE_EASES}
          value={easeOf(spans.flatMap((span) => [span[0]!, span.at(-2)!]))}
          onChange={setEase}
        />
        <div className="segments">
          <Toggle
            title="The lane's keys within a span are moved, copied and deleted with it"
            isOn={carriesKeys}
            onChange={setCarriesKeys}
          >
            With its keys
          </Toggle>
        </div>
      </div>
    </>
  );
}
