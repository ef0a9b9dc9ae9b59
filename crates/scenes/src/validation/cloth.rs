use super::{Findings, G, RATE, run, sleepless, soft_row as row, weight, within, worst};
use crate::stage::floor;
use heft3d::math::rotation_about;
use heft3d::soft::{Fabric, SoftRef};
use heft3d::{Error, Settings, SoftDesc, SoftShape, Vector, World};
use std::f64::consts::FRAC_PI_2;

/// A square that hangs from its first row, which is at zero.
fn hanging(side: f64, cells: u32) -> Result<SoftDesc, Error> {
    let sheet = SoftDesc::new(SoftShape::sheet([side; 2], [cells; 2])?).at([0.0, -0.5 * side, 0.0]);
    Ok(sheet.rotated(rotation_about(Vector::x(), FRAC_PI_2)).pin(0..=cells))
}

/// The strain of each side of each triangle.
fn strains(soft: SoftRef<'_>) -> Vec<f64> {
    let (now, rest): (Vec<_>, Vec<_>) = soft.positions().zip(soft.shape().vertices()).unzip();
    let sides = soft.shape().triangles().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let length = |at: &[Vector], [a, b]: [u32; 2]| (at[a as usize] - at[b as usize]).norm();
    sides.map(|side| length(&now, side) / length(&rest, side) - 1.0).collect()
}

pub fn hanging_sheets() -> Findings {
    let hang = |cells: u32| {
        let mut world = sleepless()?;
        let sheet = world.add_soft(hanging(2.0, cells)?.made_of(Fabric::default().density(50.0)).tethers(1.0))?;
        run(&mut world, 2);
        let name = format!("A tethered sheet of 200 kg, {cells} cells square: length");
        Ok(row(&name, "Its length at rest", -world.soft(sheet)?.bounds()[0].y, within(2.0, 1.0), "m"))
    };
    [8, 64].into_iter().map(hang).collect()
}

pub fn yank() -> Findings {
    let yanked = |cells: u32| {
        let mut world = sleepless()?;
        let sheet = world.add_soft(hanging(2.0, cells)?.made_of(Fabric::default().density(1.0)).tethers(1.0))?;
        let (start, mut most): (Vec<_>, _) = (world.soft(sheet)?.positions().collect(), 0.0);
        for step in 1..=2 * RATE {
            let way = Vector::new(0.0, 0.6, 0.8) * (5.0 * f64::from(step.min(12)) / f64::from(RATE));
            (0..=cells).try_for_each(|vertex| {
                world.soft_mut(sheet)?.move_pin(vertex, start[vertex as usize] + way).map_err(Error::from)
            })?;
            world.step();
            most = worst(strains(world.soft(sheet)?).into_iter().chain([most]));
        }
        let name = format!("A tethered sheet {cells} cells square, yanked a metre at 5 m/s: greatest strain");
        Ok(row(&name, "A cloth's target", 100.0 * most, [0.0, 5.0], "%"))
    };
    [12, 32].into_iter().map(yanked).collect()
}

pub fn resolution() -> Findings {
    let (mut rows, mut droops) = (Vec::new(), Vec::new());
    for cells in [6, 18] {
        let mut world = sleepless()?;
        let rubber = world.add_soft(
            hanging(1.0, cells)?.made_of(Fabric::default().stiffness(20.0)).damping(10.0).substep_rate(1920.0),
        )?;
        let step = 0.2 / f64::from(cells);
        let card = SoftDesc::new(SoftShape::sheet([0.2 + step, 0.1], [cells + 1, cells / 2])?).at([5.0, 0.0, 0.0]);
        let card = card.made_of(Fabric::default().bend(0.01)).damping(10.0).substep_rate(30_720.0).radius(0.001);
        let card = world.add_soft(card.pin_where(|at| at.x < step - 0.1))?;
        run(&mut world, 2);
        let (name, load) = (|what: &str| format!("{what}, {cells} cells long"), 0.2 * G);
        let stretch = -world.soft(rubber)?.centre_of_mass().y - 0.5;
        rows.push(row(
            &name("Sag of the middle of a rubber sheet"),
            "w L² / 3 k",
            stretch,
            within(load / 60.0, 5.0),
            "m",
        ));
        // The first free hinge stands for the half cell behind it too.
        let span = 0.2 + 0.5 * step;
        let (droop, expected) = (-world.soft(card)?.bounds()[0].y, load * span * span * span * span / 0.08);
        droops.push(droop / expected);
    }
    let name = "Droop of a card over w L⁴ / 8 B: at 18 cells long, over that at 6";
    rows.push(row(name, "The mesh does not matter", droops[1] / droops[0], within(1.0, 10.0), ""));
    for cells in [10, 20, 40] {
        let mut world = sleepless()?;
        let curtain = world.add_soft(hanging(2.0, cells)?.damping(10.0).true_to_material())?;
        run(&mut world, 1);
        let (name, sag) = (
            format!("Sag of the middle of a cotton curtain that is true to its material, {cells} cells long"),
            -world.soft(curtain)?.centre_of_mass().y - 1.0,
        );
        rows.push(row(&name, "w L² / 3 k", 1e3 * sag, within(1e3 * 0.2 * G * 4.0 / 3e4, 5.0), "mm"));
    }
    Ok(rows)
}

pub fn catch() -> Findings {
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    let sheet = world.add_soft(SoftDesc::new(SoftShape::sheet([2.0; 2], [24; 2])?).air(0.0, 0.0))?;
    let ball = world.add_body(weight(1.0, [0.2, 0.5, 0.1]).linear_velocity([0.0, -6.0, 0.0]))?;
    run(&mut world, 1);
    let taken = world.soft(sheet)?.linear_velocity() * world.soft(sheet)?.mass();
    let error = (taken + world.body(ball)?.linear_velocity() - Vector::new(0.0, -6.0, 0.0)).norm();
    let name = |figure: &str| format!("A ball of 6 N s thrown into a free sheet: {figure}");
    Ok(vec![
        row(&name("change in their momentum"), "It is conserved", error, [0.0, 6e-3], "N s"),
        row(&name("what the sheet takes"), "From a little, to all of an elastic hit's", -taken.y, [1.0, 5.4], "N s"),
    ])
}

pub fn parachute() -> Findings {
    let mut world = sleepless()?;
    let sheet =
        world.add_soft(SoftDesc::new(SoftShape::sheet([1.0; 2], [4; 2])?).made_of(Fabric::default().density(3.0)))?;
    run(&mut world, 3);
    let expected = (2.0 * 3.0 * G / (world.rigid().air().density * 1.2)).sqrt();
    let (speed, name) = (-world.soft(sheet)?.linear_velocity().y, "A level sheet of 3 kg/m²: terminal speed");
    Ok(vec![row(name, "√(2 w / ρ C)", speed, within(expected, 5.0), "m/s")])
}

/// The pairs of triangles with no corner in common in which a side of one passes through the other.
fn crossings(soft: SoftRef<'_>) -> usize {
    let (at, triangles): (Vec<_>, _) = (soft.positions().collect(), soft.shape().triangles());
    let placed: Vec<_> = triangles.iter().map(|corners| corners.map(|corner| at[corner as usize])).collect();
    let above = |[a, b, c, d]: [Vector; 4]| (b - a).cross(&(c - a)).dot(&(d - a));
    let pierces = |own: &[Vector; 3], &[a, b, c]: &[Vector; 3]| {
        [[own[0], own[1]], [own[1], own[2]], [own[2], own[0]]].into_iter().any(|[p, q]| {
            let sides = [[p, q, a, b], [p, q, b, c], [p, q, c, a]].map(above);
            above([a, b, c, p]) * above([a, b, c, q]) < -1e-24 && sides[0] * sides[1] > 0.0 && sides[1] * sides[2] > 0.0
        })
    };
    let reach = 2.0 * worst(placed.iter().flat_map(|[a, b, c]| [(b - a).norm(), (c - a).norm()]));
    let pairs = (0..placed.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    let near = pairs.filter(|&(i, j)| (placed[i][0] - placed[j][0]).norm_squared() < reach * reach);
    let apart = near.filter(|&(i, j)| !triangles[i].iter().any(|corner| triangles[j].contains(corner)));
    apart.filter(|&(i, j)| pierces(&placed[i], &placed[j]) || pierces(&placed[j], &placed[i])).count()
}

pub fn heap() -> Findings {
    let mut rows = Vec::new();
    for rate in [60, 480] {
        let mut world = World::new(Settings::default().rate(rate.into()).sleep(false))?;
        world.add_body(floor())?;
        let turn = rotation_about(Vector::x(), FRAC_PI_2 - 0.02) * rotation_about(Vector::y(), -0.75);
        let sheet = SoftDesc::new(SoftShape::sheet([0.4; 2], [24; 2])?).at([0.0, 0.32, 0.0]).rotated(turn);
        let sheet =
            world.add_soft(sheet.made_of(Fabric::default().density(0.5 / 0.16)).radius(0.003).self_collision(true))?;
        let (mut corner, mut most, mut step) = (world.soft(sheet)?.position(0)?, 0, 0);
        let mut advance = |world: &mut World| {
            world.step();
            step += 1;
            most = most.max(if step % (rate / 6) == 0 { crossings(world.soft(sheet)?) } else { 0 });
            Ok::<_, Error>(())
        };
        while corner.y > 0.08 {
            corner.y -= 0.2 / f64::from(rate);
            world.soft_mut(sheet)?.move_pin(0, corner)?;
            advance(&mut world)?;
        }
        world.soft_mut(sheet)?.unpin(0)?;
        (0..3 * rate).try_for_each(|_| advance(&mut world))?;
        let fastest = worst(world.soft(sheet)?.velocities().map(|velocity| velocity.norm()));
        let name = |figure: &str| format!("A sheet lowered into a heap at {rate} Hz: {figure}");
        rows.push(row(&name("most crossings"), "It does not pass through itself", most as f64, [0.0, 0.0], ""));
        rows.push(row(&name("greatest speed 3 s after release"), "It comes to rest", fastest, [0.0, 0.01], "m/s"));
    }
    Ok(rows)
}
