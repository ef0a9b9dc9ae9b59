//! Rust's doc comments as TypeScript's.

use crate::model::camel;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is well formed")
}

static EXAMPLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)\s*```.*?```"));
static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\[(`[^`]+`)\](?:\([^)]*\))?|\[([^\]]+)\]\([^)]*\)"));
static CODE: LazyLock<Regex> = LazyLock::new(|| pattern(r"`[^`]+`"));
static SNAKE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[a-z]+(_[a-z0-9]+)+\b"));

/// It has no examples and no links, and names things as JavaScript does.
pub fn comment(docs: &str) -> String {
    let text = EXAMPLE.replace_all(docs, "");
    let text = LINK.replace_all(&text, "$1$2");
    let text = CODE.replace_all(&text, |code: &Captures<'_>| {
        let code = SNAKE.replace_all(&code[0], |name: &Captures<'_>| camel(&name[0]));
        if code == "`None`" { "`null`".into() } else { code.replace("::", ".") }
    });
    if text.is_empty() {
        String::new()
    } else {
        format!("/** {} */\n", text.replace("*/", "* /").replace('\n', "\n * "))
    }
}
