// Keeps a folder of Python's file system in IndexedDB. Each save is one transaction with the blocks
// that have been written since the last, so a killed tab or a full store leaves the files whole.
// Only the tab that has read the folder last may write it.

const BLOCK = 16_384;
const owner = Math.random();
let connection;

export class SupersededError extends Error {}

const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = request.oncomplete = () => resolve(request.result);
  request.onerror = request.onabort = () => reject(request.error);
});

async function transaction(work) {
  let open;
  try {
    // All sites of a host may share its storage, so the name has this one's path.
    connection ??= result(Object.assign(indexedDB.open(`cardtable ${new URL("..", import.meta.url).pathname}`), {
      onupgradeneeded: ({ target }) => target.result.createObjectStore("files"),
    }));
    open = (await connection).transaction("files", "readwrite");
    return (await Promise.all([work(open.objectStore("files")), result(open)]))[0];
  } catch (error) {
    connection?.then((database) => database.close(), () => {});
    connection = undefined; // Safari loses a connection while a tab sleeps.
    try { open?.abort(); } catch {} // It may have ended already.
    throw error;
  }
}

const blocksOf = (name, from = 0) => IDBKeyRange.bound([name, from], [name, Infinity]);

// Returns the stored files as [name, size, blocks], and takes them over from any other tab.
export const claimFiles = () => transaction(async (store) => {
  store.put(owner, "owner");
  const sizes = (await result(store.get("sizes"))) ?? {};
  return Promise.all(Object.entries(sizes).map(async ([name, size]) => [name, size, await result(store.getAll(blocksOf(name)))]));
});

// Writes the claimed files to the folder, and returns the function that saves its changes.
export function keepFolder(FS, folder, files) {
  FS.mkdirTree(folder);
  for (const [name, size, blocks] of files) {
    const bytes = new Uint8Array(BLOCK * blocks.length);
    blocks.forEach((block, index) => bytes.set(block, BLOCK * index));
    FS.writeFile(`${folder}/${name}`, bytes.subarray(0, size), { canOwn: true });
  }
  // SQLite makes the -shm file anew from its write-ahead log.
  const list = () => new Map(Object.entries(FS.lookupPath(folder).node.contents)
    .filter(([name]) => !name.endsWith("-shm")).map(([name, node]) => [name, { node, size: node.usedBytes }]));
  const written = new Map(), write = FS.write;
  let saved = list();

  FS.write = (stream, buffer, offset, length, position, ...rest) => {
    const { node } = stream, start = position ?? stream.position;
    if (saved.get(node.name)?.node === node) {
      if (!written.has(node)) written.set(node, new Set());
      for (let index = Math.floor(start / BLOCK); BLOCK * index < start + length; index++) written.get(node).add(index);
    }
    return write(stream, buffer, offset, length, position, ...rest);
  };

  // Python must not run until this has ended.
  return async () => {
    const now = list(), isSame = ([name, { node, size }]) => saved.get(name)?.node === node && saved.get(name).size === size;
    if (!written.size && now.size === saved.size && [...now].every(isSame)) return;
    await transaction(async (store) => {
      const holder = await result(store.get("owner"));
      if (holder === undefined) saved = new Map(); // The browser has cleared the store meanwhile.
      else if (holder !== owner) throw new SupersededError();
      for (const name of saved.keys()) store.delete(blocksOf(name, Math.ceil((now.get(name)?.size ?? 0) / BLOCK)));
      for (const [name, { node, size }] of now) {
        const before = saved.get(name)?.node === node ? saved.get(name).size : 0;
        for (let index = 0, end = 0; end < size; index++) {
          end = Math.min(BLOCK * (index + 1), size);
          if (end > before || written.get(node)?.has(index)) store.put(new Uint8Array(node.contents.subarray(BLOCK * index, end)), [name, index]);
        }
      }
      store.put(Object.fromEntries([...now].map(([name, { size }]) => [name, size])), "sizes");
      store.put(owner, "owner");
    });
    saved = now;
    written.clear();
  };
}
