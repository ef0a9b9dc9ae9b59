//! Makes files that this build would not write, for testing the readers.

use super::{HEADER, HISTORY, KEYFRAME, PREAMBLE, SUMMARY, Sections, announced, append};
use crate::{FileError, Payload};

/// A section, to be changed at will.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "docs/file-formats.md describes them")]
pub struct RawSection {
    pub tag: String,
    pub version: u32,
    pub payload: Vec<u8>,
}

/// A sound file whose sections have been through `edit`: first those in each keyframe, and then its own.
pub fn rewrite(file: &[u8], edit: &mut dyn FnMut(&mut Vec<RawSection>)) -> Result<Vec<u8>, FileError> {
    rewrite_from(file, PREAMBLE, edit)
}

fn rewrite_from(bytes: &[u8], at: usize, edit: &mut dyn FnMut(&mut Vec<RawSection>)) -> Result<Vec<u8>, FileError> {
    let (mut sections, mut raw) = (Sections::new(bytes, at), Vec::new());
    while !sections.is_done() {
        let Payload { part, version, bytes } = sections.take()?;
        let payload = if part == KEYFRAME && at > 0 { rewrite_from(bytes, 0, edit)? } else { bytes.to_vec() };
        raw.push(RawSection { tag: part.into(), version, payload });
    }
    edit(&mut raw);
    let mut out = bytes[..at].to_vec();
    for RawSection { tag, version, payload } in &raw {
        append(&mut out, Payload { part: tag, version: *version, bytes: payload })?;
    }
    Ok(out)
}

/// A sound file as another simulation revision would have written it, with history that this one cannot read.
pub fn with_revision(file: &[u8], revision: u32) -> Result<Vec<u8>, FileError> {
    rewrite(file, &mut |sections| {
        for section in sections {
            if section.tag == SUMMARY {
                section.payload[..4].copy_from_slice(&revision.to_le_bytes());
            } else if section.tag.ends_with(HISTORY) {
                section.version = revision;
                section.payload.reverse();
            }
        }
    })
}

/// Makes the checksums of any bytes match, so that damage reaches the decoders.
pub fn repair_checksums(file: &mut [u8]) {
    repair(file.get_mut(PREAMBLE..).unwrap_or_default(), true);
}

fn repair(mut bytes: &mut [u8], outermost: bool) {
    while let Some((header, rest)) = bytes.split_at_mut_checked(HEADER) {
        let (payload, rest) = rest.split_at_mut(announced(header).min(rest.len() as u64) as usize);
        if outermost && header.starts_with(KEYFRAME.as_bytes()) {
            repair(payload, false);
        }
        header[HEADER - 8..HEADER - 4].copy_from_slice(&crc32fast::hash(payload).to_le_bytes());
        let sum = crc32fast::hash(&header[..HEADER - 4]);
        header[HEADER - 4..].copy_from_slice(&sum.to_le_bytes());
        bytes = rest;
    }
}
