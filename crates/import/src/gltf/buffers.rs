//! Buffers, and the numbers in them. The `gltf` crate's own readers trust a file's counts and offsets.

use super::document::{Chunk, Document, Index};
use crate::error::Fault;
use crate::files::{Files, beside};
use crate::limits::MAX_MESH_ITEMS;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// The most numbers that are read in all. Accessors may share their bytes, or have none.
const MOST_NUMBERS: u64 = 8 * MAX_MESH_ITEMS as u64;

pub struct Buffers<'a> {
    document: &'a Document,
    bytes: Vec<Arc<[u8]>>,
    numbers_read: Cell<u64>,
}

/// A run of items in a view.
struct Run {
    view: Index,
    offset: u64,
    count: u64,
    width: usize,
    kind: ComponentType,
}

impl<'a> Buffers<'a> {
    pub fn load(document: &'a Document, mut chunk: Chunk<'_>, path: &Path, files: &Files) -> Result<Self, Fault> {
        let mut known: BTreeMap<_, Arc<[u8]>> = BTreeMap::new();
        let mut load = |buffer: &json::Buffer| {
            let bytes: Arc<[u8]> = match buffer.uri.as_deref() {
                None => chunk.take().ok_or_else(|| Fault::new("it has no uri, and is not a GLB's own"))?.into(),
                Some(uri) if uri.starts_with("data:") => {
                    let url = data_url::DataUrl::process(uri).map_err(Fault::new)?;
                    url.decode_to_vec().map_err(|cause| Fault::at("its base64 is damaged", cause))?.0.into()
                }
                Some(uri) => {
                    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                    let file = files.identify(&beside(path, &name).map_err(|fault| Fault::at(uri, fault))?);
                    let bytes = known.get(&file).cloned().map_or_else(|| files.read(&file), Ok);
                    known.entry(file).or_insert(bytes.map_err(|fault| Fault::at(&name, fault))?).clone()
                }
            };
            match (bytes.len() as u64, buffer.byte_length.0) {
                (has, stated) if has < stated => {
                    Err(Fault::new(format_args!("it is cut short: it has {has} of {stated} bytes")))
                }
                _ => Ok(bytes),
            }
        };
        let all = document.buffers.iter().enumerate();
        let bytes = all.map(|(index, buffer)| load(buffer).map_err(|it| Fault::at(format_args!("buffer {index}"), it)));
        Ok(Self { document, bytes: bytes.collect::<Result<_, _>>()?, numbers_read: Cell::new(0) })
    }

    /// The items of an accessor, which must each have `N` numbers.
    pub fn read<const N: usize>(&self, index: impl Into<Index>) -> Result<Vec<[f64; N]>, Fault> {
        let index = index.into();
        let accessor = index.of(&self.document.accessors, "accessor")?;
        self.items(accessor).map_err(|fault| Fault::at(format_args!("accessor {}", index.0), fault))
    }

    fn items<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f64; N]>, Fault> {
        let (Valid(GenericComponentType(kind)), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(Fault::new("its type or componentType is none of glTF's"));
        };
        let (count, offset) = (accessor.count.0, accessor.byte_offset.map_or(0, |offset| offset.0));
        if shape.multiplicity() != N {
            return Err(Fault::new(format_args!("its items must have {N} numbers, but have {}", shape.multiplicity())));
        }
        self.numbers_read.set(self.numbers_read.get().saturating_add(count.saturating_mul(N as u64)));
        if count > MAX_MESH_ITEMS as u64 * 3 || self.numbers_read.get() > MOST_NUMBERS {
            return Err(Fault::new(format_args!(
                "its count is too great: a scene may have at most {MOST_NUMBERS} numbers"
            )));
        }
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.numbers(Run { view: view.into(), offset, count, width: N, kind })?,
            None => vec![0.0; count as usize * N],
        };
        if let Some(sparse) = &accessor.sparse {
            let (count, places, values) = (sparse.count.0.min(count), &sparse.indices, &sparse.values);
            let Valid(IndexComponentType(whole)) = places.component_type else {
                return Err(Fault::new("its sparse indices are not integers"));
            };
            let places =
                Run { view: places.buffer_view.into(), offset: places.byte_offset.0, count, width: 1, kind: whole };
            let values = Run { view: values.buffer_view.into(), offset: values.byte_offset.0, count, width: N, kind };
            for (&place, value) in self.numbers(places)?.iter().zip(self.numbers(values)?.as_chunks::<N>().0) {
                let item = numbers.as_chunks_mut().0.get_mut(place as usize);
                *item.ok_or_else(|| Fault::new("a sparse index is past its count"))? = *value;
            }
        }
        if accessor.normalized {
            numbers.iter_mut().for_each(|number| *number = (*number / greatest(kind)).clamp(-1.0, 1.0));
        }
        match numbers.iter().all(|number| number.is_finite()) {
            true => Ok(numbers.as_chunks().0.to_vec()),
            false => Err(Fault::new("it has a number that is not finite")),
        }
    }

    fn numbers(&self, Run { view, offset, count, width, kind }: Run) -> Result<Vec<f64>, Fault> {
        let (view, size) = (view.of(&self.document.buffer_views, "buffer view")?, width * kind.size());
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        let bytes = part(
            Index::from(view.buffer).of(&self.bytes, "buffer")?,
            view.byte_offset.map_or(0, |it| it.0),
            view.byte_length.0,
        );
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let bytes = bytes
            .and_then(|bytes| part(bytes, offset, length))
            .ok_or_else(|| Fault::new("it reaches past its buffer view, or that past its buffer"))?;
        Ok(bytes
            .chunks(stride)
            .flat_map(|item| item[..size].chunks(kind.size()))
            .map(|bytes| number(bytes, kind))
            .collect())
    }
}

fn part(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn number(bytes: &[u8], kind: ComponentType) -> f64 {
    let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
    match kind {
        ComponentType::I8 => (word as i8).into(),
        ComponentType::I16 => (word as i16).into(),
        ComponentType::F32 => f32::from_bits(word).into(),
        _ => word.into(),
    }
}

/// The number that stands for one, where they are normalised.
fn greatest(kind: ComponentType) -> f64 {
    match kind {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => 1.0,
    }
}
