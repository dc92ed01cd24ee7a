//! Writes the JavaScript that calls a built engine: `bind ENGINE.wasm FOLDER NAME`.
//!
//! It is an example because `cargo install --git` wants one binary in the whole workspace.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [engine, folder, name] = &arguments[..] else {
        return Err("give the engine's file, the folder to write to, and a name".into());
    };
    let mut bindings = Bindgen::new();
    bindings.input_path(engine).out_name(name).web(true)?;
    Ok(bindings.remove_name_section(true).generate(folder)?)
}
