//! Gives the module a search path to the z3 that the crate chose. That is how maturin finds the library to bundle.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let folders = env::var_os("DEP_MEXCHECK_Z3_FOLDERS").unwrap_or_default();
    for folder in env::split_paths(&folders).filter(|folder| folder.is_absolute()) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
    }
}
