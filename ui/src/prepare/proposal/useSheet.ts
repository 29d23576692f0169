import { useEffect, useEffectEvent, useRef, useState } from "react";
import { bulkSocket, useIsOnline } from "../../engine/connection";
import { latestOnly } from "../../engine/latestOnly";
import type { Params } from "../../engine/protocol";
import { useDesign } from "../../state/design";
import { useKeepOut } from "../../state/keepOut";
import { usePack } from "../../state/pack";
import { messageOf } from "../../state/refusals";

/** A sheet is costly to draw, so it waits for a pause in typing or dragging. */
const PAUSE_MS = 300;

type Request = Params<"scene.contactSheet">;

async function drawSheet(request: Request): Promise<{ jpeg?: Blob; error?: string }> {
  try {
    const { data_b64 } = await bulkSocket.call("scene.contactSheet", request);
    return { jpeg: await (await fetch(`data:image/jpeg;base64,${data_b64}`)).blob() };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

/** Keeps a sheet drawn for this request and for design as it is now. The last one stays until the next has come. */
export function useSheet(request: Request) {
  const rev = useDesign((design) => design.accepted?.rev);
  const packHash = usePack((pack) => pack.hash);
  const keepOutHash = useKeepOut((keepOut) => keepOut.hash);
  const key = JSON.stringify([request, rev, packHash, keepOutHash, useIsOnline()]);
  const [sheet, setSheet] = useState<{ key?: string; url?: string; error?: string }>({});
  const waiting = useRef<(url: string) => void>(undefined);
  const draw = useEffectEvent(() => drawSheet(request));

  useEffect(() => {
    let isWanted = true;
    async function update() {
      if (!isWanted) return;
      const { jpeg, error } = await draw();
      if (!isWanted) return;
      const url = jpeg && URL.createObjectURL(jpeg);
      setSheet({ key, url, error });
      if (url) waiting.current?.(url);
      waiting.current = undefined;
    }
    const timer = setTimeout(() => void latestOnly("scene.contactSheet", update), PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key]);

  const { url, error } = sheet;
  useEffect(() => (url ? () => URL.revokeObjectURL(url) : undefined), [url]);

  const isCurrent = sheet.key === key;
  /** Hands over the sheet of the present settings, and never the one before. */
  function whenCurrent(take: (url: string) => void) {
    if (!isCurrent) waiting.current = take;
    else if (url) take(url);
  }
  return { url, error, isCurrent, whenCurrent };
}
