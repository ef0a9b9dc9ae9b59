//! Joints, each of which is a list of limits and drives.

use super::Asset;
use super::document::Index;
use super::physics::{self, Joint, Limit};
use crate::Scene;
use crate::error::Fault;
use crate::freedoms::{Drive, Freedoms, between, load_limit, spring};
use crate::joint::End;
use heft3d::math::lanes::Real;
use heft3d::rigid::{Freedom, Give};
use std::collections::BTreeSet;
use std::f64::consts::PI;

/// Godot writes a joint's bias or softness, a share of up to this, where OMI asks for a stiffness in N/m.
const GODOT_SOFTNESS: f64 = 1.0;

const TWO_LIMITS: &str = "it has two limits on one axis that cannot be made one, of which only the later holds";

/// `owners` has the body of each node.
pub fn add_all(asset: &Asset<'_>, owners: &[Option<usize>], scene: &mut Scene) -> Result<(), Fault> {
    let mut rules = Vec::new();
    for (index, given) in asset.physics.joints.iter().enumerate() {
        let name = format!("physics joint {index}");
        rules.push(Rules::of(asset, &given.limits, &given.drives).map_err(|fault| Fault::at(name, fault))?);
    }
    for &node in &asset.tree.order {
        let (Some(joint), name) = (asset.physics.joint(node), &asset.tree.names[node]) else { continue };
        let (rules, frames, bodies) = match *joint {
            Joint { connected_node: Some(other), joint: Some(index), .. } => {
                (rules[index.0].clone(), [node, other.0], [Some(Index(node)), Some(other)])
            }
            Joint { node_a: a, node_b: b, .. } if a.0.or(b.0).is_some() => (
                Rules::of_constraints(asset, &joint.constraints).map_err(|it| Fault::at(name, it))?,
                [node; 2],
                [a.0, b.0],
            ),
            _ => return Err(Fault::at(name, "its joint needs both connectedNode and joint")),
        };
        let end = |side: usize| {
            let placement = asset.tree.frames[frames[side]].placement()?;
            Some(End {
                body: bodies[side].and_then(|node| owners[node.0]),
                frame: placement.pose,
                mirrored: placement.is_mirrored(),
            })
        };
        let Some((a, b)) = end(0).zip(end(1)) else {
            scene.warnings.add(name, "the joint is left out, as the scale of an end is zero");
            continue;
        };
        rules.warnings.iter().for_each(|text| scene.warnings.add(name, text));
        let mut couplings = rules.freedoms.simplest();
        couplings.iter_mut().for_each(|coupling| coupling.desc.collide = joint.enable_collision);
        scene.join(name, [a, b], couplings, &asset.units, "");
    }
    Ok(())
}

#[derive(Clone, Default)]
struct Rules {
    freedoms: Freedoms,
    warnings: BTreeSet<&'static str>,
}

impl Rules {
    fn of(asset: &Asset<'_>, limits: &[Limit], drives: &[physics::Drive]) -> Result<Self, Fault> {
        let mut rules = Self::default();
        for limit in limits {
            // A distance or an angle is never negative, so OMI can only mean each axis.
            let each = asset.physics.is_omi && limit.min.is_some_and(|min| min < 0.0);
            rules.limit(asset, limit, each)?;
        }
        drives.iter().try_for_each(|drive| rules.drive(asset, drive))?;
        Ok(rules)
    }

    /// In OMI's first form, a limit is on each of its axes, and an end that is not given is zero.
    fn of_constraints(asset: &Asset<'_>, constraints: &[Index]) -> Result<Self, Fault> {
        let mut rules = Self::default();
        for constraint in constraints {
            let limit = constraint.of(asset.physics.constraints, "constraint")?;
            rules.limit(
                asset,
                &Limit { min: limit.min.or(Some(0.0)), max: limit.max.or(Some(0.0)), ..limit.clone() },
                true,
            )?;
        }
        Ok(rules)
    }

    /// Unless it is on `each` of its axes, a limit on several bounds a distance from a line or a point, or an angle.
    fn limit(&mut self, asset: &Asset<'_>, limit: &Limit, each: bool) -> Result<(), Fault> {
        let (low, high) = (limit.min.unwrap_or(f64::NEG_INFINITY), limit.max.unwrap_or(f64::INFINITY));
        if low > high {
            return Err(Fault::new(format_args!("a limit's min, {low}, is above its max, {high}")));
        }
        for (given, turns) in [(&limit.linear_axes, false), (&limit.angular_axes, true)] {
            let mut axes = given.iter().map(|&index| axis(index)).collect::<Result<Vec<usize>, _>>()?;
            axes.sort_unstable();
            axes.dedup();
            let (unit, give) = (if turns { 1.0 } else { asset.units.metres }, self.give(asset, limit, turns));
            let range = |low: f64, high: f64| between(low * unit, high * unit).give(give);
            let freedom = match axes[..] {
                [] => continue,
                _ if each || axes.len() == 1 => range(low, high),
                _ if high <= 0.0 => range(0.0, 0.0),
                [_, _, _] if !turns => {
                    let new = if low <= 0.0 && high.is_infinite() { Freedom::FREE } else { range(low, high) };
                    self.freedoms.distance = both(self.freedoms.distance, new).unwrap_or_else(|| {
                        self.warnings.insert(TWO_LIMITS);
                        new
                    });
                    continue;
                }
                _ => self.round(&axes, turns, low, high).map_or(Freedom::FREE, |reach| range(-reach, reach)),
            };
            for &axis in &axes {
                let own = &mut (if turns { &mut self.freedoms.turn } else { &mut self.freedoms.travel })[axis];
                if *own != Freedom::FREE && *own != freedom {
                    self.freedoms.cone.take_if(|&mut cone| turns && cone != axis && (each || axes.len() != 2));
                }
                *own = both(*own, freedom).unwrap_or_else(|| {
                    self.warnings.insert(TWO_LIMITS);
                    freedom
                });
            }
        }
        Ok(())
    }

    /// How far a limit that is round lets each of its axes go, if not without end.
    fn round(&mut self, axes: &[usize], turns: bool, low: f64, high: f64) -> Option<f64> {
        if low > 0.0 {
            self.warnings.insert("the min of a limit on several axes is ignored");
        }
        let reach = (high < if turns { PI } else { f64::INFINITY }).then_some(high)?;
        if turns {
            self.freedoms.cone = Some(if let [a, b] = axes { 3 - a - b } else { 0 });
        }
        if !turns || axes.len() == 3 {
            self.warnings.insert("a limit on several axes holds each by itself, so it allows more between them");
        }
        Some(reach)
    }

    fn give(&mut self, asset: &Asset<'_>, limit: &Limit, turns: bool) -> Give {
        let unit = if turns { asset.units.newton_metres() } else { 1.0 };
        match limit.stiffness {
            None => Give::Hard,
            Some(stiffness) if asset.physics.is_omi && stiffness <= GODOT_SOFTNESS => {
                self.warnings
                    .insert("a stiffness of 1 or less is taken for Godot's bias or softness, so its limit is hard");
                Give::Hard
            }
            Some(stiffness) => Give::Soft(spring(stiffness * unit, limit.damping * unit)),
        }
    }

    fn drive(&mut self, asset: &Asset<'_>, given: &physics::Drive) -> Result<(), Fault> {
        let (axes, unit, load) = match given.kind.as_str() {
            "linear" => (&mut self.freedoms.travel, asset.units.metres, asset.units.newtons()),
            "angular" => (&mut self.freedoms.turn, 1.0, asset.units.newton_metres()),
            other => return Err(Fault::new(format_args!("a drive's type is {other:?}, not linear or angular"))),
        };
        let accelerates = match given.mode.as_deref() {
            None | Some("force") => false,
            Some("acceleration") => true,
            Some(other) => {
                return Err(Fault::new(format_args!("a drive's mode is {other:?}, not force or acceleration")));
            }
        };
        if given.stiffness < 0.0 || given.damping < 0.0 {
            return Err(Fault::new("a drive's stiffness and damping must not be negative"));
        }
        let gain = if accelerates { 1.0 } else { load / unit };
        let drive = Drive {
            target: given.position_target.unwrap_or(0.0) * unit,
            speed: given.velocity_target * unit,
            stiffness: given.stiffness * gain,
            damping: given.damping * gain,
            max_force: load_limit(given.max_force, load),
            accelerates,
        };
        let freedom = &mut axes[axis(given.axis.ok_or_else(|| Fault::new("a drive has no axis"))?)?];
        if freedom.servo.is_some() {
            self.warnings.insert("it has two drives on one axis, of which only the later acts");
        }
        *freedom = drive.on(*freedom);
        Ok(())
    }
}

/// One limit that does what two do, if there is one.
fn both(a: Freedom, b: Freedom) -> Option<Freedom> {
    let (low, high) = (a.limits.low.greater(b.limits.low), a.limits.high.lesser(b.limits.high));
    let given = if a == Freedom::FREE { b } else { a };
    (low <= high && (given.give == b.give || b == Freedom::FREE)).then(|| given.limits(low, high))
}

fn axis(Index(axis): Index) -> Result<usize, Fault> {
    if axis < 3 { Ok(axis) } else { Err(Fault::new(format_args!("an axis must be 0, 1 or 2, but is {axis}"))) }
}
