//! Writes the JavaScript glue and the types of a WebAssembly module: `bindgen MODULE DIR`.
//!
//! This is what the `wasm-bindgen` program does, always in the version of `Cargo.lock`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args_os())[..] else {
        return Err("usage: bindgen MODULE DIR".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
