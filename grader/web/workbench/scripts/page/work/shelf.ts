// The browser's two stores. localStorage takes each keystroke at once and tells other tabs, but it is small, reaches
// the disk seconds later, and Moodle empties it. So IndexedDB has a copy of the work, and the earlier versions.

const PATIENCE_MS = 5000; // some Safaris never answer
export const VERSIONS = ":versions";

/** What IndexedDB held when the page was opened, without the versions. */
export const copies = new Map<string, unknown>();

export function recall<T>(key: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keys(): string[] {
  try {
    return [...new Set([...copies.keys(), ...Object.keys(localStorage)])];
  } catch {
    return [...copies.keys()];
  }
}

const database = new Promise<IDBDatabase>((resolve, reject) => {
  const request = indexedDB.open("workbench");
  request.onupgradeneeded = () => request.result.createObjectStore("work");
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
  setTimeout(reject, PATIENCE_MS);
});

/** Whether it went through. */
function transact(mode: IDBTransactionMode, use: (store: IDBObjectStore) => void): Promise<boolean> {
  const run = (open: IDBDatabase) =>
    new Promise<boolean>((resolve) => {
      const transaction = open.transaction("work", mode, { durability: "strict" });
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
      use(transaction.objectStore("work"));
    });
  return database.then(run).catch(() => false);
}

export function openShelf(): Promise<boolean> {
  return transact("readonly", (store) => {
    const names = store.getAllKeys();
    names.onsuccess = () => {
      for (const key of names.result.map(String).filter((key) => !key.endsWith(VERSIONS))) {
        const request = store.get(key);
        request.onsuccess = () => copies.set(key, request.result);
      }
    };
  });
}

export function copy(key: string, value: unknown): Promise<boolean> {
  return transact("readwrite", (store) => store.put(value, key));
}

/** In one step, since another tab may do the same. */
export function change(key: string, changed: (value: unknown) => unknown): Promise<boolean> {
  return transact("readwrite", (store) => {
    const request = store.get(key);
    request.onsuccess = () => store.put(changed(request.result), key);
  });
}
