//! The calls that read the bodies of a world that holds more than them.

/// Gives a `Host` with a `rigid` method those calls. It goes in the module of `rigid_calls!`.
#[doc(hidden)]
#[macro_export]
macro_rules! rigid_reads {
    ($host:ty) => {
        impl $host {
            /// How it steps.
            pub fn settings(&self) -> Settings {
                self.rigid().settings()
            }

            /// The air, and its wind.
            pub fn air(&self) -> &$crate::Air {
                self.rigid().air()
            }

            /// The seconds simulated since it was made.
            pub fn time(&self) -> f64 {
                self.rigid().time()
            }

            /// The instruction set that it steps with.
            pub fn simd(&self) -> $crate::Simd {
                self.rigid().simd()
            }

            /// A field.
            pub fn field(&self, field: FieldId) -> Result<&$crate::Field, Error> {
                Ok(self.rigid().field(field)?)
            }

            /// Every field, in order of id.
            pub fn fields(&self) -> impl Iterator<Item = (FieldId, &$crate::Field)> {
                self.rigid().fields()
            }

            /// Where to draw each body, from a camera and at a fraction of the way from the step before. See
            /// [`RigidWorld::poses`].
            pub fn poses(
                &self,
                camera: impl Into<$crate::Vector>,
                fraction: f64,
            ) -> Result<impl Iterator<Item = $crate::DrawnPose>, Error> {
                Ok(self.rigid().poses(camera, fraction)?)
            }

            /// A body, to read.
            pub fn body(&self, body: BodyId) -> Result<$crate::BodyRef<'_>, Error> {
                Ok(self.rigid().body(body)?)
            }

            /// Every body, in order of id.
            pub fn bodies(&self) -> impl Iterator<Item = $crate::BodyRef<'_>> {
                self.rigid().bodies()
            }

            /// A collider, to read.
            pub fn collider(&self, collider: ColliderId) -> Result<$crate::ColliderRef<'_>, Error> {
                Ok(self.rigid().collider(collider)?)
            }

            /// A joint, to read.
            pub fn joint(&self, joint: JointId) -> Result<$crate::JointRef<'_>, Error> {
                Ok(self.rigid().joint(joint)?)
            }

            /// Every joint, in order of id.
            pub fn joints(&self) -> impl Iterator<Item = $crate::JointRef<'_>> {
                self.rigid().joints()
            }

            /// The articulation that a body is in. One that is in none is the base of one with no joints.
            pub fn articulation(&self, body: BodyId) -> Result<$crate::Articulation<'_>, Error> {
                Ok(self.rigid().articulation(body)?)
            }

            /// Starts a question about its colliders: a cast, an overlap or a closest point.
            pub fn query(&self) -> $crate::Query<'_> {
                self.rigid().query()
            }

            /// The nearest hit; of equally near ones, the collider with the lowest id. A ray that starts in a solid
            /// misses it.
            pub fn cast_ray(&self, ray: $crate::Ray) -> Result<Option<$crate::CastHit>, Error> {
                Ok(self.rigid().cast_ray(ray)?)
            }
        }
    };
}
