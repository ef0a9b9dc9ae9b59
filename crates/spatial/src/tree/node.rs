//! How the tree lies in its storage.
//!
//! A branch holds the boxes of both its children, so a search reads one node for two tests and never reads a leaf. All
//! that a leaf needs of its own is a note of where it hangs. There are as many leaves as branches, less one, so each
//! node houses one branch and one such note, which have nothing to do with each other and have separate free lists.
//!
//! Node 0 is the header. Its first child is the root, its second counts the leaves, and its places head the free lists.

use crate::Aabb;
use heft3d_math::lanes::Vec3;

/// One element of a tree's storage.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Node {
    /// For each axis, both children's low faces, and then their high faces negated. So one vector operation on an axis
    /// serves all four.
    pub(super) faces: [[[f32; 2]; 2]; 3],
    pub(super) tags: [Tag; 2],
    /// Where the branch and the leaf with this index hang, by [`Kind`].
    pub(super) places: [Place; 2],
}

impl Node {
    #[inline(always)]
    pub(super) fn child(&self, side: usize) -> Child {
        let [x, y, z] = &self.faces;
        let corner = |end: usize| Vec3::new(x[end][side], y[end][side], z[end][side]);
        Child { bounds: Aabb { min: corner(0), max: -corner(1) }, tag: self.tags[side] }
    }

    #[inline(always)]
    pub(super) fn children(&self) -> [Child; 2] {
        [self.child(0), self.child(1)]
    }

    #[inline(always)]
    pub(super) fn set_child(&mut self, side: usize, Child { bounds: Aabb { min, max }, tag }: Child) {
        for (axis, [lows, highs]) in self.faces.iter_mut().enumerate() {
            (lows[side], highs[side]) = (min.to_array()[axis], -max.to_array()[axis]);
        }
        self.tags[side] = tag;
    }
}

/// A growable array in which a [`Tree`](super::Tree) keeps all its state.
///
/// The tree asks only for indices below `len`, and calls `get_mut` only to change a node.
#[expect(clippy::len_without_is_empty, reason = "implementors supply only what the tree calls")]
pub trait Nodes {
    /// The number of nodes.
    fn len(&self) -> u32;
    /// Appends a node.
    fn push(&mut self, node: Node);
    /// A node to read.
    fn get(&self, index: u32) -> &Node;
    /// A node to change.
    fn get_mut(&mut self, index: u32) -> &mut Node;
}

impl Nodes for Vec<Node> {
    #[inline(always)]
    fn len(&self) -> u32 {
        Vec::len(self) as u32
    }
    #[inline(always)]
    fn push(&mut self, node: Node) {
        Vec::push(self, node);
    }
    #[inline(always)]
    fn get(&self, index: u32) -> &Node {
        &self[index as usize]
    }
    #[inline(always)]
    fn get_mut(&mut self, index: u32) -> &mut Node {
        &mut self[index as usize]
    }
}

pub(super) const HEADER: u32 = 0;

/// The bit that marks a child as a leaf, and a place as free.
const MARK: u32 = 1 << 31;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Branch,
    Leaf,
}

/// A leaf or a branch, as its parent knows it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Child {
    pub bounds: Aabb,
    pub tag: Tag,
}

/// Which leaf or branch a child is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
pub(super) struct Tag {
    link: u32,
    /// A leaf's payload or a branch's height.
    pub value: u32,
}

impl Child {
    #[inline(always)]
    pub fn leaf(index: u32, bounds: Aabb, payload: u32) -> Self {
        Self { bounds, tag: Tag::leaf(index, payload) }
    }

    #[inline(always)]
    pub fn branch(index: u32, [a, b]: &[Self; 2]) -> Self {
        Self {
            bounds: a.bounds.union(&b.bounds),
            tag: Tag { link: index, value: 1 + a.tag.height().max(b.tag.height()) },
        }
    }
}

impl Tag {
    #[inline(always)]
    pub const fn leaf(index: u32, payload: u32) -> Self {
        Self { link: index | MARK, value: payload }
    }

    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        self.link & MARK != 0
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        if self.is_leaf() { Kind::Leaf } else { Kind::Branch }
    }

    #[inline(always)]
    pub fn index(&self) -> u32 {
        self.link & !MARK
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        if self.is_leaf() { 0 } else { self.value }
    }
}

/// One side of a branch, or a link in a free list.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Place(u32);

impl Place {
    pub const ROOT: Self = Self::new(HEADER, 0);

    #[inline(always)]
    pub const fn new(branch: u32, side: usize) -> Self {
        Self(branch << 1 | side as u32)
    }

    /// A link to the free node `next`; the header ends the list.
    #[inline(always)]
    pub const fn free(next: u32) -> Self {
        Self(next << 1 | MARK)
    }

    #[inline(always)]
    pub fn is_free(self) -> bool {
        self.0 & MARK != 0
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        (self.0 & !MARK) >> 1
    }

    #[inline(always)]
    pub fn side(self) -> usize {
        (self.0 & 1) as usize
    }

    #[inline(always)]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}
