// Runs the app. It answers one request at a time, and stores its changes before it shows them.

import { loadPython } from "./python.js";
import { SupersededError, claimFiles, keepFolder } from "./storage.js";

const FOLDER = "/data", RETRY = 2000, BRIEFLY = 2000, LONG = 180_000;
let host, save, timer, queue = Promise.resolve();

const enqueue = (task) => (queue = queue.then(task)).catch((error) => {
  if (error instanceof SupersededError) return postMessage({ state: "elsewhere" });
  console.error(error);
  postMessage({ state: "failed" });
});

async function start({ languages, reportsProgress }) {
  const plainFetch = fetch;
  globalThis.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => Response.error());
    if (!response.ok) postMessage({ state: "offline" });
    else if (reportsProgress) countBytes(response.clone().body.getReader());
    return response;
  };
  // If the store can't be read, the app must never write over it.
  const [pyodide, files] = await Promise.all([loadPython("host"), claimFiles().catch(() => null)]);
  save = files ? keepFolder(pyodide.FS, FOLDER, files) : () => Promise.reject();
  host = pyodide.pyimport("host").Host(FOLDER, languages);
}

async function countBytes(reader) {
  try {
    for (let part; !(part = await reader.read()).done; ) postMessage({ loaded: part.value.length });
  } catch {
    postMessage({ state: "offline" });
  }
}

async function answer({ id, kind = "advance", values = [] }) {
  let page = host[kind](...values);
  const isSaved = await save().then(() => true, (error) => (error instanceof SupersededError ? Promise.reject(error) : false));
  page = { ...page, ...host.note_saved(isSaved) };
  if (page.html) postMessage({ id, ...page });
  host.next_jobs().forEach(sendJob);
  clearTimeout(timer);
  const wait = Math.min(host.milliseconds_to_wait() ?? Infinity, isSaved ? Infinity : RETRY);
  if (wait < Infinity) timer = setTimeout(() => enqueue(() => answer({})), wait);
}

// Searches and reviews run in a second Python, and in a third while both are at work. Each ends when
// it is idle, to give its memory back. Once a person has waited for a job, one stays for longer.

const jobWorkers = new Set();
let patience = BRIEFLY;

function stopJobWorker(worker) {
  worker.terminate();
  jobWorkers.delete(worker);
  if (!jobWorkers.size) patience = BRIEFLY;
}

function sendJob({ pickled, low_priority: isLow }) {
  const worker = [...jobWorkers].find((each) => each.idleTimer) ?? new Worker(new URL("job-worker.js", import.meta.url), { type: "module" });
  jobWorkers.add(worker);
  worker.idleTimer = clearTimeout(worker.idleTimer);
  if (!isLow) patience = LONG;
  worker.onmessage = worker.onerror = ({ data }) => {
    if (data) worker.idleTimer = setTimeout(stopJobWorker, isLow && jobWorkers.size > 1 ? BRIEFLY : patience, worker);
    else stopJobWorker(worker);
    enqueue(() => answer({ kind: "finish_job", values: [isLow, data] }));
  };
  worker.postMessage(pickled);
}

onmessage = ({ data }) => enqueue(() => (data.languages ? start(data) : answer(data)));
