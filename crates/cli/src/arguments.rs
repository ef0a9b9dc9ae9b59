//! What can be typed.

use clap::{Args, Parser, Subcommand, ValueEnum};
use heft3d::Simd;
use std::path::PathBuf;

/// Runs physics scenes, to the same bits on every CPU and thread count.
#[derive(Parser)]
#[command(name = "heft3d", version, arg_required_else_help = false)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in scenes
    Scenes {
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    /// Step a scene and report how it ends
    #[command(allow_negative_numbers = true)]
    Run(RunOptions),
    /// Check or describe a replay
    #[command(subcommand, arg_required_else_help = false)]
    Replay(ReplayCommand),
    /// Find where two saves or two replays differ; exit 1 if they do
    Diff {
        /// A save or a replay
        a: PathBuf,
        /// Another of the same kind
        b: PathBuf,
        /// Print every difference, as JSON
        #[arg(long)]
        json: bool,
    },
    /// List the materials, or give all that is known of one
    #[command(allow_negative_numbers = true)]
    Materials(MaterialOptions),
}

#[derive(Subcommand)]
pub enum ReplayCommand {
    /// Play it and compare every digest; exit 1 at the first that differs
    Verify {
        #[arg(value_name = "FILE.h3r")]
        file: PathBuf,
    },
    /// Say what a replay or a save holds, without loading it
    Info {
        #[arg(value_name = "FILE.h3r|.h3s")]
        file: PathBuf,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct MaterialOptions {
    /// The material to describe
    pub name: Option<String>,
    /// The temperature [default: the material's own, usually 293.15]
    #[arg(long, value_name = "KELVIN")]
    pub at: Option<f64>,
    /// Set p, in pascals, or a quantity of the material's own
    #[arg(long, value_name = "NAME=NUMBER", value_parser = quantity)]
    pub with: Vec<(String, f64)>,
    /// Add the materials of a file
    #[arg(long, value_name = "FILE.toml")]
    pub file: Vec<PathBuf>,
    /// Print it as JSON
    #[arg(long)]
    pub json: bool,
}

fn quantity(text: &str) -> Result<(String, f64), &'static str> {
    let parts = text.split_once('=').and_then(|(name, number)| Some((name.into(), number.parse().ok()?)));
    parts.ok_or("expected a name, = and a number")
}

#[derive(Args)]
pub struct RunOptions {
    /// The name of a built-in scene, or the path of a scene file or a save
    pub scene: PathBuf,
    /// Steps to take; 0 only loads [default: to the scene's end, or else 600]
    #[arg(long, value_name = "N")]
    pub steps: Option<u64>,
    /// Steps in a simulated second [default: the scene's own]
    #[arg(long, value_name = "HZ")]
    pub rate: Option<f64>,
    /// Substeps in a step [default: the scene's own]
    #[arg(long, value_name = "N")]
    pub substeps: Option<u32>,
    /// Keep bodies awake when they come to rest
    #[arg(long)]
    pub no_sleep: bool,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Instruction set: auto, scalar, sse2, avx2, avx512 or neon
    #[arg(long, value_name = "SET", default_value = "auto")]
    pub simd: Simd,
    /// Write the final state
    #[arg(long, value_name = "FILE.h3s")]
    pub save: Option<PathBuf>,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE.h3r")]
    pub record: Option<PathBuf>,
    /// Write the digest and the bodies after each step, a line of JSON each
    #[arg(long, value_name = "FILE.jsonl")]
    pub trace: Option<PathBuf>,
    /// Draw the last step (.png) or the whole run (.gif)
    #[arg(long, value_name = "FILE.png|.gif")]
    pub picture: Option<PathBuf>,
    /// Write the run as an animated glTF file
    #[arg(long, value_name = "FILE.glb")]
    pub export: Option<PathBuf>,
    /// Print the report as JSON, and nothing else
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub import: ImportOptions,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Options for scene files")]
pub struct ImportOptions {
    /// Leave a file with z up as it is
    #[arg(long)]
    pub keep_axes: bool,
    /// Multiply the file's unit of length, as by 0.001 for millimetres
    #[arg(long, value_name = "FACTOR")]
    pub scale: Option<f64>,
    /// Put a USD joint's end that has no body and no position where its other end is
    #[arg(long)]
    pub anchor_in_place: bool,
    /// What holds a robot [default: fixed if its base is called world or has no mass]
    #[arg(long, value_name = "BASE")]
    pub base: Option<Base>,
    /// The folder of a package that a robot names
    #[arg(long, value_name = "NAME=FOLDER", value_parser = package)]
    pub package: Vec<(String, PathBuf)>,
    /// Put a floor under the scene
    #[arg(long)]
    pub ground: bool,
    /// Have each skinned figure follow this animation, over and over
    #[arg(long, value_name = "NAME")]
    pub animation: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Base {
    Fixed,
    Floating,
}

fn package(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(name, folder)| (name.into(), folder.into())).ok_or("expected a name, = and a folder")
}
