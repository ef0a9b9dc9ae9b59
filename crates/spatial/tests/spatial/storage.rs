//! What the tree asks of its storage: all state is there, every write is a change, and the reads are few.

use super::*;
use heft3d_spatial::Node;
use std::cell::Cell;

#[derive(Default)]
struct Watched {
    nodes: Vec<Node>,
    reads: Cell<u32>,
    /// The node last lent for writing, as it was.
    lent: Option<(u32, Node)>,
}

impl Nodes for Watched {
    fn len(&self) -> u32 {
        self.nodes.len() as u32
    }
    fn push(&mut self, node: Node) {
        self.nodes.push(node);
    }
    fn get(&self, index: u32) -> &Node {
        self.reads.set(self.reads.get() + 1);
        &self.nodes[index as usize]
    }
    fn get_mut(&mut self, index: u32) -> &mut Node {
        if let Some((last, before)) = self.lent.replace((index, self.nodes[index as usize])) {
            assert_ne!(self.nodes[last as usize], before, "a write changed nothing");
        }
        &mut self.nodes[index as usize]
    }
}

#[test]
fn restoring_the_storage_restores_the_tree_and_its_future() {
    let (mut model, mut tree) = (Model::new(1, Vector::zeros()), Tree::new());
    for _ in 0..20 {
        let (mut rerun, mut copy) = (model.clone(), Tree::from_storage(tree.storage().clone()));
        (0..200).for_each(|_| model.edit(&mut tree));
        (0..200).for_each(|_| rerun.edit(&mut copy));
        assert_eq!((tree.storage(), &model), (copy.storage(), &rerun));
    }
    tree.storage_mut().clear();
    assert!(tree.is_empty());
}

#[test]
fn every_write_is_a_change_and_the_storage_grows_only_with_the_boxes() {
    let (mut model, mut tree) = (Model::new(2, Vector::zeros()), Tree::<Watched>::default());
    let mut most = 0;
    for _ in 0..10_000 {
        model.edit(&mut tree);
        most = most.max(tree.len());
        assert_eq!(tree.storage().len(), most + 1);
    }
}

#[test]
fn a_handle_to_no_box_changes_nothing() {
    let (mut tree, bounds) = (Tree::new(), cube(Vector::zeros(), 1.0));
    tree.remove(Leaf::default());
    let leaves = [0, 1, 2].map(|payload| tree.insert(bounds, payload));
    tree.remove(leaves[1]);
    let (before, mut later) = (tree.storage().clone(), tree.clone());
    let unborn = [3, 4].map(|payload| later.insert(bounds, payload))[1];
    for leaf in [Leaf::default(), leaves[1], unborn] {
        tree.remove(leaf);
        tree.update(leaf, cube(Vector::x(), 1.0));
        assert_eq!((tree.bounds(leaf), tree.storage()), (None, &before));
    }
}

#[test]
fn sixteen_times_the_boxes_cost_less_than_twice_the_reads_for_each() {
    let layouts: [fn(f64, &mut Random) -> Aabb; 5] = [
        |index, _| cube(Vector::x() * index, 0.5),
        |_, _| cube(Vector::zeros(), 1.0),
        |index, _| cube(Vector::zeros(), index),
        |index, _| cube(Vector::zeros(), 1.0 / (1.0 + index)),
        |_, random| cube(random.direction() * 1e-3, 1.0),
    ];
    for (index, layout) in layouts.into_iter().enumerate() {
        let [few, many] = [1000, 16_000].map(|count| {
            let (mut tree, mut random) = (Tree::<Watched>::default(), Random::new(3));
            let leaves: Vec<_> = (0..count).map(|i| tree.insert(layout(i.into(), &mut random), i)).collect();
            (count..).zip(&leaves).for_each(|(i, &leaf)| tree.update(leaf, layout(i.into(), &mut random)));
            leaves.into_iter().for_each(|leaf| tree.remove(leaf));
            tree.storage().reads.get() / count
        });
        assert!(many < 2 * few, "layout {index}: {few} reads a box, then {many}");
    }
}
