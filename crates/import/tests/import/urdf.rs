use crate::*;
use heft3d::BodyKind;
use heft3d::math::spin_of;
use heft3d_import::Base;
use std::f64::consts::FRAC_PI_2;

const GRIPPER: &str = include_str!("../../examples/gripper.urdf");
const FINGER: &[u8] = include_bytes!("../../examples/finger.obj");
const WEIGHT: &str =
    r#"<inertial><mass value="2"/><inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/></inertial>"#;

fn robot(parts: &str) -> Result<Imported, ImportError> {
    load_bytes("a.urdf", format!("<robot name=\"r\">\n{}</robot>", parts.replace("WEIGHT", WEIGHT)))
}

fn joint(name: &str, kind: &str, [parent, child]: [&str; 2], more: &str) -> String {
    format!(r#"<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>{more}</joint>"#)
}

/// A link `a` of 2 kg on a joint `j` to the world.
fn single(kind: &str, more: &str) -> Result<Imported, ImportError> {
    robot(&format!(r#"<link name="world"/><link name="a">WEIGHT</link>{}"#, joint("j", kind, ["world", "a"], more)))
}

#[test]
fn origins_and_inertials_are_turned_to_y_up() {
    let inertial = format!(
        r#"<inertial><origin xyz="1 0 0" rpy="{FRAC_PI_2} 0 0"/><mass value="3"/>
        <inertia ixx="2" ixy="0" ixz="0" iyy="3" iyz="0" izz="4"/></inertial>"#
    );
    for turn in [format!("rpy=\"0 0 {FRAC_PI_2}\""), "quat_xyzw=\"0 0 1 1\"".into()] {
        let weld = joint("j", "fixed", ["world", "a"], &format!("<origin xyz=\"1 2 3\" {turn}/>"));
        let imported = robot(&format!(r#"<link name="world"/>{weld}<link name="a">{inertial}</link>"#)).unwrap();
        let link = body(&imported, "a");
        assert_near(link.centre_of_mass(), [1.0, 3.0, -3.0]);
        assert_near(link.inertia().diagonal(), [4.0, 3.0, 2.0]);
        assert_eq!((link.mass(), body(&imported, "world").kind()), (3.0, BodyKind::Fixed));
        assert_warns(&imported, &[]);
    }
}

#[test]
fn a_quaternion_is_kept_where_its_pitch_is_a_right_angle() {
    let imported = single("fixed", r#"<origin quat_xyzw="-0.5 0.5 0.5 0.5"/>"#).unwrap();
    let third = std::f64::consts::TAU / 3.0 / 3_f64.sqrt();
    assert_near(spin_of(&body(&imported, "a").rotation()), [-third, third, -third]);
}

#[test]
fn a_joint_starts_within_its_limits_and_has_its_damping_and_friction() {
    let more = r#"<axis xyz="0 0 5"/><limit lower="-1000" upper="-2"/><dynamics damping="10" friction="9.62"/>"#;
    let mut imported = single("prismatic", more).unwrap();
    assert_near(body(&imported, "a").position(), [0.0, -2.0, 0.0]);
    imported.run(180);
    assert_close(imported.joint("j").speed(), -(2.0 * 9.81 - 9.62) / 10.0, 1e-3);
    assert!(imported.joint("j").desc().articulated);
}

#[test]
fn a_planar_joint_keeps_to_its_plane_and_a_floating_one_is_none() {
    let mut imported = single("planar", r#"<axis xyz="0 0 1"/>"#).unwrap();
    imported.world.body_mut(imported.ids.bodies["a"]).unwrap().apply_impulse([2.0, 2.0, 2.0]).unwrap();
    imported.run(60);
    assert!((body(&imported, "a").position() - Vector::new(1.0, 0.0, 1.0)).norm() < 2e-3);
    assert_eq!(single("floating", "").unwrap().world.joints().count(), 0);
}

#[test]
fn a_mimic_joint_starts_and_stays_in_step_with_its_leader() {
    let text = GRIPPER.replace(r#"<mimic joint="grip"/>"#, r#"<mimic joint="grip" multiplier="0.5" offset="0.01"/>"#);
    let mut imported =
        load_from_disk(&[("examples/a.urdf", text.as_bytes()), ("examples/finger.obj", FINGER)]).unwrap();
    assert_close(imported.joint("thumb").coordinate(), 0.01, 1e-9);
    imported.world.update_joint(imported.ids.joints["grip"], |it| it.motor(0.05, 20.0)).unwrap();
    imported.run(60);
    assert_close(imported.joint("grip").coordinate(), 0.05, 1e-3);
    assert_close(imported.joint("thumb").coordinate(), 0.035, 1e-3);
}

#[test]
fn a_base_floats_if_it_has_a_mass_unless_it_is_told_otherwise() {
    let weld = joint("j", "fixed", ["footprint", "trunk"], "");
    let text = format!(r#"<robot><link name="footprint"/><link name="trunk">{WEIGHT}</link>{weld}</robot>"#);
    for (base, kind) in [(Base::Inferred, BodyKind::Dynamic), (Base::Fixed, BodyKind::Fixed)] {
        let imported = load_with("a.urdf", &Options::default().file("a.urdf", text.as_bytes()).base(base)).unwrap();
        assert_eq!(body(&imported, "footprint").kind(), kind);
    }
}

#[test]
fn links_that_overlap_across_a_massless_one_do_not_push_each_other() {
    let link = |name: &str| {
        format!(r#"<link name="{name}">WEIGHT<collision><geometry><sphere radius="1"/></geometry></collision></link>"#)
    };
    let joints = joint("j", "prismatic", ["a", "b"], r#"<limit lower="-9" upper="9"/>"#)
        + &joint("k", "continuous", ["b", "c"], r#"<origin xyz="1 0 0"/>"#);
    let mut imported = robot(&format!(r#"{}<link name="b"/>{}{joints}"#, link("a"), link("c"))).unwrap();
    imported.run(60);
    assert_close(imported.joint("j").coordinate(), 0.0, 1e-6);
    assert!(body(&imported, "b").mass() < 1e-5);
}

#[test]
fn a_package_is_found_above_the_robot_or_where_it_is_said_to_be_however_the_robot_is_saved() {
    let clean = load(Path::new(EXAMPLES).join("gripper.urdf")).unwrap().world.digest();
    let looks = GRIPPER.replace(
        "<collision>",
        r#"<visual><geometry><mesh filename="gone.dae"/></geometry><material/></visual><collision>"#,
    );
    for (robot, mesh) in
        [("src/é other/a.URDF", "src/examples/finger.obj"), ("renamed/urdf/a.urdf", "renamed/finger.obj")]
    {
        assert_eq!(load_from_disk(&[(robot, &windows(&looks)), (mesh, FINGER)]).unwrap().world.digest(), clean);
    }
    let options = Options::default().file("a/a.urdf", GRIPPER.as_bytes()).file("b/finger.obj", FINGER);
    assert_refused(load_with("a/a.urdf", &options), &["left: package://examples/finger.obj"]);
    assert_eq!(load_with("a/a.urdf", &options.package("examples", "b")).unwrap().world.digest(), clean);
}

#[test]
fn what_is_not_carried_over_is_a_warning() {
    let mesh = r#"<collision><geometry><mesh filename="a.dae"/></geometry></collision>"#;
    let imported =
        robot(&format!(r#"<gazebo/><gazebo/><link name="a &amp; b">WEIGHT{mesh}<contact/></link>"#)).unwrap();
    assert_warns(&imported, &["/: <gazebo>", "a & b: <contact>", "a & b: the mesh a.dae"]);
}

#[test]
fn broken_robots_are_refused_with_the_cause() {
    let two = r#"<link name="a"/><link name="b"/>"#;
    assert_refused(robot(two), &["one root"]);
    assert_refused(
        robot(&(two.to_owned() + &joint("j", "fixed", ["a", "b"], "") + &joint("k", "fixed", ["b", "a"], ""))),
        &["cycle"],
    );
    assert_refused(robot(&(two.to_owned() + &joint("j", "fixed", ["a", "c"], ""))), &["j: ", "\"c\""]);
    assert_refused(robot(r#"<link name="a"/><link name="a"/>"#), &["two links"]);
    assert_refused(single("continuous", r#"<mimic joint="j"/>"#), &["cycle"]);
    assert_refused(single("continuous", r#"<axis xyz="0 0 0"/>"#), &["j: ", "axis"]);
    assert_refused(single("continuous", r#"<origin xyz="0 0"/>"#), &["line 2: j: "]);
    assert_refused(single("continuous", r#"<origin xyz="0 0 nan"/>"#), &["xyz=\"0 0 nan\"", "3 numbers"]);
    assert_refused(single("revolute", r#"<limit lower="0,5"/>"#), &["lower=\"0,5\"", "a number"]);
    assert_refused(single("revolute", r#"<limit lower="${pi}"/>"#), &["xacro"]);
    assert_refused(robot(r#"<link name="a"><collision><geometry/></collision></link>"#), &["a: ", "no shape"]);
    assert_refused(robot("<xacro:include/>"), &["xacro"]);
    assert_refused(robot(&"<a>".repeat(100_000)), &["128"]);
    assert_refused(load_bytes("a.urdf", "<sdf/>"), &["not URDF"]);
    assert!((0..GRIPPER.trim_end().len()).step_by(7).all(|length| load_bytes("a.urdf", &GRIPPER[..length]).is_err()));
}

#[test]
fn what_floats_lands_on_what_it_hangs_from() {
    let cube = r#"<collision><geometry><box size="1 1 1"/></geometry></collision>"#;
    let joints = joint("j", "fixed", ["table", "frame"], "")
        + &joint("k", "floating", ["frame", "a"], r#"<origin xyz="0 0 0.999"/>"#);
    let mut imported = robot(&format!(
        r#"<link name="table">{cube}</link><link name="frame"/><link name="a">WEIGHT{cube}</link>{joints}"#
    ))
    .unwrap();
    imported.run(60);
    assert_close(body(&imported, "a").position().y, 1.0, 0.01);
    assert_warns(&imported, &["table: it has no <inertial>, so it is fixed"]);
}

#[test]
fn a_follower_may_start_past_half_a_turn() {
    let leader = joint("j", "revolute", ["world", "a"], r#"<limit lower="1" upper="2"/>"#);
    let follower = joint("k", "continuous", ["world", "b"], r#"<mimic joint="j" multiplier="5"/>"#);
    let mut imported = robot(&format!(
        r#"<link name="world"/><link name="a">WEIGHT</link><link name="b">WEIGHT</link>{leader}{follower}"#
    ))
    .unwrap();
    let start = body(&imported, "b").rotation();
    imported.run(30);
    assert_close(body(&imported, "b").rotation().angle_to(&start), 0.0, 1e-3);
}

#[test]
fn ranges_and_attributes_that_are_not_used_are_warnings() {
    let imported = single("spherical", r#"<limit lower="0" upper="1"/><origin xzy="1 0 0"/>"#).unwrap();
    assert_warns(&imported, &["range is ignored", "attribute xzy"]);
}
