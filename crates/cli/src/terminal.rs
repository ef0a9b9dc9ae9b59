//! Everything that is printed passes through here, so that a file's text cannot command the terminal.

use crate::failure::Failure;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Writes to standard output. A reader that has left, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure::Print(error)),
        _ => Ok(()),
    }
}

/// Writes one line to standard error.
pub fn complain(label: &str, text: &str) {
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {}", printable(text));
}

/// A bar on standard error, if that is a terminal. It is wiped when dropped.
pub fn progress(doing: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} steps, {eta} left");
    let bar = ProgressBar::new(steps).with_style(style.expect("the template is well formed"));
    bar.with_message(doing).with_finish(ProgressFinish::AndClear)
}

/// `text` with its control characters escaped.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_control(c) { c.escape_default().collect() } else { String::from(c) }).collect()
}

/// Writes `value` as a line of JSON in which every control character is escaped.
pub fn json_line(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, EscapeControls))?;
    writeln!(out)
}

/// Counts Unicode's line breaks and the characters that reverse the text after them.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// JSON itself only demands escapes below U+0020, but terminals obey later characters too.
struct EscapeControls;

impl serde_json::ser::Formatter for EscapeControls {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, mut text: &str) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|&(_, c)| is_control(c)) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn json_keeps_a_name_whole_without_printing_its_control_characters() {
        let (name, mut line) = ("é\u{1b}[2J\u{7f}\u{9b}\u{202e}箱", Vec::new());
        super::json_line(&mut line, &name).unwrap();
        assert_eq!(serde_json::from_slice::<String>(&line).unwrap(), name);
        assert_eq!(String::from_utf8(line).unwrap(), "\"é\\u001b[2J\\u007f\\u009b\\u202e箱\"\n");
    }
}
