#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    restart_the_bot_with_two_heaps();
    runeboard::run()
}

/// glibc gives each thread a heap, and keeps each at the largest that it has been. That costs a busy
/// bot some 60 MB, and glibc reads its limit only when a program starts.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn restart_the_bot_with_two_heaps() {
    use std::env;
    use std::os::unix::process::CommandExt;

    const LIMIT: &str = "MALLOC_ARENA_MAX";
    let has_no_verb = env::args_os().len() == 1;
    if has_no_verb
        && env::var_os(LIMIT).is_none()
        && let Ok(program) = env::current_exe()
    {
        // This returns only if it fails, and the bot then runs as it is.
        let _ = std::process::Command::new(program).env(LIMIT, "2").exec();
    }
}
