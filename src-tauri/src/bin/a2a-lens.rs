fn main() -> std::process::ExitCode {
    lens_cli::main(include_str!(concat!(env!("OUT_DIR"), "/page/page.html")))
}
