// Runs prepare.py in Pyodide, since only the site's own Python can make its bytecode.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONOPTIMIZE: "2", PYTHONHASHSEED: "0", SOURCE_DATE_EPOCH: "0" } });
for (const folder of ["app", "tools", "site"]) pyodide.mountNodeFS(`/${folder}`, folder);
try {
  pyodide.runPython("import sys; sys.path += ['/tools', '/app']; sys.dont_write_bytecode = True; import prepare; prepare.main()");
} catch (error) {
  console.error(error.message); // Node would print all of Pyodide's source with it.
  process.exitCode = 1;
}
