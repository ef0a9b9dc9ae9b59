//! Runs the `heft3d` binary as a script would, each test in a folder of its own.

mod exports;
mod files;
mod materials;
mod pictures;
mod refusals;
mod reports;
mod stored;

use serde_json::Value;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// A 1 m cube of 8 kg, a metre above a slab.
const CRATE_ON_SLAB: &str = r#"#usda 1.0
(
    metersPerUnit = 1
    upAxis = "Y"
)
def Cube "Slab" (prepend apiSchemas = ["PhysicsCollisionAPI"])
{
    double size = 10
    double3 xformOp:translate = (0, -5, 0)
    uniform token[] xformOpOrder = ["xformOp:translate"]
}
def Cube "Crate" (prepend apiSchemas = ["PhysicsCollisionAPI", "PhysicsRigidBodyAPI", "PhysicsMassAPI"])
{
    double size = 1
    float physics:mass = 8
    double3 xformOp:translate = (0, 1.5, 0)
    uniform token[] xformOpOrder = ["xformOp:translate"]
}
"#;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, contents: &str) -> Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_heft3d"));
        command.current_dir(&self.0).args(arguments.split_terminator(' '));
        command
    }

    /// The standard output of a command that must succeed.
    fn text(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks for status 2, one plain line that holds `cause`, no other output, and no file made or removed.
    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let (before, output) = (self.files(), self.command(arguments).output().unwrap());
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}: {error}");
        assert!(error.starts_with("error: ") && error.contains(cause), "{arguments}: {error}");
        assert!(!error.strip_suffix('\n').unwrap().contains(char::is_control), "{arguments}: {error:?}");
        assert!(output.stdout.is_empty());
        assert_eq!(self.files(), before);
    }
}

fn body<'a>(report: &'a Value, name: &str) -> &'a Value {
    report["bodies"].as_array().unwrap().iter().find(|body| body["name"] == name).unwrap()
}
