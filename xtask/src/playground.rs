//! The browser playground.

use crate::package;
use crate::process::{self, npm};
use anyhow::Result;
use clap::Args;

const FOLDER: &str = "examples/playground";

#[derive(Args)]
pub struct Options {
    /// Check its types, lint it, and test its production build in headless Chromium
    #[arg(long)]
    test: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if options.test {
        return test();
    }
    package::make()?;
    process::run(npm(FOLDER)?.arg("start"))
}

pub fn test() -> Result<()> {
    package::make()?;
    process::run(npm(FOLDER)?.args(["run", "lint"]))?;
    process::run(npm(FOLDER)?.arg("test").env("HEFT3D", package::native()?))
}
