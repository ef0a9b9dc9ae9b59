//! Questions about the world. They are right at once after any edit or rewind, and change nothing.

mod cast;
mod overlap;
mod touching;

pub use cast::CastHit;
pub use overlap::Nearest;
pub use touching::ContactPatch;

use crate::{BodyId, BodyKind, ColliderRef, Error, Ray, RigidWorld};
use heft3d_state::Executor;
use std::fmt;

/// Items of a batch that a thread claims at a time.
const GRAIN: usize = 16;

/// Which colliders a question is about. At first, that is all but sensors and those of disabled bodies.
///
/// ```
/// use heft3d_rigid::{BodyDesc, Ray, RigidWorld, Shape};
///
/// let mut world = RigidWorld::default();
/// let ground = world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
/// let player = world.add_body(BodyDesc::dynamic().at([0.0, 1.0, 0.0]).collider(Shape::capsule(1.6, 0.3)))?;
/// let hit = world.query().excluding(&[player]).cast_ray(Ray::new([0.0, 5.0, 0.0], [0.0, -1.0, 0.0]))?;
/// assert_eq!(hit.map(|hit| (hit.body, hit.distance)), Some((ground, 5.0)));
/// # Ok::<(), heft3d_rigid::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub(crate) world: &'a RigidWorld,
    mask: Option<u64>,
    group: Option<&'a str>,
    sensors: bool,
    kinds: Option<&'a [BodyKind]>,
    excluded: &'a [BodyId],
    test: Option<&'a (dyn Fn(ColliderRef<'_>) -> bool + Sync)>,
}

impl RigidWorld {
    /// Starts a question about its colliders.
    pub fn query(&self) -> Query<'_> {
        Query { world: self, mask: None, group: None, sensors: false, kinds: None, excluded: &[], test: None }
    }

    /// [`Query::cast_ray`], with no filter.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<CastHit>, Error> {
        self.query().cast_ray(ray)
    }
}

impl<'a> Query<'a> {
    /// Keeps to colliders that are in one of these layers.
    #[must_use]
    pub fn mask(mut self, mask: u64) -> Self {
        self.mask = Some(mask);
        self
    }

    /// Keeps to colliders that one of this named group would touch.
    #[must_use]
    pub fn group(mut self, group: &'a str) -> Self {
        self.group = Some(group);
        self
    }

    /// Sets whether sensors count.
    #[must_use]
    pub fn sensors(mut self, sensors: bool) -> Self {
        self.sensors = sensors;
        self
    }

    /// Keeps to bodies of these kinds.
    #[must_use]
    pub fn kinds(mut self, kinds: &'a [BodyKind]) -> Self {
        self.kinds = Some(kinds);
        self
    }

    /// Leaves out these bodies.
    #[must_use]
    pub fn excluding(mut self, bodies: &'a [BodyId]) -> Self {
        self.excluded = bodies;
        self
    }

    /// Keeps to colliders that pass `test`, which is called in no set order.
    #[must_use]
    pub fn matching(mut self, test: &'a (dyn Fn(ColliderRef<'_>) -> bool + Sync)) -> Self {
        self.test = Some(test);
        self
    }

    /// Asks the same of many items on an executor's threads. The answers are in the items' order.
    pub fn batch<T: Sync, A: Send>(
        &self,
        executor: &mut Executor,
        items: &[T],
        ask: impl Fn(&Self, &T) -> A + Sync,
    ) -> Vec<A> {
        let mut answers: Vec<Option<A>> = items.iter().map(|_| None).collect();
        executor.run(|crew| {
            crew.each(&mut answers, GRAIN, |first, answers| {
                answers.iter_mut().zip(&items[first..]).for_each(|(answer, item)| *answer = Some(ask(self, item)));
            });
        });
        answers.into_iter().flatten().collect()
    }

    #[inline]
    fn sees(&self, index: u32) -> bool {
        let (world, collider) = (self.world, &self.world.colliders[index]);
        (self.sensors || !collider.sensor)
            && self.mask.is_none_or(|mask| collider.desc.layers & mask != 0)
            && self.group.is_none_or(|own| collider.desc.group.as_ref().is_none_or(|it| world.groups_collide(own, it)))
            && self.kinds.is_none_or(|kinds| kinds.contains(&world.bodies[collider.body].kind))
            && (self.excluded.is_empty() || !self.excluded.contains(&world.body_id(collider.body)))
            && self.test.is_none_or(|test| test(ColliderRef { world, index }))
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("mask", &self.mask)
            .field("group", &self.group)
            .field("sensors", &self.sensors)
            .field("kinds", &self.kinds)
            .field("excluded", &self.excluded)
            .finish_non_exhaustive()
    }
}
