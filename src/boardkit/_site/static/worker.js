// Runs the game's rules and bots under Pyodide, apart from the page, which so never freezes.

let site;

/** Counts the bytes of each download, Pyodide's own too. */
function reportProgress(total) {
  const { fetch } = self;
  let loaded = 0;
  self.fetch = async (address, options) => {
    const response = await fetch(address, options).catch((error) => ({ status: error.message }));
    if (!response.ok) {
      // Pyodide would only log this, and wait for ever.
      postMessage({ error: `${address}: ${response.status}` });
      return new Promise(() => {});
    }
    const count = new TransformStream({
      transform(chunk, next) {
        postMessage({ progress: (loaded += chunk.length) / total });
        next.enqueue(chunk);
      },
    });
    // Some hosts give WebAssembly another type, and then the browser refuses it.
    return new Response(response.body.pipeThrough(count), { headers: { "Content-Type": String(address).endsWith(".wasm") ? "application/wasm" : "" } });
  };
}

async function start({ runtime, archive, bytes, recipe }) {
  reportProgress(bytes);
  const indexURL = new URL(runtime.folder, location).href;
  const [{ loadPyodide }, module] = await Promise.all([import(indexURL + runtime.loader), import(indexURL + runtime.module)]);
  const [python, code] = await Promise.all([
    loadPyodide({ indexURL, createPyodideModule: module.default }),
    fetch(archive).then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(code, "zip");
  python.pyimport("sys").path.insert(0, `${python.FS.cwd()}/lib`);
  const pictures = python.FS.readFile("pictures.json", { encoding: "utf8" });
  python.FS.mkdirTree(recipe.folder);
  python.FS.chdir(recipe.folder);
  site = python.pyimport("boardkit._site.worker").Site(JSON.stringify(recipe), pictures);
}

// The page sends one call at a time.
onmessage = async ({ data: [name, ...values] }) => {
  try {
    postMessage({ result: await (name === "start" ? start(...values) : site[name](...values)) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
