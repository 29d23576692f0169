import { useState } from "react";
import { Dialog } from "../../controls/Dialog";
import { Field, NameForm, TextInput } from "../../controls/fields";
import type { Place } from "../../engine/showFiles";
import { notify } from "../../state/notices";
import { NOT_A_PLACE, setPlace, usePlaceQuestion } from "./scheduleEdits";

const LABEL = "Latitude, longitude";

export function PlaceField({ place }: { place: Place }) {
  return (
    <div className="fields">
      <Field label={`Place, for the sun: ${LABEL.toLowerCase()}`}>
        <TextInput value={`${place.lat}, ${place.lon}`} onCommit={(text) => setPlace(text) || notify(NOT_A_PLACE)} />
      </Field>
    </div>
  );
}

/** It opens when a time first goes by the sun. */
export function PlaceQuestion() {
  const waiting = usePlaceQuestion((question) => question.waiting);
  const [isWrong, setIsWrong] = useState(false);
  if (!waiting) return null;
  function close() {
    usePlaceQuestion.setState({ waiting: undefined });
    setIsWrong(false);
  }
  function submit(text: string) {
    const isPlace = setPlace(text);
    setIsWrong(!isPlace);
    if (isPlace) {
      waiting?.();
      close();
    }
    return Promise.resolve(isPlace);
  }
  return (
    <Dialog title="Where is the show?" onClose={close}>
      <p className="question">
        limn works out sunset and sunrise from the place. Copy its two numbers from a map, such as 51.51, -0.13.
      </p>
      <NameForm label={LABEL} action="Use this place" onSubmit={submit} />
      {isWrong && <p className="caution">{NOT_A_PLACE}</p>}
    </Dialog>
  );
}
