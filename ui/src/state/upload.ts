import { create } from "zustand";
import { bulkSocket } from "../engine/connection";
import { freeName } from "../scene/document";

const PIECE_BYTES = 1 << 20;

export const useUpload = create<{ name: string | null; progress: number }>(() => ({ name: null, progress: 0 }));

export function base64Of(piece: Blob) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Error("The file could not be read."));
    reader.readAsDataURL(piece);
  });
}

type Place = { folder?: "photos"; sequence?: string };

/** Sends the files one after another, and gives the last one's path. */
async function send(files: File[], place: Place) {
  const total = files.reduce((sum, { size }) => sum + size, 0) || 1;
  let sent = 0;
  let path = "";
  try {
    for (const file of files) {
      const { name, size } = file;
      for (let offset = 0, last = false; !last; offset += PIECE_BYTES) {
        useUpload.setState({ name: place.sequence ?? name, progress: (sent + offset) / total });
        last = offset + PIECE_BYTES >= size;
        const data_b64 = await base64Of(file.slice(offset, offset + PIECE_BYTES));
        path = (await bulkSocket.call("media.upload", { name, offset, data_b64, last, ...place })).path ?? "";
      }
      sent += size;
    }
    return path;
  } finally {
    useUpload.setState({ name: null });
  }
}

/** Copies a file into the show, to `media/` unless a folder is named, and gives its path there. */
export const upload = (file: File, folder?: "photos") => send([file], { folder });

/** Copies numbered pictures to a new folder in `media/`, and gives its path. */
export async function uploadSequence(files: File[], name: string) {
  const isNumberedPicture = /\d.*\.(png|jpe?g|hei[cf]|avif|webp|tiff?|bmp|gif|tga|exr|dpx|jxl)$/i;
  if (!files.every((file) => isNumberedPicture.test(file.name)))
    throw new Error("Several files make one clip only if they are numbered pictures. Add others one at a time.");
  const { clips } = await bulkSocket.call("media.list");
  const taken = clips.map(({ path }) => ({ id: path.split("/")[1] ?? "" }));
  const sequence = freeName(name, taken);
  await send(files, { sequence });
  return `media/${sequence}`;
}
