// What loader.js gives, for browsers. The `browser` field of package.json puts this in its place.
"use strict";

const { loadWasm } = require("./wasm.js");

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {typeof import("./loader.js")} */
const loader = {
  backend: loadWasm(),
  isAddon: false,
  decode: (bytes) => decoder.decode(bytes),
  encode: (text) => encoder.encode(text),
  // Browsers do not tell. This is Chromium's limit on most machines.
  heapLimit: () => 2 ** 31,
  isBuffer: () => false,
};
module.exports = loader;
