//! A file's collision rules, as named groups. Those leave the world's layers to the game.

use crate::Scene;
use crate::error::Fault;
use crate::limits::MAX_GROUPS;
use heft3d::state::{Digest, Hasher};
use std::collections::BTreeMap;
use std::sync::Arc;

impl Scene {
    /// Puts colliders of equal class in one group, and parts the groups that do not `meet`.
    ///
    /// A collider is known by its body and its place in that.
    pub(crate) fn group<Class: Ord>(
        &mut self,
        colliders: impl IntoIterator<Item = ([usize; 2], Class)>,
        meet: impl Fn(&Class, &Class) -> bool,
    ) -> Result<(), Fault> {
        let mut members: BTreeMap<Class, Vec<[usize; 2]>> = BTreeMap::new();
        for (collider, class) in colliders {
            members.entry(class).or_default().push(collider);
            Fault::check_count("combinations of collision groups or filters", members.len(), MAX_GROUPS)?;
        }
        let mut parted = Vec::new();
        for (i, a) in (0_u32..).zip(members.keys()) {
            let later = (0..).zip(members.keys()).skip(i as usize);
            parted.extend(later.filter(|(_, b)| !meet(a, b) || !meet(b, a)).map(|(j, _)| [i, j]));
        }
        // The names of another file's groups differ, unless its rules are the same.
        let mut rules = Hasher::default();
        parted.feed(&mut rules);
        self.bodies.iter().for_each(|body| body.desc.name.feed(&mut rules));
        let (rules, mut names) = (rules.finish(), BTreeMap::<u32, Arc<str>>::new());
        let mut name =
            |class: u32| names.entry(class).or_insert_with(|| format!("{rules:016x}/{class}").into()).clone();
        self.parted_groups = parted.into_iter().map(|pair| pair.map(&mut name)).collect();
        for (class, colliders) in (0..).zip(members.values()) {
            for &[body, collider] in colliders {
                self.bodies[body].desc.colliders[collider].group = names.get(&class).cloned();
            }
        }
        Ok(())
    }
}
