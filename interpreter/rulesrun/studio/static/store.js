// The static studio's files, in IndexedDB. Each has a stamp that changes whenever it is written, by any tab.

const STORES = ["stamps", "contents"];
let opened;

const settled = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error ?? new Error("It was cut short.")));
  });

async function begin(mode) {
  if (!opened) {
    // Two studios on one host keep their games apart.
    const request = indexedDB.open(`rulesrun-studio ${new URL(".", location).pathname}`);
    request.onupgradeneeded = () => STORES.forEach((name) => request.result.createObjectStore(name));
    opened = settled(request);
  }
  const transaction = (await opened).transaction(STORES, mode, { durability: "strict" });
  return [transaction, ...STORES.map((name) => transaction.objectStore(name))];
}

async function allOf(store) {
  const [names, values] = await Promise.all([settled(store.getAllKeys()), settled(store.getAll())]);
  return new Map(names.map((name, at) => [name, values[at]]));
}

// What a copy with the stamps `known` lacks, and the stamps that it will have once it has caught up.
export async function changesSince(known) {
  const [, stampStore, contents] = await begin("readonly");
  const stamps = await allOf(stampStore);
  const names = [...stamps.keys()].filter((name) => stamps.get(name) !== known.get(name));
  const changed = Object.fromEntries(await Promise.all(names.map(async (name) => [name, await settled(contents.get(name))])));
  return { stamps, changed, removed: [...known.keys()].filter((name) => !stamps.has(name)) };
}

// Keeps all of `written` and gives their new stamps; or null, and keeps none, if one has changed since `known`.
export async function keep(written, known) {
  const [transaction, stampStore, contents] = await begin("readwrite");
  const stamps = await allOf(stampStore);
  if (Object.keys(written).some((name) => stamps.get(name) !== known.get(name))) return null;
  const stamp = crypto.getRandomValues(new Uint32Array(4)).join();
  for (const [name, data] of Object.entries(written)) {
    stampStore.put(stamp, name);
    contents.put(data, name);
  }
  await settled(transaction, "complete");
  return new Map(Object.keys(written).map((name) => [name, stamp]));
}

export async function removeFolder(folder) {
  const [transaction, ...stores] = await begin("readwrite");
  for (const store of stores) store.delete(IDBKeyRange.bound(`${folder}/`, `${folder}0`, false, true)); // "0" follows "/"
  await settled(transaction, "complete");
}
