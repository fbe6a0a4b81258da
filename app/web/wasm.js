// Loads what the export has put in a page.

/** @param {string} packed Gzipped, and then in base64. */
export function unpacked(packed) {
  const binary = atob(packed);
  const gzipped = new Uint8Array(binary.length);
  for (let place = 0; place < binary.length; place++) gzipped[place] = binary.charCodeAt(place);
  return new Response(new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** A Rust program, whose calls in app/crates/page/src/page.rs go to `host`. @param {ArrayBuffer} bytes @param {any} host */
export async function instantiate(bytes, host) {
  const module = await WebAssembly.compile(bytes);
  /** @type {Record<string, WebAssembly.ModuleImports>} */
  const imports = { page: { ...host } };
  // plotters links wasm-bindgen, but never calls it.
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] ??= () => {
      throw new Error(`a crate called ${name}, which this page doesn't have`);
    };
  }
  return (await WebAssembly.instantiate(module, imports)).exports;
}
