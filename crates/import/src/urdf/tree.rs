//! How a robot's links hang together.

use super::sieve::Robot;
use crate::error::Fault;
use std::collections::BTreeMap;

pub struct Tree {
    /// The links, parents first.
    pub order: Vec<usize>,
    /// By link, the joint whose child it is.
    pub hung_by: Vec<Option<usize>>,
    /// By joint, its parent and its child.
    pub ends: Vec<[usize; 2]>,
}

/// The place of each name in its list, if no two are the same.
pub fn index<'a>(kind: &str, names: impl Iterator<Item = &'a str>) -> Result<BTreeMap<&'a str, usize>, Fault> {
    let mut places = BTreeMap::new();
    match names.enumerate().find(|&(place, name)| places.insert(name, place).is_some()) {
        Some((_, name)) => Err(Fault::at(name, format_args!("two {kind} have this name"))),
        None => Ok(places),
    }
}

impl Tree {
    pub fn of(Robot { links, joints }: &Robot) -> Result<Self, Fault> {
        let (places, name) = (index("links", links.iter().map(|it| &*it.0.name))?, |link: usize| &links[link].0.name);
        let (mut hung_by, mut children, mut ends) =
            (vec![None; links.len()], vec![Vec::new(); links.len()], Vec::new());
        for (index, (joint, _)) in joints.iter().enumerate() {
            let find = |link: &str| {
                places
                    .get(link)
                    .copied()
                    .ok_or_else(|| Fault::at(&joint.name, format_args!("there is no link {link:?}")))
            };
            let [parent, child] = [find(&joint.parent.link)?, find(&joint.child.link)?];
            if hung_by[child].replace(index).is_some() {
                return Err(Fault::at(name(child), "it is the child of two joints, but a robot must be a tree"));
            }
            children[parent].push(child);
            ends.push([parent, child]);
        }
        let mut order: Vec<usize> = (0..links.len()).filter(|&link| hung_by[link].is_none()).collect();
        if let [a, b, ..] = order[..] {
            return Err(Fault::new(format_args!(
                "no joint connects {:?} and {:?}: a robot has one root",
                name(a),
                name(b)
            )));
        }
        let (mut next, mut reached) = (0, vec![false; links.len()]);
        while let Some(&link) = order.get(next) {
            order.extend(&children[link]);
            (reached[link], next) = (true, next + 1);
        }
        match reached.iter().position(|&reached| !reached) {
            Some(link) => Err(Fault::at(name(link), "it hangs from a cycle of joints")),
            None if links.is_empty() => Err(Fault::new("the robot has no links")),
            None => Ok(Self { order, hung_by, ends }),
        }
    }

    pub fn root(&self) -> usize {
        self.order[0]
    }
}
