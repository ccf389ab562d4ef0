// Runs the engine, and Python once it is given. They share this thread, so a check in Rust can call
// a student's function and wait for it. assets/engine.rs is the other side of the imports here.

/**
 * @typedef {object} EngineExports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} inbox
 * @property {(hasPython: boolean) => void} respond
 * @property {() => number} feed
 */

/** @type {EngineExports} */
let engine;
/** @type {((job: string, write: (bytes: {toJs(): Uint8Array}) => boolean) => string)?} */
let runPython = null;
let panic = "";

/** @param {number} start @param {number} length */
function textAt(start, length) {
  return new TextDecoder().decode(new Uint8Array(engine.memory.buffer, start >>> 0, length));
}

/** @param {Uint8Array} bytes */
function deliver(bytes) {
  const start = engine.inbox(bytes.length) >>> 0;
  new Uint8Array(engine.memory.buffer, start, bytes.length).set(bytes);
}

/** @param {{toJs(): Uint8Array}} bytes @returns {boolean} whether Python is to go on */
function feed(bytes) {
  deliver(bytes.toJs());
  return engine.feed() !== 0;
}

/** @type {Record<string, (start: number, length: number) => void>} */
const IMPORTS = {
  reply: (start, length) => postMessage({ reply: JSON.parse(textAt(start, length)) }),
  panicked: (start, length) => (panic = textAt(start, length)),
  run_python: (start, length) => deliver(new TextEncoder().encode(runPython?.(textAt(start, length), feed))),
};

/** @param {PythonFiles} files */
async function startPython(files) {
  /** @param {Blob} blob @param {string} type */
  const address = (blob, type) => URL.createObjectURL(new Blob([blob], { type }));
  const { loadPyodide } = await import(address(files.loader, "text/javascript"));
  const glue = await import(address(files.glue, "text/javascript"));
  // Pyodide has no option for its module, and fetches it by name. Nothing else here may fetch.
  self.fetch = async (url) => {
    const file = { "pyodide.asm.wasm": files.module, library: files.library }[String(url).split("/").pop() ?? ""];
    if (!file) throw new TypeError("there is no network here");
    return new Response(file, { headers: { "Content-Type": "application/wasm" } });
  };
  const pyodide = await loadPyodide({
    indexURL: `${location.origin}/`,
    stdLibURL: `${location.origin}/library`,
    lockFileContents: await files.lock.text(),
    createPyodideModule: glue.default,
    jsglobals: {},
  });
  pyodide.FS.writeFile("tracer.py", await files.tracer.text());
  pyodide.FS.writeFile("runner.py", await files.runner.text());
  runPython = pyodide.pyimport("runner").run;
}

/** @param {ToWorker} message */
async function handle(message) {
  if ("request" in message) {
    deliver(new TextEncoder().encode(JSON.stringify(message.request)));
    return engine.respond(runPython !== null);
  }
  if ("python" in message) {
    await startPython(message.python);
  } else {
    const { exports } = await WebAssembly.instantiate(message.engine, { page: IMPORTS });
    engine = /** @type {EngineExports} */ (/** @type {unknown} */ (exports));
  }
  postMessage({ ready: true });
}

addEventListener("message", ({ data }) => {
  handle(data).catch((error) => {
    const cause = panic || String(error.message).trim().split("\n").pop();
    postMessage({ failure: `This stopped before it finished: ${cause}` });
  });
});

export {};
