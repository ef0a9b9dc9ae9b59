//! The native targets that are built here and run under an emulator.

use crate::process::{cross_cargo, output, root, run, spare_cargo};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Command;

pub struct Cross {
    pub triple: &'static str,
    linker: &'static str,
    /// The program that runs one of its own, and the first arguments.
    emulator: &'static [&'static str],
}

pub const AARCH64: Cross = Cross {
    triple: "aarch64-unknown-linux-gnu",
    linker: "aarch64-linux-gnu-gcc",
    emulator: &["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"],
};

pub const I686: Cross = Cross {
    triple: "i686-unknown-linux-gnu",
    linker: "i686-linux-gnu-gcc",
    emulator: &["/usr/i686-linux-gnu/lib/ld-linux.so.2", "--library-path", "/usr/i686-linux-gnu/lib"],
};

pub const WINDOWS: Cross =
    Cross { triple: "x86_64-pc-windows-gnu", linker: "x86_64-w64-mingw32-gcc", emulator: &["wine"] };

impl Cross {
    /// Says what this machine lacks for it.
    pub fn toolchain(&self) -> Result<()> {
        [self.linker, self.emulator[0]]
            .iter()
            .try_for_each(|tool| output(Command::new(tool).arg("--version")).map(drop))?;
        self.cargo_build().map(drop)
    }

    /// `cargo build` for it. With no standard library for it, the spare toolchain builds one from its `rust-src`.
    pub fn cargo_build(&self) -> Result<Command> {
        let mut cargo = cross_cargo(self.triple).or_else(|lack| from_source().context(lack))?;
        let variable = format!("CARGO_TARGET_{}_LINKER", self.triple.to_uppercase().replace('-', "_"));
        cargo.args(["build", "--target", self.triple]).env(variable, self.linker);
        Ok(cargo)
    }

    /// Puts beside a program what its emulator lacks: Wine 8 has no `bcryptprimitives.dll`, which Rust's `std` imports.
    pub fn equip(&self, program: &Path) -> Result<()> {
        if self.triple == WINDOWS.triple {
            let mut gcc = Command::new(self.linker);
            gcc.arg("-shared").arg(root().join("xtask/simulate/process_prng.c")).arg("-o");
            run(gcc.arg(program.with_file_name("bcryptprimitives.dll")))?;
        }
        Ok(())
    }

    pub fn start(&self, program: &Path) -> Command {
        let mut command = Command::new(self.emulator[0]);
        command.args(&self.emulator[1..]).arg(program).env("WINEDEBUG", "-all");
        command.env("WINEPREFIX", root().join("target/wine"));
        command
    }
}

fn from_source() -> Option<Command> {
    let mut cargo = spare_cargo()?;
    let has_source = Path::new(cargo.get_program()).parent()?.join("../lib/rustlib/src/rust/library").exists();
    cargo.arg("-Zbuild-std=std,panic_abort").env("RUSTC_BOOTSTRAP", "1").env("CARGO_PROFILE_RELEASE_PANIC", "abort");
    has_source.then_some(cargo)
}
