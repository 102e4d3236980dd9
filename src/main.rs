//! The `carom` program.

fn main() -> std::process::ExitCode {
    carom::internal::main()
}
