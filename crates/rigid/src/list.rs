//! Lists threaded through the objects' own records, so that they own no memory and are copied with their pages.

use crate::id::NONE;
use heft3d_state::Record;
use std::iter;

/// A node's neighbours.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct Link {
    previous: u32,
    next: u32,
}

impl Link {
    pub fn next(self) -> Option<u32> {
        (self.next != NONE).then_some(self.next)
    }
}

/// A table whose records hold links.
pub trait Links {
    fn link(&self, node: u32) -> &Link;
    fn link_mut(&mut self, node: u32) -> &mut Link;
}

/// Implements [`Links`] for an arena of records with a `link`, or with `links` for their two ends.
macro_rules! linked {
    ($record:ty, link) => {
        $crate::list::linked!($record, |arena, node| arena[node].link);
    };
    ($record:ty, links) => {
        $crate::list::linked!($record, |arena, node| arena[node / 2].links[node as usize % 2]);
    };
    ($record:ty, |$arena:ident, $node:ident| $place:expr) => {
        impl $crate::list::Links for heft3d_state::Arena<$record> {
            #[inline]
            fn link(&self, $node: u32) -> &$crate::list::Link {
                let $arena = self;
                &$place
            }

            #[inline]
            fn link_mut(&mut self, $node: u32) -> &mut $crate::list::Link {
                let $arena = self;
                &mut $place
            }
        }
    };
}
pub(crate) use linked;

/// The node for one end of a pair or a joint. Half of it is the index again.
pub fn end_node(index: u32, end: usize) -> u32 {
    index * 2 + end as u32
}

/// Nodes in the order in which they were added.
#[derive(Clone, Copy, Record)]
#[history]
pub struct List {
    first: u32,
    last: u32,
    len: u32,
}

impl Default for List {
    fn default() -> Self {
        Self { first: NONE, last: NONE, len: 0 }
    }
}

impl List {
    pub fn len(self) -> u32 {
        self.len
    }

    pub fn first(self) -> Option<u32> {
        (self.len > 0).then_some(self.first)
    }

    pub fn iter(self, links: &impl Links) -> impl Iterator<Item = u32> {
        let mut walk = self.walk();
        iter::from_fn(move || walk.next(links))
    }

    /// A walk that borrows nothing between nodes. The node that it last gave may be removed or moved.
    pub fn walk(self) -> Walk {
        Walk(self.first)
    }

    pub fn push(&mut self, links: &mut impl Links, node: u32) {
        *links.link_mut(node) = Link { previous: self.last, next: NONE };
        match self.last {
            NONE => self.first = node,
            last => links.link_mut(last).next = node,
        }
        self.last = node;
        self.len += 1;
    }

    pub fn remove(&mut self, links: &mut impl Links, node: u32) {
        let Link { previous, next } = *links.link(node);
        match previous {
            NONE => self.first = next,
            _ => links.link_mut(previous).next = next,
        }
        match next {
            NONE => self.last = previous,
            _ => links.link_mut(next).previous = previous,
        }
        self.len -= 1;
    }
}

pub struct Walk(u32);

impl Walk {
    #[inline]
    pub fn next(&mut self, links: &impl Links) -> Option<u32> {
        let node = (self.0 != NONE).then_some(self.0)?;
        self.0 = links.link(node).next;
        Some(node)
    }
}
