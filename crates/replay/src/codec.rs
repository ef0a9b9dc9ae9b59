//! Values as bytes: bincode's fixed-width, little-endian form. No other module names bincode.

use crate::FileError;
use bincode::de::read::{Reader, SliceReader};
use bincode::de::{BorrowDecode, Decoder, DecoderImpl};
use bincode::error::DecodeError;
use bincode::serde::BorrowCompat;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub fn encode(part: &str, value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, FileError> {
    bincode::serde::encode_to_vec(value, bincode::config::legacy())
        .map_err(|cause| FileError::Unwritable { part: part.into(), cause: cause.to_string() })
}

/// Refuses a value that can be encoded but not decoded, while there is still time to mend its type.
pub fn check_readable<T: Serialize + DeserializeOwned>(part: &str, value: &T) -> Result<(), FileError> {
    const HINT: &str = "it could not be read back, as happens with serde's skip_serializing_if, tag and untagged";
    let read = Payload { part, version: 1, bytes: &encode(part, value)? }.decode::<T>().map(drop);
    read.map_err(|fault| FileError::Unwritable { part: part.into(), cause: format!("{HINT} ({fault})") })
}

/// The contents of a section, an asset or a command, in the schema of its version.
#[derive(Clone, Copy, Debug)]
pub struct Payload<'a> {
    pub(crate) part: &'a str,
    pub(crate) version: u32,
    pub(crate) bytes: &'a [u8],
}

impl<'a> Payload<'a> {
    /// The version of its schema, from 1. Decode an older one as the type of its day, and convert that.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Refuses a version above `newest`.
    pub fn up_to(self, newest: u32) -> Result<Self, FileError> {
        match self.version {
            0 => Err(self.invalid("it has version 0")),
            version if version > newest => Err(FileError::Newer { part: self.part.into(), version, newest }),
            _ => Ok(self),
        }
    }

    /// The whole of it as a `T`. No length in it can ask for more memory than it has bytes.
    pub fn decode<T: Deserialize<'a>>(&self) -> Result<T, FileError> {
        // bincode's limit is a constant, so all of it but the length of the input is claimed beforehand.
        const LIMIT: usize = usize::MAX;
        let mut decoder =
            DecoderImpl::new(SliceReader::new(self.bytes), bincode::config::legacy().with_limit::<LIMIT>(), ());
        let claimed = decoder.claim_bytes_read(LIMIT - self.bytes.len());
        match claimed.and_then(|()| BorrowCompat::<T>::borrow_decode(&mut decoder)) {
            Ok(_) if decoder.reader().peek_read(1).is_some() => Err(self.invalid("it has bytes left over")),
            Ok(BorrowCompat(value)) => Ok(value),
            Err(DecodeError::LimitExceeded | DecodeError::UnexpectedEnd { .. }) => {
                Err(self.invalid("it ends before its contents do"))
            }
            Err(DecodeError::OtherString(cause)) => Err(self.invalid(cause)),
            Err(cause) => Err(self.invalid(cause)),
        }
    }

    /// An error that names this part.
    pub fn invalid(&self, cause: impl std::fmt::Display) -> FileError {
        FileError::invalid(self.part, cause)
    }
}
