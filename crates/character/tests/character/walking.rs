//! Floors, walls, slopes and steps.

use crate::*;
use heft3d_character::rigid::{HeightField, Settings};
use heft3d_math::portable::{cos, sin, tan};
use heft3d_math::rotation_about;

#[test]
fn it_keeps_its_speed_and_height_over_the_seams_of_any_floor() {
    let tiles = (0..12).flat_map(|x| (0..12).map(move |z| [x, z].map(f64::from)));
    let tiles: Vec<_> = tiles.map(|[x, z]| block([x - 1.0, -1.0, z - 1.0], [x, 0.0, z])).collect();
    let strips: Vec<_> = (0..60).map(|x| [0.25 * f64::from(x) - 1.0, 0.0]).collect();
    let field = Shape::from(HeightField::new([81, 81], [0.3, 0.3], &vec![0.0; 81 * 81]).unwrap());
    for ground in [vec![floor()], tiles, vec![profile(&strips)], vec![BodyDesc::fixed().collider(field)]] {
        for desc in both_forms() {
            let mut trial = Trial::new(desc.slope_limit(0.0), ground.clone());
            trial.steer().walk([4.0, 7.0, 3.0]).unwrap();
            trial.watch(120, |hero| {
                assert!((hero.actual_velocity() - Vector::new(4.0, 0.0, 3.0)).norm() < 1e-3 && hero.is_grounded());
            });
        }
    }
}

#[test]
fn it_slides_along_a_wall_of_boxes_at_full_speed() {
    for desc in both_forms() {
        let wall = (0..20).map(f64::from).map(|x| block([x - 1.0, 0.0, 0.36], [x, 1.0, 1.36]));
        let mut trial = Trial::new(desc, wall.chain([floor()]));
        trial.steer().walk([4.0 * cos(30_f64.to_radians()), 0.0, 2.0]).unwrap();
        trial.watch(240, |hero| {
            assert_near(hero.actual_velocity().x, 3.464, 0.002);
            assert!(hero.position().y.abs() < 1e-4 && (hero.wall().unwrap().normal + Vector::z()).norm() < 1e-3);
            assert_near(hero.intended_velocity().norm(), 4.0, 1e-9);
        });
    }
}

#[test]
fn it_comes_to_rest_in_a_corner_of_any_angle() {
    for (desc, degrees) in both_forms().into_iter().flat_map(|desc| [15.0_f64, 45.0, 80.0].map(|it| (desc.clone(), it)))
    {
        let wall = |side: f64| {
            let turn = rotation_about(Vector::y(), side * degrees.to_radians());
            let middle = Vector::new(6.0, 1.0, 0.0) + turn * Vector::new(0.0, 0.0, 0.5 * side);
            BodyDesc::fixed().at(middle).rotated(turn).collider(Shape::cuboid([16.0, 4.0, 1.0]))
        };
        let mut trial = Trial::new(desc, [floor(), wall(1.0), wall(-1.0)]);
        let rest = trial.walk([4.0, 0.0, 0.1], 240);
        assert!(rest.z.abs() < 1e-3 && rest.x > 3.0, "{degrees}: {rest}");
        trial.watch(60, |hero| assert!((hero.position() - rest).norm() < 1e-5, "{degrees}"));
    }
}

fn ramp(degrees: f64) -> BodyDesc {
    profile(&[[-5.0, 0.0], [1.0, 0.0], [21.0, 20.0 * tan(degrees.to_radians())]])
}

#[test]
fn it_climbs_only_slopes_within_its_limit_and_is_still_at_the_foot_of_the_rest() {
    for desc in both_forms() {
        for (limit, degrees) in
            [45.0_f64, 0.0].into_iter().flat_map(|limit| [30.0, 44.0, 46.0, 80.0].map(|it| (limit, it)))
        {
            let mut trial = Trial::new(desc.clone().slope_limit(limit.to_radians()), [ramp(degrees)]);
            let early = trial.walk([3.0, 0.0, 0.0], 60);
            if degrees < limit {
                trial.watch(240, |hero| assert!(hero.is_grounded()));
                assert_near(trial.at().x, 15.0, 1e-3);
            } else {
                assert!(early.y.abs() < 1e-3, "{degrees}° at a limit of {limit}°: {early}");
                trial.watch(240, |hero| assert!((hero.position() - early).norm() < 1e-5 && hero.is_grounded()));
            }
        }
    }
}

#[test]
fn it_stands_on_a_slope_without_creeping_and_walks_down_it_without_hopping() {
    for desc in both_forms() {
        let mut trial = Trial::new(desc.at([15.0, 8.5, 0.0]), [ramp(30.0)]);
        let rest = trial.run(60);
        assert_near(rest.x, 15.0, 1e-6);
        assert_eq!(trial.run(600), rest);
        assert_near(trial.hero().ground().unwrap().normal.x, -0.5, 1e-6);
        trial.steer().walk([-9.0, 0.0, 0.0]).unwrap();
        trial.watch(110, |hero| assert!(hero.is_grounded()));
        assert!((trial.at() - Vector::new(-1.5, 0.0, 0.0)).norm() < 1e-3);
    }
}

#[test]
fn it_slides_down_what_is_too_steep_at_g_sin_theta_however_it_presses_on() {
    for wish in [0.0, 5.0] {
        let mut trial =
            Trial::new(CharacterDesc::default().at([10.0, 9.0 * tan(1.0) + 0.31, 0.0]), [ramp(1_f64.to_degrees())]);
        trial.run(10);
        let before = trial.hero().actual_velocity().norm();
        trial.walk([wish, 0.0, 0.0], 60);
        assert!(!trial.hero().is_grounded() && trial.hero().wall().is_some());
        assert_near(trial.hero().actual_velocity().norm() - before, G * sin(1.0), 0.1);
        assert!(trial.run(120).y.abs() < 1e-6 && trial.hero().is_grounded());
    }
}

#[test]
fn it_stands_and_walks_in_a_groove_between_two_steep_slopes() {
    let mut trial =
        Trial::new(CharacterDesc::default().at([0.3, 2.0, 0.0]), [profile(&[[-2.0, 4.0], [0.0, 0.0], [2.0, 4.0]])]);
    let rest = trial.run(90);
    assert!(trial.hero().is_grounded() && rest.x.abs() < 1e-3);
    assert!((trial.walk([1.0, 0.0, 2.0], 60) - rest - Vector::z() * 2.0).norm() < 1e-3);
}

/// Ten stairs that start at x = 1, as boxes and as a mesh.
fn staircases() -> [Vec<BodyDesc>; 2] {
    let noses = || (0..10).map(f64::from).map(|step| [1.0 + 0.28 * step, 0.18 * (step + 1.0)]);
    let boxes = noses().map(|[x, y]| block([x, y - 0.18, -20.0], [9.0, y, 20.0]));
    let outline =
        [[-5.0, 0.0]].into_iter().chain(noses().flat_map(|[x, y]| [[x, y - 0.18], [x, y]])).chain([[9.0, 1.8]]);
    [boxes.chain([floor()]).collect(), vec![profile(&outline.collect::<Vec<_>>())]]
}

#[test]
fn it_goes_up_and_down_stairs_at_any_speed_and_angle_and_beside_a_wall() {
    let side = block([-5.0, 0.0, 0.36], [9.0, 5.0, 1.0]);
    for (desc, stairs) in both_forms().into_iter().flat_map(|desc| staircases().map(|stairs| (desc.clone(), stairs))) {
        for speed in [0.2, 5.0, 20.0] {
            for (degrees, wall) in [(0.0_f64, None), (45.0, None), (15.0, Some(side.clone()))] {
                let [along, across] = [cos, sin].map(|part| speed * part(degrees.to_radians()));
                let (mut trial, steps) =
                    (Trial::new(desc.clone(), stairs.iter().cloned().chain(wall)), (300.0 / along) as u32);
                let case = format!("{:?}, {} bodies, {speed} m/s, {degrees}°", desc.physique.form, stairs.len());
                for (sign, height) in [(1.0, 1.8), (-1.0, 0.0)] {
                    let start = trial.at();
                    trial.steer().walk([sign * along, 0.0, across]).unwrap();
                    trial.watch(steps, |hero| assert!(hero.is_grounded(), "{case}: {}", hero.position()));
                    assert!((trial.at().y - height).abs() < 1e-3, "{case}: {}", trial.at());
                    assert!(((trial.at() - start).x - sign * along * f64::from(steps) / 60.0).abs() < 0.05, "{case}");
                }
            }
        }
    }
}

#[test]
fn the_step_height_is_the_exact_limit_of_what_it_climbs() {
    let thin = CharacterDesc::capsule(1.8, 0.1);
    for desc in both_forms().into_iter().chain([thin]) {
        for (speed, height) in [0.2, 5.0].into_iter().flat_map(|speed| [0.05, 0.3, 0.305, 0.35].map(|it| (speed, it))) {
            let mut trial = Trial::new(desc.clone(), [floor(), block([1.0, 0.0, -5.0], [9.0, height, 5.0])]);
            let end = trial.walk([speed, 0.0, 0.0], (120.0 / speed) as u32);
            assert_near(end.y, if height <= 0.3 { height } else { 0.0 }, 1e-4);
        }
    }
}

#[test]
fn it_crosses_bevelled_kerbs_pipes_thin_fences_and_narrow_gaps_at_a_crawl() {
    let pipe = BodyDesc::fixed().at([1.0, 0.12, 0.0]).rotated(rotation_about(Vector::x(), 90_f64.to_radians()));
    let obstacles = [
        vec![profile(&[[-5.0, 0.0], [1.0, 0.0], [1.0, 0.15], [1.04, 0.22], [1.5, 0.22], [1.5, 0.0], [9.0, 0.0]])],
        vec![floor(), pipe.collider(Shape::cylinder(6.0, 0.12))],
        vec![floor(), profile(&[[1.0, 0.0], [1.0, 0.25]])],
        vec![block([-5.0, -5.0, -5.0], [1.0, 0.0, 5.0]), block([1.5, -5.0, -5.0], [9.0, 0.0, 5.0])],
    ];
    for (index, obstacle) in obstacles.into_iter().enumerate() {
        for desc in both_forms() {
            let end = Trial::new(desc, obstacle.clone()).walk([0.3, 0.0, 0.0], 600);
            assert!(end.x > 2.9 && end.y.abs() < 1e-4, "obstacle {index}: {end}");
        }
    }
}

#[test]
fn it_takes_a_step_under_a_low_ceiling_only_if_it_fits() {
    for (ceiling, fits) in [(2.05, true), (1.95, false)] {
        let bodies = [floor(), block([1.0, 0.0, -5.0], [9.0, 0.2, 5.0]), block([-5.0, ceiling, -5.0], [9.0, 3.0, 5.0])];
        assert_eq!(Trial::new(CharacterDesc::default(), bodies).walk([2.0, 0.0, 0.0], 90).x > 2.9, fits);
    }
}

#[test]
fn it_falls_off_a_cliff_rather_than_hang_from_its_side() {
    let mut trial = Trial::new(CharacterDesc::default(), [block([-5.0, -5.0, -5.0], [0.0, 0.0, 5.0])]);
    trial.walk([0.3, 0.0, 0.0], 56);
    assert!(trial.walk([0.0; 3], 60).y < -1.0);
}

#[test]
fn nothing_thin_is_passed_through_at_the_greatest_speed() {
    for desc in both_forms() {
        let sheets = [profile(&[[-5.0, 0.0], [50.0, 0.0]]), profile(&[[30.0, 0.0], [30.0, 900.0]])];
        let mut trial = Trial::new(desc.at([0.0, 100.0, 0.0]), sheets);
        trial.steer().launch([0.0, -1000.0, 0.0]).unwrap();
        assert!((trial.walk([1000.0, 0.0, 0.0], 20) - Vector::new(29.64, 0.0, 0.0)).norm() < 1e-3);
    }
}

#[test]
fn it_takes_up_a_wish_at_its_acceleration_and_moves_by_a_displacement_once() {
    let mut trial = Trial::new(CharacterDesc::default().acceleration(6.0), [floor()]);
    trial.walk([4.0, 0.0, 0.0], 30);
    assert_near(trial.hero().actual_velocity().x, 3.0, 1e-9);
    trial.steer().stop().unwrap();
    let start = trial.at();
    (0..2).for_each(|_| trial.steer().move_by([0.0, 0.0, 1.5]).unwrap());
    assert!((trial.run(5) - start - Vector::z() * 3.0).norm() < 1e-9);
}

#[test]
fn it_climbs_the_same_stairs_with_any_up_and_far_from_the_origin() {
    let frame = heft3d_math::pose([1e6, -1e6, 1e6], rotation_about([1.0, 2.0, 3.0], 2.0));
    let mut world = CharacterWorld::new(Settings::default().gravity(frame.rotation * Vector::y() * -G)).unwrap();
    for body in staircases()[1].clone() {
        world.add_body(body.clone().pose(frame * body.pose)).unwrap();
    }
    let hero = world
        .add_character(CharacterDesc::default().at(frame.translation.vector).up(frame.rotation * Vector::y()))
        .unwrap();
    world.character_mut(hero).unwrap().walk(frame.rotation * Vector::x() * 2.5).unwrap();
    (0..120).for_each(|_| world.step());
    let end = frame.rotation.inverse() * (world.character(hero).unwrap().position() - frame.translation.vector);
    assert!((end - Vector::new(5.0, 1.8, 0.0)).norm() < 1e-3, "{end}");
}

#[test]
fn it_walks_all_the_way_round_a_small_planet() {
    let mut trial =
        Trial::new(CharacterDesc::default().at([0.0, 5.0, 0.0]), [BodyDesc::fixed().collider(Shape::sphere(5.0))]);
    let mut lowest = 0.0;
    for _ in 0..480 {
        let up = trial.at().normalize();
        trial.world.set_settings(Settings::default().gravity(up * -G)).unwrap();
        trial.steer().set_up(up).unwrap();
        trial.walk(up.cross(&Vector::z()).scale(4.0).into(), 1);
        assert!(trial.hero().is_grounded() && (trial.at().norm() - 5.0).abs() < 1e-3);
        lowest = if trial.at().y < lowest { trial.at().y } else { lowest };
    }
    assert!(lowest < -4.99 && trial.at().y > 4.5);
}
