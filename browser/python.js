// Starts Python with cardtable, its libraries and onnxruntime.

import { loadOnnx } from "./onnx.js";
import { loadPyodide } from "./vendor/pyodide.mjs";

const address = (name) => new URL(name, import.meta.url).href;

// The archive is gzipped, and has a line of JSON with each file's size, followed by the files.
async function readArchive(response) {
  const bytes = new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let at = bytes.indexOf("\n".charCodeAt()) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

// Not every host knows WebAssembly's type, without which a browser refuses it. And Pyodide only logs
// that a browser can't compile it, so the promise that this returns is rejected then.
const watchCompiling = () => new Promise((_resolve, reject) => {
  const instantiate = WebAssembly.instantiateStreaming, headers = { "content-type": "application/wasm" };
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const response = await source, isTyped = response.headers.get("content-type") === headers["content-type"];
    const instance = instantiate(isTyped ? response : new Response(response.body, { headers }), imports);
    instance.catch(reject);
    return instance;
  };
});

// Returns Pyodide, with the modules of these names imported.
export async function loadPython(...modules) {
  const [pyodide, onnx, files] = await Promise.race([watchCompiling(), Promise.all([
    loadPyodide({
      packageBaseUrl: address("vendor/"), // It would otherwise be Pyodide's own server.
      env: { PYTHONOPTIMIZE: "2" },
    }),
    loadOnnx(),
    fetch(address("python.data")).then(readArchive),
  ])]);
  for (const [path, bytes] of files) {
    pyodide.FS.mkdirTree(`/app/${path}`.replace(/\/[^/]*$/, ""));
    pyodide.FS.writeFile(`/app/${path}`, bytes, { canOwn: true });
  }
  pyodide.registerJsModule("onnx_web", onnx);
  // Imports make little garbage, and looking for it would slow them and every tap after them.
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.append('/app')");
  for (const name of modules) pyodide.pyimport(name);
  const later = files.filter(([, bytes]) => !bytes.length).map(([path]) => `/app/${path}`);
  pyodide.pyimport("later_files").fetch_on_opening(later, address("."));
  pyodide.runPython("gc.freeze(); gc.enable()");
  return pyodide;
}
