//! A water, to read and to change, and the calls that a world has for them.

use crate::limits::MAX_SIDE;
use crate::water::{Basin, Water};
use crate::{Cell, Command, Edge, Edit, Error, Properties, Rectangle, Sample, Sea, Side, SurfaceMesh, Vessel, Volume};
use crate::{WaterId, Waters, Wave};
use heft3d_coupling::Liquid;
use heft3d_geometry::Shape;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Holds, to_local};
use heft3d_state::with_strict_floats;
use std::fmt;

/// A water, to read.
#[derive(Clone, Copy)]
pub struct WaterRef<'a> {
    pub(crate) id: WaterId,
    pub(crate) water: &'a Water,
}

impl fmt::Debug for WaterRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WaterRef").field(&self.id).finish()
    }
}

impl<'a> WaterRef<'a> {
    /// Its id.
    pub fn id(&self) -> WaterId {
        self.id
    }

    /// Its frame, in the world.
    pub fn pose(&self) -> Pose {
        self.water.setup.pose
    }

    /// Which liquid it is.
    pub fn liquid(&self) -> &'a Liquid {
        &self.water.setup.liquid
    }

    /// The layers that it is in, and those that it meets.
    pub fn filter(&self) -> (u64, u64) {
        (self.water.setup.layers, self.water.setup.mask)
    }

    /// A box in the world that has all of it.
    pub fn bounds(&self) -> [Vector; 2] {
        self.water.bounds()
    }

    /// What a grid or a vessel holds. This adds up every cell, so it is slow on a large grid.
    pub fn volume(&self) -> Option<Volume> {
        self.water.volume()
    }

    /// The water that is over or under a point of the world, if there is any. Less than 0.1 mm is none.
    pub fn sample(&self, point: impl Into<Vector>) -> Option<Sample> {
        let point = Some(point.into()).filter(|point| point.iter().all(|part| part.is_finite()))?;
        with_strict_floats(|| self.water.sample(&point))
    }

    /// Writes its surface over `mesh`: what is within `reach` of `centre` along its own x and z, or all of a vessel's.
    ///
    /// A sea's has `squares` along each side, from 1 to 2,048. A grid's has a vertex for each cell.
    pub fn draw(
        &self,
        centre: impl Into<Vector>,
        reach: f64,
        squares: u32,
        mesh: &mut SurfaceMesh,
    ) -> Result<(), Error> {
        let centre = centre.into();
        check::vector("centre", &centre, MAX_COORDINATE).and(check::between("reach", reach, 0.0, MAX_COORDINATE))?;
        check::between("squares", squares.into(), 1.0, f64::from(MAX_SIDE / 8))?;
        self.water.draw(&centre, reach, squares, mesh);
        Ok(())
    }

    /// Its size, current and waves, if it is a sea or a pool.
    pub fn sea(&self) -> Option<&'a Sea> {
        if let Basin::Sea(sea) = &self.water.setup.basin { Some(sea) } else { None }
    }

    /// The description that it was made from, if it is a vessel.
    pub fn vessel(&self) -> Option<&'a Vessel> {
        if let Basin::Vessel(contents) = &self.water.setup.basin { Some(&contents.vessel) } else { None }
    }

    /// How far a vessel's mean surface is above its lowest point.
    pub fn level(&self) -> Option<f64> {
        if let Basin::Vessel(contents) = &self.water.setup.basin { Some(contents.lie.depth) } else { None }
    }

    fn grid(&self) -> Option<&'a crate::shallow::Grid> {
        matches!(self.water.setup.basin, Basin::Grid).then_some(&self.water.grid)
    }

    /// A grid's cells along x and z, and the side of one.
    pub fn cells(&self) -> Option<([u32; 2], f64)> {
        self.grid().map(|grid| (grid.plan.cells, grid.plan.spacing))
    }

    /// One cell of a grid.
    pub fn cell(&self, [x, z]: [u32; 2]) -> Option<Cell> {
        self.grid().filter(|grid| x < grid.plan.cells[0] && z < grid.plan.cells[1]).map(|grid| grid.cell([x, z]))
    }

    /// The cell of a grid that is over or under a point of the world.
    pub fn cell_at(&self, point: impl Into<Vector>) -> Option<[u32; 2]> {
        self.grid()?.plan.cell_at(&to_local(&self.pose(), &point.into()))
    }

    /// How a grid behaves.
    pub fn properties(&self) -> Option<Properties> {
        self.grid().map(|grid| grid.plan.properties)
    }

    /// One edge of a grid.
    pub fn edge(&self, side: Side) -> Option<Edge> {
        self.grid().map(|grid| grid.plan.edges[side as usize])
    }

    /// How many of a grid's tiles of 16 × 16 cells are awake.
    pub fn awake_tiles(&self) -> usize {
        self.water.grid.awake.len()
    }
}

/// A water, to change.
pub struct WaterMut<'a> {
    world: &'a mut dyn Holds<Waters>,
    id: WaterId,
}

impl fmt::Debug for WaterMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WaterMut").field(&self.id).finish()
    }
}

/// Methods that each send one [`Edit`].
macro_rules! edits {
    ($($(#[$about:meta])* $name:ident($($argument:ident: $type:ty),*) => $edit:ident;)*) => {$(
        $(#[$about])*
        pub fn $name(&mut self, $($argument: $type),*) -> Result<(), Error> {
            self.send(Edit::$edit($($argument.into()),*))
        }
    )*};
}

impl<'a> WaterMut<'a> {
    #[doc(hidden)]
    pub fn new(world: &'a mut dyn Holds<Waters>, id: WaterId) -> Result<Self, Error> {
        world.held().get(id)?;
        Ok(Self { world, id })
    }

    fn send(&mut self, edit: Edit) -> Result<(), Error> {
        self.world.apply_held(Command::Edit(self.id, edit)).map(drop)
    }

    /// Changes some of a grid's properties.
    pub fn edit_properties(&mut self, edit: impl FnOnce(&mut Properties)) -> Result<(), Error> {
        let mut properties = self.world.held().get(self.id)?.properties().unwrap_or_default();
        edit(&mut properties);
        self.set_properties(properties)
    }

    /// Makes all of it another liquid.
    pub fn set_liquid(&mut self, liquid: Liquid) -> Result<(), Error> {
        self.world.apply_held(Command::SetLiquid(self.id, liquid)).map(drop)
    }

    /// Sets the bed of a grid to the top of a shape, in each cell that has some of it above or below.
    pub fn fit_bed(&mut self, shape: &Shape, pose: impl Into<Pose>) -> Result<(), Error> {
        let (WaterRef { water, .. }, pose) = (self.world.held().get(self.id)?, pose.into());
        shape.check()?;
        crate::desc::check_pose(&pose)?;
        if !matches!(water.setup.basin, Basin::Grid) {
            return Err(Error::WrongForm { what: "a bed", form: water.form() });
        }
        let bed = with_strict_floats(|| water.grid.survey(&water.setup.pose, shape, &pose, water.bounds()));
        self.set_bed(bed)
    }

    edits! {
        /// Moves its frame, as for a tide or to tip a vessel. That of a carried vessel is in its body's frame.
        set_pose(pose: impl Into<Pose>) => SetPose;
        /// Sets the layers that it is in, and those that it meets.
        set_filter(layers: u64, mask: u64) => SetFilter;
        /// Sets its temperature, in kelvin, which its liquid's properties follow. Its volume stays as it is.
        set_temperature(kelvin: f64) => SetTemperature;
        /// Adds so many m³ to a vessel, or evenly to the cells of a grid that are within `radius` of a point of the world.
        pour(point: impl Into<Vector>, radius: f64, volume: f64) => Pour;
        /// Takes up to so many m³ from a vessel, or from the cells of a grid that are within `radius` of a point of the
        /// world.
        draw_off(point: impl Into<Vector>, radius: f64, volume: f64) => DrawOff;
        /// Sets a sea's current, in m/s along its own x and z.
        set_current(current: [f64; 2]) => SetCurrent;
        /// Sets a sea's waves.
        set_waves(waves: Vec<Wave>) => SetWaves;
        /// Sets how a grid behaves.
        set_properties(properties: Properties) => SetProperties;
        /// Sets one edge of a grid.
        set_edge(side: Side, edge: Edge) => SetEdge;
        /// Fills the basin that a point of the world is over, up to a height in the world.
        flood(point: impl Into<Vector>, level: f64) => Flood;
        /// Sets the height of cells' ground, in the grid's frame. Each keeps its water.
        set_bed(heights: Rectangle<f32>) => SetBed;
        /// Sets cells' Manning's n, in s/m^⅓.
        set_roughness(values: Rectangle<f32>) => SetRoughness;
        /// Sets which cells are walls. A new wall's water goes to an open cell beside it, or else is removed.
        set_walls(walls: Rectangle<bool>) => SetWalls;
        /// Sets cells' depths. Walls stay dry.
        set_depths(depths: Rectangle<f32>) => SetDepths;
        /// Sets the flow of cells that have water, in m/s along the grid's x and z.
        set_flows(flows: Rectangle<[f32; 2]>) => SetFlows;
    }
}

/// The calls of a world that [`Holds`] water. It must have an `Error` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! water_calls {
    ($world:ty) => {
        impl $world {
            pub(crate) fn held_waters(&self) -> &$crate::internal::Waters {
                $crate::internal::Holds::<$crate::internal::Waters>::held(self)
            }

            /// Every sea, pool, grid of shallow water and vessel.
            pub fn waters(&self) -> impl Iterator<Item = $crate::WaterRef<'_>> {
                self.held_waters().iter()
            }

            /// The water that a point is in or, if it is in none, the highest that is under it.
            pub fn water_at(&self, point: impl Into<$crate::Vector>) -> Option<($crate::WaterId, $crate::Sample)> {
                self.held_waters().sample(point)
            }

            /// How a body lies in the water, if it is wet. Give the body's id, or its key in the surroundings.
            pub fn submerged(&self, body: impl Into<u64>) -> Option<$crate::Submerged> {
                self.held_waters().submerged(body)
            }

            /// The water's spray and bubbles.
            pub fn parcels(&self) -> &[$crate::Parcel] {
                self.held_waters().parcels()
            }

            /// The description of a conduit of water.
            pub fn conduit(&self, conduit: $crate::ConduitId) -> Result<$crate::ConduitDesc, Error> {
                self.held_waters().conduit(conduit).map_err(Into::into)
            }

            /// What a conduit carried in the last step, in m³/s. It is negative towards `from`.
            pub fn conduit_flow(&self, conduit: $crate::ConduitId) -> Result<f64, Error> {
                self.held_waters().conduit_flow(conduit).map_err(Into::into)
            }

            /// The id of every conduit.
            pub fn conduits(&self) -> impl Iterator<Item = $crate::ConduitId> {
                self.held_waters().conduits()
            }

            /// Where all the water has come from and gone. This adds up every cell, so it is slow on a large grid.
            pub fn water_budget(&self) -> $crate::Budget {
                self.held_waters().budget()
            }

            /// One water, to read.
            pub fn water(&self, water: $crate::WaterId) -> Result<$crate::WaterRef<'_>, Error> {
                self.held_waters().get(water).map_err(Into::into)
            }

            /// One water, to change.
            pub fn water_mut(&mut self, water: $crate::WaterId) -> Result<$crate::WaterMut<'_>, Error> {
                $crate::WaterMut::new(self, water).map_err(Into::into)
            }

            fn send_to_water(&mut self, command: $crate::Command) -> Result<$crate::Outcome, Error> {
                $crate::internal::Holds::<$crate::internal::Waters>::apply_held(self, command).map_err(Into::into)
            }

            /// Adds a sea, a pool, a grid of shallow water or a vessel.
            pub fn add_water(&mut self, desc: impl Into<$crate::WaterDesc>) -> Result<$crate::WaterId, Error> {
                match self.send_to_water($crate::Command::Add(Box::new(desc.into())))? {
                    $crate::Outcome::Water(water) => Ok(water),
                    _ => unreachable!("adding a water gives its id"),
                }
            }

            /// Removes a water, with the conduits that end in it.
            pub fn remove_water(&mut self, water: $crate::WaterId) -> Result<(), Error> {
                self.send_to_water($crate::Command::Remove(water)).map(drop)
            }

            /// Adds a spring, a drain, a weir, an orifice or a pipe.
            pub fn add_conduit(&mut self, desc: $crate::ConduitDesc) -> Result<$crate::ConduitId, Error> {
                match self.send_to_water($crate::Command::AddConduit(desc))? {
                    $crate::Outcome::Conduit(conduit) => Ok(conduit),
                    _ => unreachable!("adding a conduit gives its id"),
                }
            }

            /// Changes a conduit, as by a valve. A pipe keeps its flow.
            pub fn set_conduit(&mut self, conduit: $crate::ConduitId, desc: $crate::ConduitDesc) -> Result<(), Error> {
                self.send_to_water($crate::Command::SetConduit(conduit, desc)).map(drop)
            }

            /// Removes a conduit.
            pub fn remove_conduit(&mut self, conduit: $crate::ConduitId) -> Result<(), Error> {
                self.send_to_water($crate::Command::RemoveConduit(conduit)).map(drop)
            }
        }
    };
}
