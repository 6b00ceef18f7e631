// What a browser keeps between visits, in IndexedDB. A private window or a sandboxed frame may refuse, and then these reject.

const STORE = "kept";
const settled = (request, event) =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    for (const failure of ["error", "abort"]) request.addEventListener(failure, () => reject(request.error));
  });

export function storage(name) {
  let opened;
  async function store(mode) {
    if (!opened) {
      const request = indexedDB.open(name);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      opened = settled(request, "success");
    }
    return (await opened).transaction(STORE, mode).objectStore(STORE);
  }
  return {
    get: async (key) => settled((await store("readonly")).get(key), "success"),
    all: async () => settled((await store("readonly")).getAll(), "success"),
    async put(key, value) {
      const open = await store("readwrite");
      open.put(value, key);
      await settled(open.transaction, "complete");
    },
  };
}
