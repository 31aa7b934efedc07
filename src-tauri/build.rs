//! Builds the UI into `OUT_DIR` and has Tauri embed it, so that plain `cargo build` gives a whole app.

fn main() {
    #[cfg(feature = "desktop")]
    desktop::build();
}

#[cfg(feature = "desktop")]
mod desktop {
    use std::path::{Path, PathBuf};
    use std::process::Command;
    use std::{env, fs};

    const UI_SOURCES: [&str; 5] = ["src", "index.html", "package.json", "package-lock.json", "vite.config.ts"];

    pub fn build() {
        let ui = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("ui");
        let dist = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("ui");
        for source in UI_SOURCES {
            println!("cargo:rerun-if-changed=../ui/{source}");
        }
        println!("cargo:rerun-if-changed=../icons");

        install_packages(&ui);
        npm(&ui, &["run", "build", "--", "--emptyOutDir", "--outDir", &dist.to_string_lossy()]);

        // `generate_context!` merges this over tauri.conf.json, which cannot name OUT_DIR.
        println!("cargo:rustc-env=TAURI_CONFIG={}", serde_json::json!({ "build": { "frontendDist": dist } }));
        tauri_build::build();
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
            .unwrap_or_else(|error| panic!("building the window needs Node 20.19 or later with npm: {error}"));
        assert!(status.success(), "npm {} failed", arguments.join(" "));
    }
}
