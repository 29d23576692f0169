// The piece's sound: choosing it, and what the engine has found in it.

import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import type { Result } from "../engine/protocol";
import { useQuery } from "../engine/useQuery";
import type { Scene } from "../scene/document";
import { useDesign } from "../state/design";
import { applyEdits } from "../state/sceneEdits";
import { upload } from "../state/upload";

export const PEAKS_PER_S = 200;
export const SOUND_FILES = "audio/*,.flac,.ogg,.opus,.m4a,.aif,.aiff";

type Sound = Pick<Result<"scene.sound">, "id" | "problem" | "onsets" | "sound_length"> & {
  peaks: Uint8Array;
  loudest: number;
};

export const useSound = create<Sound>(() => ({
  id: null,
  problem: null,
  sound_length: null,
  onsets: { low: [], mid: [], high: [] },
  peaks: new Uint8Array(),
  loudest: 1,
}));

export function bytesOf(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

async function readSound() {
  const ask = (waveform: boolean) => bulkSocket.call("scene.sound", { waveform, step: 60 });
  const [current, known] = [await ask(false), useSound.getState()];
  if (current.id === known.id && current.problem === known.problem) return;
  const { id, problem, onsets, sound_length, peaks_b64 = "" } = await ask(true);
  const peaks = bytesOf(peaks_b64);
  useSound.setState({ id, problem, onsets, sound_length, peaks, loudest: peaks.reduce((a, b) => Math.max(a, b), 1) });
}

/** Any edit may have changed the sound, and so may a new file under the old name. */
export function useSoundOfDesign() {
  useQuery(
    readSound,
    useDesign(({ accepted }) => `${accepted?.epoch} ${accepted?.rev}`),
  );
}

export const soundOf = ({ sound }: Scene) => (typeof sound === "string" ? { file: sound } : (sound ?? undefined));

export const setSoundFile = (file: string) =>
  applyEdits([[["sound"], { ...soundOf(useDesign.getState().scene), file }]]);

export const addSound = async (file: File) => setSoundFile(await upload(file));
