mod cast;
mod motion;
mod node;
mod placement;
mod query;
mod refit;
#[cfg(test)]
mod tests;

pub use node::{Node, Nodes};

use crate::Aabb;
use node::{Child, HEADER, Kind, Place};

/// The most by which the heights of two siblings differ. It is loose enough to leave the shape of the tree to the
/// surface-area heuristic, and still keeps the height below 3.6 log₂ n whatever the boxes. That
/// bounds every recursion here.
const MAX_LEAN: u32 = 8;

/// A handle to a box in a [`Tree`]. The default names no box, and a later box may be given a removed one's handle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Leaf(u32);

/// A binary tree of up to 2³⁰ − 1 boxes, each with a payload, that stays good as they come, move and go.
///
/// Every edit takes logarithmic time, and only [`insert`](Self::insert) allocates. The order in which searches report
/// depends on the edits made so far, and on nothing else. A NaN in a stored box counts as no bound on that side.
#[derive(Clone, Debug, Default)]
pub struct Tree<S: Nodes = Vec<Node>>(S);

impl Tree {
    /// An empty tree in a `Vec`.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Nodes> Tree<S> {
    /// The tree held in `storage`, which is empty or was a tree's.
    #[doc(hidden)]
    pub fn from_storage(storage: S) -> Self {
        Self(storage)
    }

    /// The whole state of the tree.
    #[doc(hidden)]
    pub fn storage(&self) -> &S {
        &self.0
    }

    /// The whole state of the tree, to overwrite with an earlier one. The handles of that time become valid again.
    #[doc(hidden)]
    pub fn storage_mut(&mut self) -> &mut S {
        &mut self.0
    }

    /// The number of boxes.
    pub fn len(&self) -> u32 {
        if self.0.len() == 0 { 0 } else { self.0.get(HEADER).tags[1].value }
    }

    /// Whether there is no box.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The box of `leaf`, if it is in the tree.
    pub fn bounds(&self, leaf: Leaf) -> Option<Aabb> {
        self.place_of_leaf(leaf).map(|place| self.child(place).bounds)
    }

    /// Adds a box, which searches will report as `payload`.
    pub fn insert(&mut self, bounds: Aabb, payload: u32) -> Leaf {
        if self.0.len() == 0 {
            self.0.push(Node::default());
        }
        let (index, count) = (self.allocate(Kind::Leaf), self.len());
        let leaf = Child::leaf(index, bounds.without_nan(), payload);
        if count == 0 {
            self.hang(leaf, Place::ROOT);
        } else {
            let branch = self.allocate(Kind::Branch);
            self.attach(leaf, branch);
        }
        self.0.get_mut(HEADER).tags[1].value = count + 1;
        Leaf(index)
    }

    /// Takes a box out. Does nothing if `leaf` is not in the tree.
    pub fn remove(&mut self, leaf: Leaf) {
        let Some(place) = self.place_of_leaf(leaf) else { return };
        if place != Place::ROOT {
            self.detach(place);
            self.release(Kind::Branch, place.node());
        }
        self.release(Kind::Leaf, leaf.0);
        self.0.get_mut(HEADER).tags[1].value -= 1;
    }

    /// Pairs `leaf` with its best sibling under the unused `branch`.
    fn attach(&mut self, leaf: Child, branch: u32) {
        let place = self.best_sibling(&leaf.bounds);
        let pair = [self.child(place), leaf];
        self.hang(pair[0], Place::new(branch, 0));
        self.hang(pair[1], Place::new(branch, 1));
        self.hang(Child::branch(branch, &pair), place);
        self.refit(place.node());
    }

    /// Unhooks the leaf at `place`, whose branch is then unused.
    fn detach(&mut self, place: Place) {
        let above = self.place_of(Kind::Branch, place.node());
        self.hang(self.child(place.opposite()), above);
        self.refit(above.node());
    }

    fn allocate(&mut self, kind: Kind) -> u32 {
        if self.place_of(kind, HEADER).node() == HEADER {
            let index = self.0.len();
            self.0.push(Node::default());
            self.release(Kind::Branch, index);
            self.release(Kind::Leaf, index);
        }
        let index = self.place_of(kind, HEADER).node();
        self.set_place(kind, HEADER, self.place_of(kind, index));
        index
    }

    fn release(&mut self, kind: Kind, index: u32) {
        self.set_place(kind, index, Place::free(self.place_of(kind, HEADER).node()));
        self.set_place(kind, HEADER, Place::free(index));
    }

    #[inline(always)]
    fn hang(&mut self, child: Child, place: Place) {
        if self.child(place) != child {
            self.set_child(place, child);
        }
        self.set_place(child.tag.kind(), child.tag.index(), place);
    }

    #[inline(always)]
    fn child(&self, place: Place) -> Child {
        self.0.get(place.node()).child(place.side())
    }

    #[inline(always)]
    fn set_child(&mut self, place: Place, child: Child) {
        self.0.get_mut(place.node()).set_child(place.side(), child);
    }

    #[inline(always)]
    fn place_of(&self, kind: Kind, index: u32) -> Place {
        self.0.get(index).places[kind as usize]
    }

    #[inline(always)]
    fn set_place(&mut self, kind: Kind, index: u32, place: Place) {
        if self.place_of(kind, index) != place {
            self.0.get_mut(index).places[kind as usize] = place;
        }
    }

    #[inline(always)]
    fn place_of_leaf(&self, Leaf(index): Leaf) -> Option<Place> {
        (1..self.0.len()).contains(&index).then(|| self.place_of(Kind::Leaf, index)).filter(|place| !place.is_free())
    }
}
