// Runs ONNX networks through onnxruntime-web's C functions. Its public API is asynchronous, and a
// search can't wait for a promise. These functions are private, so package.json pins the version.

import createRuntime from "./vendor/ort-wasm-simd-threaded.mjs";

const FLOAT = 1, ON_CPU = 1, ALL_OPTIMISATIONS = 99, ONLY_FATAL_LOGS = 4;

export async function loadOnnx() {
  const ort = await createRuntime({ numThreads: 1 });
  const read = (at, count) => [...ort.HEAPU32.subarray(at / 4, at / 4 + count)];

  function onStack(words) {
    const at = ort.stackAlloc(4 * words.length);
    ort.HEAPU32.set(words, at / 4);
    return at;
  }

  function check(succeeded) {
    if (succeeded) return;
    const error = onStack([0, 0]);
    ort._OrtGetLastError(error, error + 4);
    throw new Error(ort.UTF8ToString(read(error, 2)[1]));
  }

  // Copies a Python buffer to onnxruntime's memory, for as long as `use` runs.
  function withCopy(buffer, use) {
    const view = buffer.getBuffer("u8"), stack = ort.stackSave(), at = ort._malloc(view.nbytes + 1);
    try {
      if (!at) throw new Error("onnxruntime is out of memory");
      ort.HEAPU8.set(view.data, at);
      return use(at, view.nbytes, view.shape);
    } finally {
      view.release();
      ort._free(at);
      ort.stackRestore(stack);
    }
  }

  // Returns a copy of an output's shape and bytes, and frees it.
  function take(tensor) {
    const out = onStack([0, 0, 0, 0]);
    check(!ort._OrtGetTensorData(tensor, out, out + 4, out + 8, out + 12));
    const [, data, dimensions, rank] = read(out, 4), shape = read(dimensions, rank);
    const bytes = ort.HEAPU8.slice(data, data + shape.reduce((size, each) => size * each, 4));
    ort._OrtFree(dimensions);
    ort._OrtReleaseTensor(tensor);
    return { shape, bytes };
  }

  // Returns the function that runs a network with one input. All its tensors must hold floats.
  function open(file, size) {
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, false, false, 0, false, 0, 0, ONLY_FATAL_LOGS, 0, 0);
    const session = ort._OrtCreateSession(file, size, options), out = onStack([0, 0]);
    ort._OrtReleaseSessionOptions(options);
    check(session && !ort._OrtGetInputOutputCount(session, out, out + 4));
    const [input, ...outputs] = Array.from({ length: 1 + read(out, 2)[1] }, (_, index) => {
      check(!ort._OrtGetInputOutputMetadata(session, index, out, out + 4));
      return read(out, 1)[0];
    });
    return (features) => withCopy(features, (data, bytes, shape) => {
      const tensor = ort._OrtCreateTensor(FLOAT, data, bytes, onStack(shape), shape.length, ON_CPU);
      check(tensor);
      const results = onStack(outputs.map(() => 0));
      const failed = ort._OrtRun(session, onStack([input]), onStack([tensor]), 1, onStack(outputs), outputs.length, results, 0);
      ort._OrtReleaseTensor(tensor);
      check(!failed);
      return read(results, outputs.length).map(take);
    });
  }

  check(!ort._OrtInit(1, ONLY_FATAL_LOGS));
  return { open: (file) => withCopy(file, open) };
}
