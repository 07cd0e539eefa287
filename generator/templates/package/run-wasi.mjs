// Runs a WebAssembly program for WASI under Node.js 20 or later:
//     node --no-warnings run-wasi.mjs PROGRAM [ARGUMENT...]

import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { WASI } from "node:wasi";

// A long function would otherwise finish its first call in the code of V8's quick compiler.
setFlagsFromString("--no-liftoff");

const wasi = new WASI({ version: "preview1", args: process.argv.slice(2), returnOnExit: true });
const imports = { wasi_snapshot_preview1: wasi.wasiImport };
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), imports);
process.exitCode = wasi.start(instance);
