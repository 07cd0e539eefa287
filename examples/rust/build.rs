//! Compiles the package in the folder that PACKAGE names, or else in vendor/curve.
use std::{env, fs, path::PathBuf};

fn main() -> std::io::Result<()> {
    let package = PathBuf::from(env::var_os("PACKAGE").unwrap_or("vendor/curve".into()));
    let mut build = cc::Build::new();
    for entry in fs::read_dir(package.join("src"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|end| end == "c" || end == "S") {
            build.file(path);
        }
    }
    build.include(package.join("include")).compile("curve");

    println!("cargo:rerun-if-env-changed=PACKAGE");
    println!("cargo:rerun-if-changed={}", package.display());
    Ok(())
}
