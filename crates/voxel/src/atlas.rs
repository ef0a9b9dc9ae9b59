//! A map from chunks to values whose clones share all that neither has changed, so that a checkpoint copies nothing.

use crate::block::{At, Block};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The chunks along a side of a page.
const PAGE: i32 = 4;

type Page<T> = [Option<Arc<T>>; 64];

pub struct Atlas<T> {
    /// None is empty, so equal maps have equal pages.
    pages: Arc<BTreeMap<At, Arc<Page<T>>>>,
    len: usize,
}

fn address(at: At) -> (At, usize) {
    let [x, y, z] = at.map(|along| along.rem_euclid(PAGE));
    (at.map(|along| along.div_euclid(PAGE)), ((y * PAGE + z) * PAGE + x) as usize)
}

fn entries<T>(at: At, page: &Page<T>) -> impl Iterator<Item = (At, &Arc<T>)> {
    let places = Block { low: at.map(|along| along * PAGE), high: at.map(|along| along * PAGE + PAGE - 1) }.places();
    places.zip(page).filter_map(|(at, value)| Some((at, value.as_ref()?)))
}

impl<T> Atlas<T> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, at: At) -> Option<&Arc<T>> {
        let (page, slot) = address(at);
        self.pages.get(&page)?[slot].as_ref()
    }

    /// Gives the value that was there.
    pub fn replace(&mut self, at: At, value: Option<Arc<T>>) -> Option<Arc<T>> {
        let ((page, slot), pages) = (address(at), Arc::make_mut(&mut self.pages));
        let values = Arc::make_mut(pages.entry(page).or_insert_with(|| Arc::new([const { None }; 64])));
        self.len += usize::from(value.is_some());
        let old = std::mem::replace(&mut values[slot], value);
        self.len -= usize::from(old.is_some());
        if values.iter().all(Option::is_none) {
            pages.remove(&page);
        }
        old
    }

    /// In an order that depends only on the places.
    pub fn iter(&self) -> impl Iterator<Item = (At, &Arc<T>)> {
        self.pages.iter().flat_map(|(&at, page)| entries(at, page))
    }

    /// The places in a box of chunks that have a value. It costs the lesser of the box and the map.
    pub fn places_in(&self, chunks: &Block) -> Vec<At> {
        if chunks.count() <= self.len as f64 {
            return chunks.places().filter(|&at| self.get(at).is_some()).collect();
        }
        self.iter().map(|(at, _)| at).filter(|&at| chunks.distance(at) == 0).collect()
    }
}

impl<T> Default for Atlas<T> {
    fn default() -> Self {
        Self { pages: Arc::default(), len: 0 }
    }
}

impl<T> Clone for Atlas<T> {
    fn clone(&self) -> Self {
        Self { pages: Arc::clone(&self.pages), len: self.len }
    }
}
