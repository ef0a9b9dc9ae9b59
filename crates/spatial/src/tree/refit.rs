//! Mends the boxes above a change, and improves the tree on the way by the rotations of Kopta et al. (2012).

use super::node::{Child, HEADER, Kind, Nodes, Place};
use super::{MAX_LEAN, Tree};

impl<S: Nodes> Tree<S> {
    /// Works up from a branch whose children changed, until a box and its height come out as they were.
    pub(super) fn refit(&mut self, mut branch: u32) {
        while branch != HEADER {
            if !self.rebalance(branch) {
                self.tighten(branch);
            }
            let Some(parent) = self.report_to_parent(branch) else { return };
            branch = parent;
        }
    }

    /// Brings the parent's record of `branch` up to date. Returns the parent if that changed it.
    #[inline(always)]
    fn report_to_parent(&mut self, branch: u32) -> Option<u32> {
        let (record, place) =
            (Child::branch(branch, &self.0.get(branch).children), self.place_of(Kind::Branch, branch));
        (*self.child(place) != record).then(|| {
            *self.child_mut(place) = record;
            place.node()
        })
    }

    /// If `branch` leans too far, swaps its short child with its tallest grandchild and returns true.
    #[inline(always)]
    fn rebalance(&mut self, branch: u32) -> bool {
        let [a, b] = &self.0.get(branch).children;
        let leans = a.height().abs_diff(b.height()) > MAX_LEAN;
        if leans {
            self.lower_short_child(branch);
        }
        leans
    }

    #[cold]
    fn lower_short_child(&mut self, branch: u32) {
        let tall = self.taller_side(branch);
        let inner = self.child(tall).index();
        self.swap(tall.opposite(), self.taller_side(inner));
        // The inner branch now leans at least one less than the outer did, so this ends.
        self.rebalance(inner);
        self.report_to_parent(inner);
    }

    fn taller_side(&self, branch: u32) -> Place {
        let [a, b] = &self.0.get(branch).children;
        Place::new(branch, usize::from(b.height() > a.height()))
    }

    /// Swaps a child of `branch` with a grandchild, if that saves area and leaves both branches in balance.
    #[inline(always)]
    fn tighten(&mut self, branch: u32) {
        let children = &self.0.get(branch).children;
        let (mut best, mut best_saving) = (None, 0.0);
        for side in 0..2 {
            let (sinking, inner) = (&children[side], &children[1 - side]);
            if inner.is_leaf() {
                continue;
            }
            let (grandchildren, cost) = (&self.0.get(inner.index()).children, inner.bounds.cost());
            for inner_side in 0..2 {
                let (rising, staying) = (&grandchildren[inner_side], &grandchildren[1 - inner_side]);
                let saving = cost - sinking.bounds.union(&staying.bounds).cost();
                if saving > best_saving && is_balanced(rising, sinking, staying) {
                    best = Some((Place::new(branch, side), Place::new(inner.index(), inner_side)));
                    best_saving = saving;
                }
            }
        }
        if let Some((upper, lower)) = best {
            self.swap(upper, lower);
            self.report_to_parent(lower.node());
        }
    }

    fn swap(&mut self, a: Place, b: Place) {
        let (from_a, from_b) = (*self.child(a), *self.child(b));
        self.hang(from_a, b);
        self.hang(from_b, a);
    }
}

/// Whether a branch of `single` and a branch of `a` and `b` is in balance, both within and without.
#[inline(always)]
fn is_balanced(single: &Child, a: &Child, b: &Child) -> bool {
    let (a, b) = (a.height(), b.height());
    a.abs_diff(b) <= MAX_LEAN && single.height().abs_diff(1 + a.max(b)) <= MAX_LEAN
}
