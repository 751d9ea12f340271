// Carries a question to the engine that the page holds, in a worker.

/** @import {Transport} from "../assets/transport.js" */
import { element } from "../assets/dom.js";

// A page that is opened from disk can start a worker only from a blob.
const script = URL.createObjectURL(new Blob([element("worker", HTMLScriptElement).text], { type: "text/javascript" }));
const compiled = compile(element("engine", HTMLScriptElement).text);

/** @type {Worker | null} The last worker to have answered. It is kept, because it remembers what it has solved. */
let idle = null;

/** @param {string} base64 WebAssembly, compressed with gzip. */
async function compile(base64) {
  const compressed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const bytes = await new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  return WebAssembly.compile(bytes);
}

/** @type {Transport} */
export async function send(route, query, signal) {
  const module = await compiled;
  signal.throwIfAborted();
  const worker = idle ?? new Worker(script);
  idle = null;

  return new Promise((resolve, reject) => {
    // A worker hears no message while it searches, so the only way to cancel is to end it.
    const stop = () => {
      worker.terminate();
      reject(new Error("the engine has stopped"));
    };
    signal.addEventListener("abort", stop);
    worker.onerror = stop;
    worker.onmessage = ({ data }) => {
      signal.removeEventListener("abort", stop);
      idle?.terminate();
      idle = worker;
      resolve(data);
    };
    worker.postMessage({ module, route, query });
  });
}
