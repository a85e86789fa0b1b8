//! The entry point of the `rulec` command.

fn main() -> std::process::ExitCode {
    rulec::main()
}
