//! `stonegames-bindgen MODULE FOLDER` writes `module_bg.wasm` and its glue, `module.js`, in FOLDER.
//!
//! The `wasm-bindgen` command does the same, but also compiles a web server and a test runner.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: stonegames-bindgen MODULE FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .out_name("module")
        .no_modules(true)?
        .omit_default_module_path(true)
        .demangle(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(())
}
