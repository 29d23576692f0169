import { bulkSocket } from "../engine/connection";
import { useQuery } from "../engine/useQuery";
import { usePack } from "../state/pack";

/** The pack's bright photo at its full size, as a JPEG in base64, for marking areas on. */
export function useBrightPhoto() {
  const { hash, width } = usePack();
  return useQuery(() => bulkSocket.call("pack.surface", { width, bright: true }), hash)?.data_b64;
}
