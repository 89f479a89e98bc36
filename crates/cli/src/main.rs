//! The `make24` command.

fn main() -> std::process::ExitCode {
    make24_cli::main()
}
