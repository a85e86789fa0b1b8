// Calls a game's WebAssembly module. The requests are those of `Request` in host/web/src/module.rs.

/** @typedef {{ memory: WebAssembly.Memory, buffer(length: number): number, call(length: number): number }} Exports */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export class Module {
  #exports;
  /** The error that stopped the module in the middle of a call, if any. Its memory cannot be trusted after that. @type {Error | null} */
  #wreck = null;

  /** @param {BufferSource | WebAssembly.Module | URL | string} source */
  static async load(source = new URL("game.wasm", import.meta.url)) {
    const bytes = source instanceof URL || typeof source === "string" ? await read(new URL(source, import.meta.url)) : source;
    const compiled = bytes instanceof WebAssembly.Module ? bytes : await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
    return new Module(/** @type {Exports} */ ((await WebAssembly.instantiate(compiled)).exports));
  }

  /** @param {Exports} exports */
  constructor(exports) {
    this.#exports = exports;
  }

  get isWrecked() {
    return this.#wreck !== null;
  }

  /** Throws if the module refuses the request. @param {string} name @param {unknown[]} operands @returns {any} */
  call(name, ...operands) {
    if (this.#wreck) throw this.#wreck;
    const request = encoder.encode(JSON.stringify(operands.length === 0 ? name : { [name]: operands.length === 1 ? operands[0] : operands }));
    let length;
    try {
      this.#buffer(request.length).set(request);
      length = this.#exports.call(request.length);
    } catch (cause) {
      throw (this.#wreck = new Error(`the game's module has stopped, perhaps for lack of memory: ${cause}`, { cause }));
    }
    const answer = decoder.decode(this.#buffer(Math.abs(length)));
    if (length < 0) throw new Error(answer);
    return JSON.parse(answer);
  }

  /** Gives the module's buffer. It must be fetched anew each time, because the module's memory may have grown. @param {number} length */
  #buffer(length) {
    const address = this.#exports.buffer(length) >>> 0;
    return new Uint8Array(this.#exports.memory.buffer, address, length);
  }
}

/** @param {URL} address @returns {Promise<BufferSource>} */
async function read(address) {
  // The `fetch` of Node.js cannot read files. The import's name is in a variable so that bundlers do not try to resolve it.
  const files = "node:fs/promises";
  if (address.protocol === "file:") return (await import(files)).readFile(address);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}
