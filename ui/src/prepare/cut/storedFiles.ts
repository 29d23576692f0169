// Chosen files are too large for sessionStorage, so they wait for a reload in the browser's database.

const STORE = "files";
/** A tab that is closed cannot remove its files, so a later one does. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

const resultOf = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Error("The browser's database failed.", { cause: request.error }));
  });

let database: Promise<IDBDatabase> | undefined;

function openDatabase() {
  const request = indexedDB.open("limn", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return resultOf(request);
}

const store = async () => (await (database ??= openDatabase())).transaction(STORE, "readwrite").objectStore(STORE);

/** A key is a time, with a random fraction that tells two tabs apart. */
export const newFilesKey = () => Date.now() + Math.random();

export async function storeFiles(key: number, files: (File | null)[]) {
  const opened = await store();
  opened.delete(IDBKeyRange.upperBound(Date.now() - KEPT_MS));
  await resultOf(opened.put(files, key));
}

export const readFiles = async (key: number) =>
  (await resultOf((await store()).get(key))) as (File | null)[] | undefined;
export const dropFiles = async (key: number) => resultOf((await store()).delete(key));
