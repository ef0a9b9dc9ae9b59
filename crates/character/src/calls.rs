//! The calls for characters, written once for every world that has them.

/// Gives a world that carries [`Characters`](crate::Characters) those calls, which fail with the `Error` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! character_calls {
    ($host:ty) => {
        const _: () = {
            use $crate::rigid::BodyId;
            use $crate::rigid::internal::Carries;
            use $crate::{CharacterDesc, CharacterId, CharacterMut, CharacterRef, Command, internal::Characters};

            #[allow(clippy::needless_question_mark, reason = "it converts, where the host has an error of its own")]
            impl $host {
                /// Adds a character, and the kinematic body by which sensors, queries and other bodies know it.
                pub fn add_character(&mut self, desc: CharacterDesc) -> Result<CharacterId, Error> {
                    Ok(Carries::<Characters>::apply_rider(self, Command::Add(desc.into()))?.id())
                }

                /// Removes a character with its body. Removing that body removes the character too.
                pub fn remove_character(&mut self, character: CharacterId) -> Result<(), Error> {
                    Ok(Carries::<Characters>::apply_rider(self, Command::Remove(character)).map(drop)?)
                }

                /// A character, to read.
                pub fn character(&self, character: CharacterId) -> Result<CharacterRef<'_>, Error> {
                    Ok(Carries::<Characters>::rider(self).get(self.rigid(), character)?)
                }

                /// A character, to steer or change.
                pub fn character_mut(&mut self, character: CharacterId) -> Result<CharacterMut<'_>, Error> {
                    Ok(CharacterMut::new(self, character)?)
                }

                /// Every character, in order of id.
                pub fn characters(&self) -> impl Iterator<Item = CharacterRef<'_>> {
                    Carries::<Characters>::rider(self).all(self.rigid())
                }

                /// The character whose body this is, as when a ray or a sensor has found it.
                pub fn character_of(&self, body: BodyId) -> Option<CharacterId> {
                    Carries::<Characters>::rider(self).of_body(body)
                }
            }
        };
    };
}
