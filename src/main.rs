//! The `unica` command.

fn main() -> std::process::ExitCode {
    unica::cli::main()
}
