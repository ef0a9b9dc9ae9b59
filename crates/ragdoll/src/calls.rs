//! The calls for ragdolls, written once for every world that has them.

/// Gives a world that carries [`Ragdolls`](crate::Ragdolls) those calls, which fail with the `Error` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! ragdoll_calls {
    ($host:ty) => {
        const _: () = {
            use $crate::rigid::BodyId;
            use $crate::rigid::internal::Carries;
            use $crate::{Command, RagdollDesc, RagdollId, RagdollMut, RagdollRef, internal::Ragdolls};

            #[allow(clippy::needless_question_mark, reason = "it converts, where the host has an error of its own")]
            impl $host {
                /// Adds a limp ragdoll in its rest pose, with a body for each limb and the joints between them.
                pub fn add_ragdoll(&mut self, desc: RagdollDesc) -> Result<RagdollId, Error> {
                    Ok(Carries::<Ragdolls>::apply_rider(self, Command::Add(desc.into()))?.id())
                }

                /// Removes a ragdoll with its bodies. Removing all of those removes the ragdoll too.
                pub fn remove_ragdoll(&mut self, ragdoll: RagdollId) -> Result<(), Error> {
                    Ok(Carries::<Ragdolls>::apply_rider(self, Command::Remove(ragdoll)).map(drop)?)
                }

                /// A ragdoll, to read.
                pub fn ragdoll(&self, ragdoll: RagdollId) -> Result<RagdollRef<'_>, Error> {
                    Ok(Carries::<Ragdolls>::rider(self).get(self.rigid(), ragdoll)?)
                }

                /// A ragdoll, to pose or drive.
                pub fn ragdoll_mut(&mut self, ragdoll: RagdollId) -> Result<RagdollMut<'_>, Error> {
                    Ok(RagdollMut::new(self, ragdoll)?)
                }

                /// Every ragdoll, in order of id.
                pub fn ragdolls(&self) -> impl Iterator<Item = RagdollRef<'_>> {
                    Carries::<Ragdolls>::rider(self).all(self.rigid())
                }

                /// The ragdoll and the index of the bone whose body this is, as when a ray has hit it.
                pub fn ragdoll_of(&self, body: BodyId) -> Option<(RagdollId, usize)> {
                    Carries::<Ragdolls>::rider(self).of_body(body)
                }
            }
        };
    };
}
