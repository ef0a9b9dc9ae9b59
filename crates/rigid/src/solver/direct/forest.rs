//! A spanning forest of bodies and joints, which tells how much hangs from each joint.

use crate::id::NONE;
use heft3d_math::{Matrix, Vector};

/// Bodies taken as one, about an origin near them.
#[derive(Clone, Copy, Default)]
pub struct Bulk {
    pub mass: f64,
    moment: Vector,
    inertia: Matrix,
}

/// The inertia that a point has for each kilogram.
fn spread(offset: &Vector) -> Matrix {
    Matrix::from_diagonal_element(offset.norm_squared()) - offset * offset.transpose()
}

impl Bulk {
    pub fn new(mass: f64, centre: &Vector, inertia: &Matrix) -> Self {
        Self { mass, moment: centre * mass, inertia: inertia + spread(centre) * mass }
    }

    pub fn plus(self, factor: f64, other: &Self) -> Self {
        Self {
            mass: self.mass + other.mass * factor,
            moment: self.moment + other.moment * factor,
            inertia: self.inertia + other.inertia * factor,
        }
    }

    pub fn centre(&self) -> Vector {
        self.moment / self.mass
    }

    /// Its inertia about a point.
    pub fn about(&self, point: &Vector) -> Matrix {
        self.inertia + (spread(&(self.centre() - point)) - spread(&self.centre())) * self.mass
    }
}

/// A body's place in the forest. `NONE` stands for the ground, as a node, and for no edge.
#[derive(Clone, Copy)]
pub struct Shoot {
    pub parent: u32,
    pub edge: u32,
    root: u32,
    /// It and all that hangs from it.
    pub bulk: Bulk,
}

/// It grows breadth first from the ground, and then from the heaviest body that is left.
#[derive(Default)]
pub struct Forest {
    pub shoots: Vec<Shoot>,
    /// Each body comes after its parent.
    pub order: Vec<u32>,
    /// Each end of each edge: its node, the edge, and the node at the other end.
    ends: Vec<[u32; 3]>,
    by_mass: Vec<u32>,
    reached: Vec<bool>,
}

impl Forest {
    /// `edges` gives the number of each, and its nodes. One beyond the bodies is the ground.
    pub fn grow(&mut self, bodies: impl Iterator<Item = Bulk>, edges: impl Iterator<Item = (u32, [u32; 2])>) {
        self.shoots.clear();
        self.shoots.extend(bodies.map(|bulk| Shoot { parent: NONE, edge: NONE, root: NONE, bulk }));
        let count = self.shoots.len();
        self.ends.clear();
        for (edge, nodes) in edges {
            let [a, b] = nodes.map(|node| if (node as usize) < count { node } else { NONE });
            self.ends.extend([[a, edge, b], [b, edge, a]]);
        }
        self.ends.sort_unstable();
        self.by_mass.clear();
        self.by_mass.extend(0..count as u32);
        let mass = |node: &u32| self.shoots[*node as usize].bulk.mass;
        self.by_mass.sort_unstable_by(|a, b| mass(b).total_cmp(&mass(a)).then(a.cmp(b)));
        self.reached.clear();
        self.reached.resize(count, false);
        self.order.clear();

        self.spread_from(NONE);
        for at in 0..count {
            if !self.reached[self.by_mass[at] as usize] {
                self.spread_from(self.by_mass[at]);
            }
        }
        for &node in self.order.iter().rev() {
            let Shoot { parent, bulk, .. } = self.shoots[node as usize];
            self.shoots
                .get_mut(parent as usize)
                .into_iter()
                .for_each(|parent| parent.bulk = parent.bulk.plus(1.0, &bulk));
        }
    }

    fn spread_from(&mut self, root: u32) {
        if root != NONE {
            (self.reached[root as usize], self.shoots[root as usize].root) = (true, root);
            self.order.push(root);
        }
        let (mut next, mut at) = (Some(root), self.order.len());
        while let Some(parent) = next {
            let ends = self.ends[self.ends.partition_point(|end| end[0] < parent)..].iter();
            for &[_, edge, node] in ends.take_while(|end| end[0] == parent) {
                if node != NONE && !std::mem::replace(&mut self.reached[node as usize], true) {
                    self.shoots[node as usize] = Shoot { parent, edge, root, ..self.shoots[node as usize] };
                    self.order.push(node);
                }
            }
            (next, at) = (self.order.get(at).copied(), at + 1);
        }
    }

    /// What moves with each end of a joint, in the forest or not; `None` where that is the ground.
    pub fn sides(&self, edge: u32, nodes: [u32; 2]) -> [Option<Bulk>; 2] {
        let shoots = nodes.map(|node| self.shoots.get(node as usize));
        [0, 1].map(|end| {
            let (own, other) = (shoots[end]?, shoots[1 - end]);
            let whole = self.shoots.get(own.root as usize).map(|root| root.bulk);
            match other {
                Some(child) if child.edge == edge => whole.map(|whole| whole.plus(-1.0, &child.bulk)),
                Some(other) if other.root == own.root => Some(own.bulk),
                _ => whole.or(Some(own.bulk)),
            }
        })
    }
}
