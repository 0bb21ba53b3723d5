//! `scripts/setup`, against archives that are folders. apt is left with no way onto a network.

use std::fs;
use std::process::Command;

use sha2::{Digest, Sha256};

use super::{lend, mock};
use crate::{Desk, Ran, run};

const SNAPSHOT: &str = "snapshots/20260101T000000Z";
/// All that the installer runs for ecppack.
const PROGRAMS: &str = "apt-cache apt-get awk bash cat chmod cp dirname dpkg dpkg-deb grep id \
                        mkdir mktemp mv printenv rm sed sha256sum sort tar touch xargs";

/// A machine whose only apt source is Ubuntu's, with a checkout that pins version 1 of ecppack.
struct Machine(Desk);

impl Machine {
    fn new() -> Machine {
        let machine = Machine(Desk::plainly_named());
        let desk = &machine.0;
        desk.write("scripts/setup", include_str!("../../../scripts/setup"));
        desk.write("apt/sources.list", "deb http://ubuntu.invalid/ubuntu noble main\n");
        let etc = desk.path("apt");
        for folder in ["apt.conf.d", "preferences.d", "sources.list.d"] {
            fs::create_dir(etc.join(folder)).unwrap();
        }
        desk.write("apt.conf", format!("Dir::Etc {etc:?};\nDir::Bin::Methods::http false;\n"));
        // The machine's own tools, if it has any, must not be found.
        for name in PROGRAMS.split_whitespace() {
            lend(desk, name);
        }
        for tool in ["yosys", "nextpnr-ecp5"] {
            mock(desk, &format!("bin/{tool}"), "");
        }
        machine.pin(1);
        machine
    }

    /// Builds a package, and gives its hash and its path in an archive. It holds a loader that
    /// prints the version, and Debian's keyring in name.
    fn package(&self, name: &str, version: u32) -> (String, String) {
        let (tree, path) = (format!("{name}{version}"), format!("pool/{name}_{version}+b1.deb"));
        let file = self.0.path(&path);
        if !file.exists() {
            let control =
                format!("{}Maintainer: none\nDescription: a mock\n", heading(name, version));
            self.0.write(&format!("{tree}/DEBIAN/control"), &control);
            self.0.write(&format!("{tree}/usr/bin/{name}"), "");
            self.0.write(&format!("{tree}/usr/share/keyrings/debian-archive-keyring.gpg"), "");
            let loader = format!("{tree}/usr/lib/any-linux-gnu/ld-linux.so.2");
            mock(&self.0, &loader, &format!("echo {version}"));
            self.0.write(&path, "");
            let mut build = Command::new("dpkg-deb");
            build.args(["--nocheck", "--build"]).arg(self.0.path(&tree)).arg(&file);
            assert_eq!(run(&mut build).code, 0);
        }
        (format!("{:x}", Sha256::digest(fs::read(file).unwrap())), path)
    }

    fn pin(&self, version: u32) {
        let mut dpkg = Command::new("dpkg");
        dpkg.arg("--print-architecture");
        let mut lock = format!("snapshot 20260101T000000Z\narchitecture {}", run(&mut dpkg).out);
        for (tool, name, version) in packages(version) {
            let (hash, path) = self.package(name, version);
            lock += &format!("{tool} {hash} {path}\n");
        }
        self.0.write("scripts/tools.lock", &lock);
    }

    /// Puts a version of ecppack in an archive, with the keyring and an unsigned package list.
    fn publish(&self, archive: &str, version: u32) {
        let mut list = String::new();
        for (_, name, version) in packages(version) {
            let (hash, path) = self.package(name, version);
            let copy = format!("{archive}/{path}");
            self.0.write(&copy, "");
            let size = fs::copy(self.0.path(&path), self.0.path(&copy)).unwrap();
            let heading = heading(name, version);
            list += &format!("{heading}Filename: {path}\nSize: {size}\nSHA256: {hash}\n\n");
        }
        for architecture in ["amd64", "arm64"] {
            self.0.write(
                &format!("{archive}/dists/testing/main/binary-{architecture}/Packages"),
                &list,
            );
        }
    }

    fn address(&self, archive: &str) -> String {
        format!("file:{}", self.0.path(archive).display())
    }

    fn use_mirror(&self) {
        self.0.write("apt/sources.list", format!("deb {} stable main\n", self.address("debian")));
    }

    fn set_up(&self) -> Ran {
        let mut setup = Command::new("bash");
        setup.arg(self.0.path("scripts/setup")).arg("ecp5").env_clear();
        setup.env("PATH", self.0.path("bin")).env("APT_CONFIG", self.0.path("apt.conf"));
        setup.env("SIXFOLD_CACHE", self.0.path("cache"));
        setup.env("SIXFOLD_DEBIAN_SNAPSHOTS", self.address("snapshots"));
        run(&mut setup)
    }

    /// Runs the installer, and gives the version that is then installed, with what it said.
    #[track_caller]
    fn install(&self) -> (u32, String) {
        let Ran { code, err: errors, .. } = self.set_up();
        assert_eq!(code, 0, "{errors}");
        let mut tool = Command::new(self.0.path("cache/tools/bin/ecppack"));
        (run(&mut tool).out.trim().parse().unwrap(), errors)
    }
}

/// The tool, name and version of each package, where ecppack is at this version.
fn packages(version: u32) -> [(&'static str, &'static str, u32); 3] {
    [
        ("debian-archive-keyring", "debian-archive-keyring", 1),
        ("ecppack", "fpga-trellis", version),
        ("ecppack", "fpga-trellis-database", version),
    ]
}

fn heading(name: &str, version: u32) -> String {
    format!("Package: {name}\nVersion: {version}\nArchitecture: all\n")
}

#[test]
fn a_machine_with_no_debian_source_asks_debian_and_then_its_snapshots() {
    let machine = Machine::new();
    machine.publish(SNAPSHOT, 1);
    let (version, said) = machine.install();
    assert_eq!(version, 1);
    assert!(
        said.starts_with("Downloading 2 of Debian's packages from http://deb.debian.org/"),
        "{said}"
    );
}

#[test]
fn a_list_of_mirrors_is_tried_in_order() {
    let machine = Machine::new();
    machine.publish("debian", 1);
    let [empty, full] = ["empty/debian", "debian"].map(|archive| machine.address(archive));
    machine.0.write("mirrors.txt", format!("# Ours\n{empty}\tpriority:1\n{full}/"));
    let source = format!("deb mirror+{} stable main\n", machine.address("mirrors.txt"));
    machine.0.write("apt/sources.list", &source);
    let (version, said) = machine.install();
    assert_eq!((version, said.matches("Downloading").count()), (1, 2), "{said}");
}

#[test]
fn the_pinned_version_is_installed_once_and_again_when_the_lock_changes() {
    let machine = Machine::new();
    machine.use_mirror();
    machine.publish("debian", 2);
    machine.publish(SNAPSHOT, 1);
    assert_eq!(machine.install().0, 1);
    assert_eq!(machine.install(), (1, String::new()));
    machine.pin(2);
    assert_eq!(machine.install().0, 2);
}

#[test]
fn a_mirror_that_has_moved_on_serves_todays_tools_if_apt_trusts_it() {
    let machine = Machine::new();
    machine.use_mirror();
    machine.publish("debian", 2);
    machine.set_up().assert_fails(2, "the package list could not be read");

    let trusting = machine.0.read("apt.conf") + "Acquire::AllowInsecureRepositories true;";
    machine.0.write("apt.conf", &trusting);
    let (version, said) = machine.install();
    assert_eq!(version, 2);
    assert!(said.contains("from today's Debian testing: ecppack."), "{said}");
}

#[test]
fn a_package_with_another_hash_is_refused_and_the_old_tool_stays() {
    let machine = Machine::new();
    machine.publish(SNAPSHOT, 1);
    machine.install();
    machine.pin(2);
    machine.publish(SNAPSHOT, 2);
    let [old, new] = [1, 2].map(|version| machine.package("fpga-trellis", version).1);
    fs::copy(machine.0.path(&old), machine.0.path(SNAPSHOT).join(new)).unwrap();
    machine.set_up().assert_fails(2, "cannot be installed from here: ecppack");
    machine.pin(1);
    assert_eq!(machine.install(), (1, String::new()));
}
