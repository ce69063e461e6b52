//! Workers that only their pipes connect to us.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use crate::support::{OCLGRIND, Sandbox, finish, list, processes_with, wait_until};
use crate::{PLAIN, planted, write_case};

const FAULTS: &str = "rotate crash-volatile hang-unroll";

/// An SSH server on the loopback address, which cannot see the folder of its client.
struct Server(Child);

impl Server {
    /// Also gives the launcher that leads to it.
    fn start(near: &Sandbox, far: &Sandbox) -> (Server, Vec<String>) {
        let key = far.path("key").display().to_string();
        finish(Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f", &key])).exits(0);
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        far.write("tmp/.keep", "");
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {key}\nAuthorizedKeysFile {key}.pub\nStrictModes no\nPidFile none\n\
             PasswordAuthentication no\nSetEnv TMPDIR={}\n",
            far.path("tmp").display()
        );
        far.write("sshd_config", config);
        let mut sshd = Command::new("bwrap");
        sshd.args("--die-with-parent --dev-bind / / --tmpfs /run --dir /run/sshd --tmpfs".split(' '))
            .arg(near.path(""));
        let server = Server(sshd.args(["/usr/sbin/sshd", "-D", "-f"]).arg(far.path("sshd_config")).spawn().unwrap());
        wait_until("sshd listens", || TcpStream::connect(("127.0.0.1", port)).is_ok());
        let options = "-o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o KexAlgorithms=curve25519-sha256";
        (server, format!("ssh -F none {options} -i {key} -p {port} 127.0.0.1").split(' ').map(Into::into).collect())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn write_target(sandbox: &Sandbox, library: &str, launcher: &[impl std::fmt::Debug]) {
    sandbox.write("clfuzz.toml", format!("[targets.far]\nicd = {library:?}\nlauncher = {launcher:?}\n"));
}

fn finds_each_failure_and_leaves_nothing(near: &Sandbox, far: &Sandbox, driver: &str) {
    write_case(near, "cases/1", "out[0] = rotate(n, 1u);", 6);
    write_case(near, "cases/2", "volatile uint x = n; out[0] = x;", 3);
    write_case(near, "cases/3", "#pragma unroll\nfor (uint i = 0; i < n; i++) out[0]++;", 3);
    near.copy_in("cases/header-by-option", "cases/4");
    let replay = near.clfuzz("replay cases --target far --timeout 500ms --json").exits(1).json();
    let verdicts: Vec<_> = list(&replay["cases"]).iter().map(|case| &case["results"][1]["verdict"]).collect();
    assert_eq!(verdicts, ["wrong-code", "run-crash", "hang", "agree"]);

    std::fs::remove_file(format!("{driver}.mark")).unwrap();
    let mut parent = near.command("replay cases/3 --target far --timeout 1h").stdout(Stdio::null()).spawn().unwrap();
    wait_until("a worker hangs", || std::fs::exists(format!("{driver}.mark")).unwrap());
    parent.kill().and_then(|()| parent.wait()).unwrap();
    wait_until("the worker and its files are gone", || processes_with(driver) == 0 && far.entries("tmp").is_empty());
}

#[test]
fn through_ssh_every_failure_is_found_and_no_worker_is_left() {
    let (near, far) = (Sandbox::new(), Sandbox::new());
    let (driver, (_server, launcher)) = (planted(&far, FAULTS), Server::start(&near, &far));
    write_target(&near, &driver, &launcher);
    finds_each_failure_and_leaves_nothing(&near, &far, &driver);

    near.copy_in("cases/generated/rotate", "generated");
    let triage = near.clfuzz("triage generated --target far --json").exits(1).json();
    assert!(triage["findings"][0]["lines"].as_u64().unwrap() <= 5, "{triage}");
    let report = near.read(format!("triage/{}/report.md", triage["findings"][0]["id"].as_str().unwrap()));
    assert!(report.contains("ran it on this device, where it failed") && !report.contains("127.0.0.1"), "{report}");
}

#[test]
fn so_it_is_in_a_sandbox_without_proc_and_a_hog_is_stopped_there() {
    let (near, far) = (Sandbox::new(), Sandbox::new());
    far.write("tmp/.keep", "");
    let launcher =
        format!("bwrap --unshare-all --dev-bind / / --tmpfs /proc --setenv TMPDIR {}", far.path("tmp").display());
    let (driver, launcher) = (planted(&far, FAULTS), launcher.split(' ').collect::<Vec<_>>());
    write_target(&near, &driver, &launcher);
    finds_each_failure_and_leaves_nothing(&near, &far, &driver);

    write_target(&near, &planted(&far, "hog"), &launcher);
    near.clfuzz("replay cases/1 --target far --timeout 5m")
        .exits(1)
        .says("build-crash at O2")
        .says("allocated more memory");
}

#[test]
fn a_launcher_that_fails_is_a_lost_device_and_no_finding() {
    let sandbox = Sandbox::new();
    write_target(&sandbox, OCLGRIND, &["sh", "-c", "echo no route to the board >&2; exit 255"]);
    sandbox.clfuzz("devices --target far").exits(2).says("its launcher ended").says("no route to the board");
    write_target(&sandbox, OCLGRIND, &["absent-launcher"]);
    sandbox.clfuzz("devices --target far").exits(2).says("`absent-launcher` cannot be started");

    // The link breaks in the middle of the first large program, after a shell's greeting.
    let script = "echo Welcome; dd bs=1 count=12000 status=none | \"$@\"";
    write_target(&sandbox, &planted(&sandbox, ""), &["sh", "-c", script, "sh"]);
    sandbox.clfuzz(&format!("run --target far --seed 1 --cases 60 {PLAIN}")).exits(2).says("was lost: its launcher");
    assert_eq!(sandbox.entries("triage"), [""; 0]);
}
