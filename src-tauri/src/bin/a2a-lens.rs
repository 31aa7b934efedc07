fn main() -> std::process::ExitCode {
    lens_cli::main()
}
