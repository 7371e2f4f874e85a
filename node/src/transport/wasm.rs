//! What the WebAssembly module needs beyond wasm-bindgen. node/lib/wasm.js is the other side.

use std::panic;

use wasm_bindgen::JsValue;
pub use wasm_bindgen::prelude::wasm_bindgen as export;

use crate::failure::Failure;

/// A bigint.
pub type Word = u64;
/// A copy of a position.
pub type Words = Vec<u64>;
/// A result that becomes a typed array.
pub type List<T> = Vec<T>;
/// A value that JavaScript owns, and that is dropped after the garbage collector finds it unused.
pub type Handle<T> = T;
/// The array `[rule, monitor]` of a game.
pub type Hooks = JsValue;

#[export]
extern "C" {
    /// A `Uint8Array` to fill.
    pub type ByteOutput;
    /// Copies `values` to the elements from `start` on.
    #[wasm_bindgen(method)]
    pub fn set(this: &ByteOutput, values: &[u8], start: usize);

    /// A `BigUint64Array` to fill.
    pub type WordOutput;
    /// Copies `values` to the elements from `start` on.
    #[wasm_bindgen(method)]
    pub fn set(this: &WordOutput, values: &[u64], start: usize);
}

#[export(js_namespace = host)]
extern "C" {
    /// Calls a hook, and tells whether it returned true. None if it threw.
    #[wasm_bindgen(js_name = callHook)]
    pub fn call_hook(hooks: &Hooks, which: u32, lone: bool, numbers: &[u64]) -> Option<bool>;
    #[wasm_bindgen(js_name = reportMemory)]
    fn report_memory(hooks: &Hooks, bytes: f64);
    fn fail(code: &str, message: &str);
}

/// The glue throws `null`, which tells node/lib/wasm.js that Rust has returned in good order.
impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        fail(failure.code(), &failure.0.to_string());
        Self::NULL
    }
}

/// The memory behind a handle, as far as the garbage collector has been told of it.
#[derive(Default)]
pub struct ReportedMemory(());

impl ReportedMemory {
    /// Reports `bytes` more, for as long as the hooks live.
    pub fn add(&self, hooks: &Hooks, bytes: u64) {
        report_memory(hooks, bytes as f64);
    }
}

/// Runs once in each instance. A panic cannot unwind here, so it hands over its message and traps.
#[export(start)]
fn start() {
    panic::set_hook(Box::new(|panic| {
        fail("INTERNAL", &format!("a bug in stonegames: {panic}"));
    }));
}
