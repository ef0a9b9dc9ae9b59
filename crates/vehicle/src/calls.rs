//! The calls for vehicles, written once for every world that has them.

/// Gives a world that carries [`Vehicles`](crate::Vehicles) those calls, which fail with the `Error` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! vehicle_calls {
    ($host:ty) => {
        const _: () = {
            use $crate::rigid::internal::{Carries, draw_shapes};
            use $crate::rigid::{BodyId, DrawOptions, Drawing};
            use $crate::{Command, VehicleDesc, VehicleId, VehicleMut, VehicleRef, internal::Vehicles};

            #[allow(clippy::needless_question_mark, reason = "it converts, where the host has an error of its own")]
            impl $host {
                /// Makes a vehicle by putting wheels under a dynamic body. If that is moving, they start rolling and in
                /// a gear that suits.
                pub fn add_vehicle(&mut self, chassis: BodyId, desc: VehicleDesc) -> Result<VehicleId, Error> {
                    Ok(Carries::<Vehicles>::apply_rider(self, Command::Add { chassis, desc: desc.into() })?.id())
                }

                /// Removes a vehicle, and leaves its chassis as a plain body. Removing the chassis removes its vehicle
                /// too.
                pub fn remove_vehicle(&mut self, vehicle: VehicleId) -> Result<(), Error> {
                    Ok(Carries::<Vehicles>::apply_rider(self, Command::Remove(vehicle)).map(drop)?)
                }

                /// A vehicle, to read.
                pub fn vehicle(&self, vehicle: VehicleId) -> Result<VehicleRef<'_>, Error> {
                    Ok(Carries::<Vehicles>::rider(self).get(self.rigid(), vehicle)?)
                }

                /// A vehicle, to drive or change.
                pub fn vehicle_mut(&mut self, vehicle: VehicleId) -> Result<VehicleMut<'_>, Error> {
                    Ok(VehicleMut::new(self, vehicle)?)
                }

                /// Every vehicle, in order of id.
                pub fn vehicles(&self) -> impl Iterator<Item = VehicleRef<'_>> {
                    Carries::<Vehicles>::rider(self).all(self.rigid())
                }

                /// Adds every vehicle's wheels, which are not colliders, to a picture that `rigid().draw` has made.
                pub fn draw_wheels(&self, options: &DrawOptions, out: &mut Drawing) -> Result<(), Error> {
                    let wheels =
                        self.vehicles().flat_map(|it| it.wheels().map(move |wheel| (it.chassis(), wheel.cylinder())));
                    Ok(draw_shapes(wheels, options, out)?)
                }

                /// The vehicle whose chassis this is, as when a ray or a sensor has found it.
                pub fn vehicle_of(&self, body: BodyId) -> Option<VehicleId> {
                    Carries::<Vehicles>::rider(self).of_body(body)
                }
            }
        };
    };
}
