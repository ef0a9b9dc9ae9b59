//! Assets: each is in a file once, before the first section that refers to it by number.

use crate::container::{self, ASSET};
use crate::{FileError, LoadOptions, Payload, SaveOptions, codec};
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::collections::BTreeMap;

/// In bytes. Each object that lacks an asset repeats its name in an error.
const LONGEST_NAME: usize = 1024;

/// Something large that never changes and that objects share, such as a mesh. Its clones should share its data.
pub trait Asset: Clone + Send + 'static {
    /// Names this type in files, for good.
    const KIND: &'static str;
    /// The version of the schema that [`schema`](Self::schema) gives.
    const VERSION: u32;

    /// A hash of its contents, the same on every target and in every release.
    fn fingerprint(&self) -> u64;

    /// What is stored of it.
    fn schema(&self) -> impl Serialize;

    /// Checks and rebuilds one, from any version up to [`VERSION`](Self::VERSION).
    fn read(payload: Payload<'_>) -> Result<Self, FileError>;
}

#[derive(Serialize, Deserialize)]
struct AssetV1<'a> {
    kind: &'a str,
    fingerprint: u64,
    #[serde(borrow)]
    content: Content<'a>,
}

#[derive(Serialize, Deserialize)]
enum Content<'a> {
    Stored { version: u32, bytes: &'a [u8] },
    Named(&'a str),
}

/// The assets that a file has so far.
pub struct AssetsOut {
    pub options: SaveOptions,
    numbers: BTreeMap<(&'static str, u64), u32>,
    /// The sections of those that are new, and the first fault in making them.
    unwritten: Result<Vec<u8>, FileError>,
}

impl AssetsOut {
    pub fn new(options: &SaveOptions) -> Self {
        Self { options: options.clone(), numbers: BTreeMap::new(), unwritten: Ok(Vec::new()) }
    }

    pub fn number<A: Asset>(&mut self, asset: &A) -> u32 {
        let (key, next) = ((A::KIND, asset.fingerprint()), self.numbers.len() as u32);
        let number = *self.numbers.entry(key).or_insert(next);
        if number == next
            && let Ok(out) = &mut self.unwritten
            && let Err(error) = append(out, asset, self.options.names.get(&key))
        {
            self.unwritten = Err(error);
        }
        number
    }

    /// Adds the sections of the new assets to `out`.
    pub fn flush(&mut self, out: &mut Vec<u8>) -> Result<(), FileError> {
        out.extend(std::mem::replace(&mut self.unwritten, Ok(Vec::new()))?);
        Ok(())
    }
}

fn append<A: Asset>(out: &mut Vec<u8>, asset: &A, name: Option<&String>) -> Result<(), FileError> {
    let stored;
    let content = match name {
        Some(name) if name.len() > LONGEST_NAME => {
            return Err(FileError::Unwritable { part: ASSET.into(), cause: too_long(name) });
        }
        Some(name) => Content::Named(name),
        None => {
            stored = codec::encode(A::KIND, &asset.schema())?;
            Content::Stored { version: A::VERSION, bytes: &stored }
        }
    };
    let bytes = codec::encode(ASSET, &AssetV1 { kind: A::KIND, fingerprint: asset.fingerprint(), content })?;
    container::append(out, Payload { part: ASSET, version: 1, bytes: &bytes })
}

fn too_long(name: &str) -> String {
    format!("a name has {} bytes, and the most is {LONGEST_NAME}", name.len())
}

/// A file's assets, each built when it is first asked for.
pub struct AssetsIn<'a> {
    pub options: LoadOptions,
    sections: Vec<Payload<'a>>,
    built: BTreeMap<u32, Box<dyn Any + Send>>,
    /// The part and the cause for each that was invalid, so that it is not built again for every object that uses it.
    invalid: BTreeMap<u32, (String, String)>,
}

impl<'a> AssetsIn<'a> {
    pub fn new(sections: Vec<Payload<'a>>, options: &LoadOptions) -> Self {
        Self { options: options.clone(), sections, built: BTreeMap::new(), invalid: BTreeMap::new() }
    }

    pub fn get<A: Asset>(&mut self, number: u32) -> Result<A, FileError> {
        if let Some((part, cause)) = self.invalid.get(&number) {
            return Err(FileError::invalid(part, cause));
        }
        self.build(number).inspect_err(|fault| {
            if let FileError::Invalid { part, cause } = fault {
                self.invalid.insert(number, (part.clone(), cause.clone()));
            }
        })
    }

    fn build<A: Asset>(&mut self, number: u32) -> Result<A, FileError> {
        let absent = || FileError::invalid(ASSET, format!("there is no {} with number {number}", A::KIND));
        let section = self.sections.get(number as usize).ok_or_else(absent)?;
        let AssetV1 { kind, fingerprint, content } = section.up_to(1)?.decode()?;
        if kind != A::KIND {
            return Err(absent());
        }
        let known = self.built.get(&number).and_then(|built| built.downcast_ref::<Option<A>>()).cloned();
        let asset = match (known, &content) {
            (Some(known), _) => known,
            (None, &Content::Named(name)) if name.len() > LONGEST_NAME => {
                return Err(FileError::invalid(ASSET, too_long(name)));
            }
            (None, &Content::Named(name)) => self.options.resolve(name),
            (None, &Content::Stored { version, bytes }) => {
                Some(A::read(Payload { part: kind, version, bytes }.up_to(A::VERSION)?)?)
            }
        };
        self.built.entry(number).or_insert_with(|| Box::new(asset.clone()));
        match (asset, content) {
            (Some(asset), Content::Named(name)) if asset.fingerprint() != fingerprint => {
                Err(FileError::ChangedAsset(name.into()))
            }
            (None, Content::Named(name)) => Err(FileError::MissingAsset(name.into())),
            (asset, _) => asset.ok_or_else(absent),
        }
    }
}
