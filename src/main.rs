use std::process::ExitCode;

fn main() -> ExitCode {
    runeboard::run()
}
