//! How a skeleton's bones hang together.

use crate::{Bone, Error};

/// Each list but the order is by bone.
pub struct Tree {
    /// Parents first.
    pub order: Vec<u32>,
    /// The nearest limb among its ancestors.
    pub above: Vec<Option<usize>>,
    /// The limb that it moves with: itself, or else the one above, or else the root.
    pub rides_on: Vec<usize>,
}

impl Tree {
    /// Refuses a cycle, and limbs that do not all hang from one. Each parent must be in range.
    pub fn of(bones: &[Bone]) -> Result<Self, Error> {
        let parents: Vec<_> = bones.iter().map(|bone| bone.parent).collect();
        let order = parents_first(&parents).map_err(|bone| Error::Cycle(bones[bone].name.clone()))?;
        let (mut above, mut own) = (vec![None; bones.len()], vec![None; bones.len()]);
        for bone in order.iter().map(|&bone| bone as usize) {
            above[bone] = parents[bone].and_then(|parent| own[parent as usize]);
            own[bone] = if bones[bone].joint.is_some() { Some(bone) } else { above[bone] };
        }
        let roots: Vec<_> = (0..bones.len()).filter(|&bone| own[bone] == Some(bone) && above[bone].is_none()).collect();
        let [root] = roots[..] else { return Err(Error::Roots(roots.len())) };
        Ok(Self { order, above, rides_on: own.into_iter().map(|limb| limb.unwrap_or(root)).collect() })
    }
}

/// The bones with each after its parent, which must be in range; or one that is its own ancestor.
pub fn parents_first(parents: &[Option<u32>]) -> Result<Vec<u32>, usize> {
    let (mut order, mut seen_from) = (Vec::new(), vec![usize::MAX; parents.len()]);
    for start in 0..parents.len() {
        let (first, mut next) = (order.len(), Some(start));
        while let Some(bone) = next.filter(|&bone| seen_from[bone] >= start) {
            if std::mem::replace(&mut seen_from[bone], start) == start {
                return Err(bone);
            }
            order.push(bone as u32);
            next = parents[bone].map(|parent| parent as usize);
        }
        order[first..].reverse();
    }
    Ok(order)
}
