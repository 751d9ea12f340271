//! The `noughts` command, whose code is in `cli`.

fn main() -> std::process::ExitCode {
    noughts::run_command()
}
