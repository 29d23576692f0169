import { create } from "zustand";
import { bulkSocket } from "../engine/connection";

const PIECE_BYTES = 1 << 20;

export const useUpload = create<{ name: string | null; progress: number }>(() => ({ name: null, progress: 0 }));

function base64Of(piece: Blob) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Error("The file could not be read."));
    reader.readAsDataURL(piece);
  });
}

/** Copies a file into the show, to `media/` unless a folder is named, and gives its path there. */
export async function upload(file: File, folder?: "photos") {
  const { name, size } = file;
  try {
    for (let offset = 0; ; offset += PIECE_BYTES) {
      useUpload.setState({ name, progress: offset / (size || 1) });
      const last = offset + PIECE_BYTES >= size;
      const data_b64 = await base64Of(file.slice(offset, offset + PIECE_BYTES));
      const { path } = await bulkSocket.call("media.upload", { name, offset, data_b64, last, folder });
      if (last) return path!;
    }
  } finally {
    useUpload.setState({ name: null });
  }
}
