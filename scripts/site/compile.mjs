// Compiles the files that FOLDER/jobs.json lists, with the Python that will run them.

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/jobs", process.argv[2]);
const program = `
import json, py_compile

# No source is shipped, so there is nothing for the bytecode to be checked against.
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for key, path, optimize in json.load(open("/jobs/jobs.json")):
    py_compile.compile(f"/jobs/{key}.py", f"/jobs/{key}", path, True, optimize, unchecked)
`;
try {
  python.runPython(program);
} catch (error) {
  console.error(error.message); // Node would also print the megabyte-long line that threw it
  process.exitCode = 1;
}
