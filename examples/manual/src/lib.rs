//! A test for each page that has Rust in it. `build.rs` writes them.
#![cfg(test)]
#![allow(unused, clippy::all, reason = "an example shows what a call gives without using it")]

include!(concat!(env!("OUT_DIR"), "/pages.rs"));
