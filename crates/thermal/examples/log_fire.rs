//! Kindling lights six logs, which then keep each other burning.

use heft3d_materials::catalogue::OAK;
use heft3d_thermal::{Error, HeatSettings, Shape, SolidDesc, SourceDesc, ThermalWorld, burn_dose};

fn main() -> Result<(), Error> {
    let mut world = ThermalWorld::default();
    world.set_heat_settings(HeatSettings::default().speed(60.0))?; // a minute in each second
    for layer in 0..3 {
        for side in [-0.08, 0.08] {
            let height = 0.04 + 0.08 * f64::from(layer);
            let (size, at) = if layer == 1 {
                ([0.5, 0.08, 0.08], [0.0, height, side])
            } else {
                ([0.08, 0.08, 0.5], [side, height, 0.0])
            };
            world.add_solid(SolidDesc::new(Shape::cuboid(size), &OAK).at(at))?;
        }
    }
    world.add_source(SourceDesc::brazier().lasting(240.0))?;
    for minutes in (5..=30).step_by(5) {
        (0..300).for_each(|_| world.step());
        let (power, flux): (f64, _) =
            (world.fires().iter().map(|fire| fire.power).sum(), world.heat_flux_at([0.5, 0.3, 0.0])?);
        println!(
            "{minutes:>2} min: {:.0} kW, and a minute at half a metre is {:.2} of a burn",
            power / 1e3,
            burn_dose(flux, 60.0)
        );
    }
    Ok(())
}
