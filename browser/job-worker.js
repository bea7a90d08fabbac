// Runs the app's slow jobs, one at a time. An empty answer says that this worker has broken.

import { loadPython } from "./python.js";

const workers = loadPython("cardtable.coach.review").then((pyodide) => pyodide.pyimport("workers"));

onmessage = ({ data }) => workers.then((module) => module.run_job(data)).catch(console.error).then(postMessage.bind(self));
