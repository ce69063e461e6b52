fn main() -> std::process::ExitCode {
    clfuzz::main()
}
