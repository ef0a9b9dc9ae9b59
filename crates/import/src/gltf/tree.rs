//! How nodes hang together, where they are, and what they are called.

use super::document::{Document, Node};
use crate::clip::Local;
use crate::error::Fault;
use crate::frame::Frame;
use crate::limits::MAX_NODE_DEPTH;
use crate::units::Units;
use heft3d::math::Matrix;
use heft3d::math::nalgebra::Quaternion;
use heft3d::{Rotation, Vector};
use std::collections::BTreeSet;

/// Each list but the order is by node.
pub struct Tree {
    /// The nodes of the scene, parents first. A file that has no scene shows all.
    pub order: Vec<usize>,
    pub parents: Vec<Option<usize>>,
    /// No two are the same.
    pub names: Vec<String>,
    pub locals: Vec<Local>,
    /// In the scene.
    pub frames: Vec<Frame>,
    /// That which the roots are in.
    pub top: Frame,
}

impl Tree {
    pub fn of(document: &Document, units: &Units) -> Result<Self, Fault> {
        let (nodes, names) = (&document.nodes, unique("node", document.nodes.iter().map(|node| &*node.name)));
        let (mut parents, mut locals) = (vec![None; nodes.len()], Vec::new());
        for (index, node) in nodes.iter().enumerate() {
            locals.push(local(node).map_err(|fault| Fault::at(&names[index], fault))?);
            for &child in &node.children {
                child.of(nodes, "node").map_err(|fault| Fault::at(&names[index], fault))?;
                if parents[child.0].replace(index).is_some() {
                    return Err(Fault::at(
                        &names[child.0],
                        "it is a child twice over, but nodes must be trees with no cycle",
                    ));
                }
            }
        }
        let top = Frame::linear(Matrix::identity() * units.metres);
        let mut tree = Self { order: Vec::new(), frames: vec![top; nodes.len()], parents, names, locals, top };
        let all = tree.place(nodes)?;

        let mut shown = vec![document.scenes.is_empty(); nodes.len()];
        let scene =
            document.scene.map(|scene| scene.of(&document.scenes, "scene")).transpose()?.or(document.scenes.first());
        for &root in scene.iter().flat_map(|scene| &scene.nodes) {
            root.of(nodes, "node").map_err(|fault| Fault::at("the scene", fault))?;
            shown[root.0] = true;
        }
        for node in all {
            shown[node] |= tree.parents[node].is_some_and(|parent| shown[parent]);
            tree.order.extend(shown[node].then_some(node));
        }
        Ok(tree)
    }

    /// Works out the frames, and gives every node, depth first.
    fn place(&mut self, nodes: &[Node]) -> Result<Vec<usize>, Fault> {
        let roots = (0..nodes.len()).rev().filter(|&node| self.parents[node].is_none());
        let (mut all, mut pending): (_, Vec<_>) = (Vec::new(), roots.map(|root| (root, 1)).collect());
        let mut reached = vec![false; nodes.len()];
        while let Some((node, depth)) = pending.pop() {
            Fault::check_count("levels of nested nodes", depth, MAX_NODE_DEPTH)?;
            self.frames[node] =
                self.parents[node].map_or(self.top, |parent| self.frames[parent]) * self.locals[node].frame();
            pending.extend(nodes[node].children.iter().rev().map(|child| (child.0, depth + 1)));
            all.push(node);
            reached[node] = true;
        }
        match reached.iter().position(|&reached| !reached) {
            Some(node) => Err(Fault::at(&self.names[node], "it is in a cycle of nodes, or below one")),
            None => Ok(all),
        }
    }
}

/// A name for each of a list of this `kind`. One that is empty or taken gets its index.
pub fn unique<'a>(kind: &str, names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let (given, mut used): (BTreeSet<&str>, _) = (names.clone().collect(), BTreeSet::new());
    let name = |(index, name): (usize, &'a str)| {
        if !name.is_empty() && used.insert(name) {
            return name.into();
        }
        let mut made = if name.is_empty() { format!("{kind} {index}") } else { format!("{name} ({kind} {index})") };
        while given.contains(&*made) {
            made.push('\'');
        }
        made
    };
    names.enumerate().map(name).collect()
}

pub fn rotation(parts: Option<[f64; 4]>) -> Result<Rotation, Fault> {
    let turn = parts.map_or(Some(Rotation::identity()), |parts| Rotation::try_new(Quaternion::from(parts), 0.0));
    turn.filter(|turn| turn.norm() > 0.5).ok_or_else(|| Fault::new("a rotation must be a unit quaternion"))
}

fn local(node: &Node) -> Result<Local, Fault> {
    Ok(match &node.matrix {
        Some(numbers) => Local::Matrix(Frame::from_columns(numbers)),
        None => Local::Parts(
            node.translation.into(),
            rotation(node.rotation)?,
            node.scale.map_or(Vector::repeat(1.0), Into::into),
        ),
    })
}
