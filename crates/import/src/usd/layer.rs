//! Hands layers to the parser, once they are known not to exhaust its stack or memory.

use super::binary;
use logos::Logos;
use openusd::ar::{self, Asset, DefaultResolver, ResolvedPath, Resolver};
use openusd::usda::{parser::Parser, token::Token};
use openusd::usdc;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Cursor};

/// The deepest that prims, or a layer's brackets or values, may nest. The parser recurses at each level.
pub const MAX_DEPTH: usize = 128;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Finds layers on disk and in packages.
#[derive(Default)]
pub struct Files {
    disk: DefaultResolver,
    /// The parser opens a layer several times.
    checked: RefCell<BTreeSet<String>>,
}

impl Resolver for Files {
    fn create_identifier(&self, path: &str, anchor: Option<&ResolvedPath>) -> String {
        self.disk.create_identifier(path, anchor)
    }

    fn resolve(&self, path: &str) -> Option<ResolvedPath> {
        self.disk.resolve(path)
    }

    fn resolve_for_new_asset(&self, path: &str) -> Option<ResolvedPath> {
        self.disk.resolve_for_new_asset(path)
    }

    fn open_asset(&self, path: &ResolvedPath) -> io::Result<Box<dyn Asset>> {
        let name = path.to_string();
        if !ar::is_package_relative_path(&name) && !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut bytes = self.disk.open_asset(path)?.read_all()?;
        if bytes.starts_with(BYTE_ORDER_MARK) {
            bytes.drain(..BYTE_ORDER_MARK.len());
        }
        trim_header(&mut bytes);
        if !self.checked.borrow().contains(&name) {
            let extension = name.trim_end_matches(']').rsplit('.').next().unwrap_or_default();
            check(&bytes, &extension.to_ascii_lowercase()).map_err(io::Error::other)?;
            self.checked.borrow_mut().insert(name);
        }
        Ok(Box::new(Cursor::new(bytes)))
    }
}

/// The parser takes a `#usda 1.0` line with spaces at its end for a comment.
fn trim_header(bytes: &mut Vec<u8>) {
    if bytes.starts_with(b"#usda") {
        let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
        bytes.drain(bytes[..end].trim_ascii_end().len()..end);
    }
}

fn check(bytes: &[u8], extension: &str) -> Result<(), String> {
    let (is_binary, is_text) = (bytes.starts_with(usdc::MAGIC), bytes.starts_with(b"#usda"));
    match extension {
        _ if bytes.is_empty() => Err("it is empty".into()),
        "usdz" => Ok(()),
        "usdc" | "usd" if is_binary => binary::check(bytes),
        "usda" | "usd" if is_text => check_text(bytes),
        _ if is_binary => Err("it is binary USD: name it .usdc or .usd".into()),
        _ if is_text => Err("it is USD text: name it .usda or .usd".into()),
        _ if bytes.starts_with(b"PK") => Err("it is a zip archive: if it is a USD package, name it .usdz".into()),
        _ => Err("it is not USD, which starts with \"#usda\" in UTF-8 or with \"PXR-USDC\"".into()),
    }
}

/// Parses the text here because composition drops the line and column of an error.
fn check_text(bytes: &[u8]) -> Result<(), String> {
    let text = str::from_utf8(bytes).map_err(|cause| format!("it is not UTF-8: {cause}"))?;
    let mut depth = 0_usize;
    for (token, span) in Token::lexer(text).spanned() {
        match token {
            Err(()) => {
                let line = bytes[..span.start].split(|&byte| byte == b'\n').count();
                let found: String = text[span.start..].chars().take(12).collect();
                return Err(format!("line {line}: a stray character, or a quote that is never closed, at {found:?}"));
            }
            Ok(Token::Punctuation('{' | '(' | '[')) => depth += 1,
            Ok(Token::Punctuation('}' | ')' | ']')) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(format!("its brackets nest more than {MAX_DEPTH} deep"));
        }
    }
    let mut parser = Parser::new(text);
    let hint = if depth > 0 { "a bracket is never closed, so the file may be cut short" } else { "" };
    match (parser.parse(), parser.last_error_highlight()) {
        (Ok(_), _) if depth == 0 => Ok(()),
        (Ok(_), _) => Err(hint.into()),
        (Err(cause), place) => {
            let place = place.map(|at| format!("line {}, column {}: ", at.line, at.column)).unwrap_or_default();
            Err(format!("{place}{}{}{hint}", cause.root_cause(), if depth > 0 { "; " } else { "" }))
        }
    }
}
