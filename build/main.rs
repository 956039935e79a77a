//! Chooses a libz3 to link: the one that `MEXCHECK_Z3` names, else the system's, else the one in
//! the z3 team's `z3-solver` wheel.

mod probe;
mod version;
mod wheel;

use std::path::{Path, PathBuf};
use std::{env, fs};

use probe::Probed;
use version::Version;

const INSTALL_HELP: &str = "install z3 with `sudo apt install libz3-dev` (Debian, Ubuntu), \
    `sudo dnf install z3-devel` (Fedora) or `brew install z3 pkg-config` (macOS), \
    or set MEXCHECK_Z3 to a folder that holds libz3";

fn main() {
    println!("cargo::rerun-if-changed=build");
    for variable in ["MEXCHECK_Z3", "DOCS_RS"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    // The tests run this script under other settings.
    let script = env::current_exe().unwrap_or_default();
    println!("cargo::rustc-env=MEXCHECK_BUILD_SCRIPT={}", script.display());
    // docs.rs has neither z3 nor a network, and links nothing.
    if env::var_os("DOCS_RS").is_some() {
        return;
    }
    match library_folders() {
        Ok(folders) => {
            let listed = env::join_paths(&folders).unwrap_or_default();
            println!("cargo::metadata=z3_folders={}", listed.display());
            for folder in folders {
                println!("cargo::rustc-link-search=native={}", folder.display());
                println!("cargo::rustc-link-arg={}", rpath_flag(&folder));
            }
        }
        Err(cause) => {
            println!("cargo::error={cause}");
            println!("cargo::error={INSTALL_HELP}");
        }
    }
}

/// Where the linker and the loader must look, besides where they always do.
fn library_folders() -> Result<Vec<PathBuf>, String> {
    let choice = env::var_os("MEXCHECK_Z3").unwrap_or_default();
    match choice.to_str() {
        Some("") => system_library().or_else(|unusable| {
            let folder = wheel::library_folder();
            folder.map(|folder| vec![folder]).map_err(|cause| format!("{unusable}, and {cause}"))
        }),
        Some("system") => system_library()
            .map_err(|unusable| format!("{unusable}, and MEXCHECK_Z3=system forbids a download")),
        Some("wheel") => Ok(vec![wheel::library_folder()?]),
        _ => Ok(vec![named_library(Path::new(&choice))?]),
    }
}

fn system_library() -> Result<Vec<PathBuf>, String> {
    const NAME: &str = "the system libz3";
    // With the standard folders left out, any that remain are a private prefix's.
    let listed =
        pkg_config::Config::new().cargo_metadata(false).print_system_libs(false).probe("z3");
    let Ok(library) = listed else {
        return match probe::run(&[]) {
            Probed::NotLinked => Err("there is no system libz3".into()),
            probed => accept(NAME, probed).map(|()| Vec::new()),
        };
    };
    match Version::parse(&library.version) {
        Some(version) => version.require_supported(NAME)?,
        None => accept(NAME, probe::run(&library.link_paths))?,
    }
    Ok(library.link_paths)
}

fn named_library(folder: &Path) -> Result<PathBuf, String> {
    let folder = fs::canonicalize(folder)
        .ok()
        .filter(|folder| holds_z3(folder))
        .ok_or_else(|| format!("there is no libz3 in {}", folder.display()))?;
    let name = format!("the libz3 in {}", folder.display());
    accept(&name, probe::run(std::slice::from_ref(&folder)))?;
    Ok(folder)
}

/// Refuses only a library that is known to be too old, since the user's own flags may link or
/// load one that the probe could not.
fn accept(name: &str, probed: Probed) -> Result<(), String> {
    let obstacle = match probed {
        Probed::Reports(version) => return version.require_supported(name),
        Probed::NotLinked => "a test program did not link with it",
        Probed::NotStarted => "a test program could not load it, so mexcheck may not start either",
        Probed::ForAnotherTarget => "this is a cross build",
    };
    println!(
        "cargo::warning=cannot check that {name} is version {} or later: {obstacle}",
        Version::LEAST
    );
    Ok(())
}

fn holds_z3(folder: &Path) -> bool {
    ["libz3.so", "libz3.dylib", "libz3.a"].iter().any(|name| folder.join(name).exists())
}

fn rpath_flag(folder: &Path) -> String {
    format!("-Wl,-rpath,{}", folder.display())
}
