//! Builds the UI into `OUT_DIR`, from where it is embedded, so that plain `cargo build` gives whole programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const UI_SOURCES: [&str; 7] =
    ["src", "index.html", "page.html", "package.json", "package-lock.json", "vite.config.ts", "vite.page.config.ts"];

fn main() {
    // Read now and not when this was compiled, since one target directory may serve several checkouts.
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    let (ui, out) = (folder("CARGO_MANIFEST_DIR").with_file_name("ui"), folder("OUT_DIR"));
    for source in UI_SOURCES {
        println!("cargo:rerun-if-changed=../ui/{source}");
    }
    install_packages(&ui);
    let build =
        |script, into: &Path| npm(&ui, &["run", script, "--", "--emptyOutDir", "--outDir", &into.to_string_lossy()]);
    build("build:page", &out.join("page"));

    #[cfg(feature = "desktop")]
    {
        let dist = out.join("ui");
        build("build", &dist);
        println!("cargo:rerun-if-changed=../icons");
        // `generate_context!` merges this over tauri.conf.json, which cannot name OUT_DIR.
        println!("cargo:rustc-env=TAURI_CONFIG={}", serde_json::json!({ "build": { "frontendDist": dist } }));
        tauri_build::build();
    }
}

fn install_packages(ui: &Path) {
    let modified = |name: &str| fs::metadata(ui.join(name)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(ui, &["ci", "--ignore-scripts", "--no-audit", "--no-fund"]);
    }
}

fn npm(ui: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program)
        .args(arguments)
        .current_dir(ui)
        .status()
        .unwrap_or_else(|error| panic!("building the UI needs Node 20.19 or later with npm: {error}"));
    assert!(status.success(), "npm {} failed", arguments.join(" "));
}
