//! Makes sure that a layer will not exhaust the parser's stack or memory.

use super::binary;
use crate::files::{line_of, unmarked};
use crate::limits::MAX_DEPTH;
use logos::Logos;
use openusd::usda::{parser::Parser, token::Token};
use openusd::usdc;

/// The bytes to give the parser, for a layer with this extension in lower case.
pub fn vetted(bytes: &[u8], extension: &str) -> Result<Vec<u8>, String> {
    let mut bytes = unmarked(bytes).to_vec();
    trim_header(&mut bytes);
    if let Some(text) = str::from_utf8(&bytes).ok().filter(|text| text.starts_with("#usda")) {
        bytes = respelt(text).into_bytes();
    }
    check(&bytes, extension).map(|()| bytes)
}

/// The parser takes a `#usda 1.0` line with spaces at its end for a comment.
fn trim_header(bytes: &mut Vec<u8>) {
    if bytes.starts_with(b"#usda") {
        let end = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(bytes.len());
        bytes.drain(bytes[..end].trim_ascii_end().len()..end);
    }
}

/// USD allows `.5`, `5.` and comments after `//`, which the parser does not.
fn respelt(text: &str) -> String {
    let (mut lexer, mut plain, mut copied, mut last) = (Token::lexer(text), String::new(), 0, (None, 0));
    while let Some(token) = lexer.next() {
        let span = lexer.span();
        let mut insert = |at: usize, added: char| {
            plain += &text[std::mem::replace(&mut copied, at)..at];
            plain.push(added);
        };
        let before_digit = lexer.remainder().starts_with(|next: char| next.is_ascii_digit());
        match (&token, &last) {
            (Ok(Token::Punctuation('.')), (Some(Token::Number(_)), end)) if *end == span.start => insert(span.end, '0'),
            (Ok(Token::Punctuation('.')), _) if before_digit => insert(span.start, '0'),
            (Err(()), _) if text[span.start..].starts_with("//") => {
                insert(span.start, '#');
                lexer.bump(lexer.remainder().find(['\r', '\n']).unwrap_or(lexer.remainder().len()));
            }
            (Err(()), _) => break,
            _ => {}
        }
        last = (token.ok(), span.end);
    }
    plain + &text[copied..]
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
                let line = line_of(bytes, span.start);
                let found: String = text[span.start..].chars().take(12).collect();
                let cause = match found.starts_with(|first: char| first.is_alphabetic()) {
                    true => "a property's name that is not ASCII, which can be read only from a .usdc file",
                    false => "a stray character, or a quote that is never closed",
                };
                return Err(format!("line {line}: {cause}, at {found:?}"));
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
