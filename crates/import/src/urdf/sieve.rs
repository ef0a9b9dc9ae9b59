//! Picks out what is physical in a URDF file, and hands it to `urdf-rs` a link or a joint at a time.
//!
//! Given the whole file, that crate recurses without limit, refuses a robot for a fault in its looks, cannot say where
//! an error is, and turns quaternions into angles with the platform's maths.

use super::attribute;
use crate::error::{Fault, Warnings};
use crate::files::line_of;
use crate::limits::{MAX_DEPTH, MAX_ITEMS};
use heft3d::math::portable::atan2;
use quick_xml::escape::escape;
use quick_xml::events::{BytesStart, Event};
use std::collections::BTreeSet;
use std::f64::consts::FRAC_PI_2;

/// The elements that are read, under each that has any.
const READ: [(&str, &[&str]); 6] = [
    ("robot", &["link", "joint"]),
    ("link", &["inertial", "collision"]),
    ("inertial", &["origin", "mass", "inertia"]),
    ("collision", &["origin", "geometry"]),
    ("geometry", &["box", "sphere", "cylinder", "capsule", "mesh"]),
    ("joint", &["origin", "parent", "child", "axis", "limit", "dynamics", "mimic"]),
];
/// Those that are only for the eye.
const LOOKS: [&str; 2] = ["visual", "material"];

/// Each link comes with whether it has an `<inertial>`, and each joint with whether its `<limit>` has a range.
#[derive(Default)]
pub struct Robot {
    pub links: Vec<(urdf_rs::Link, bool)>,
    pub joints: Vec<(urdf_rs::Joint, bool)>,
}

pub fn read(text: &str, warnings: &mut Warnings) -> Result<Robot, Fault> {
    let (mut reader, mut sieve) = (quick_xml::Reader::from_str(text), Sieve::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let outcome = match reader.read_event() {
            Ok(Event::Start(tag)) => sieve.start(&tag, warnings),
            Ok(Event::End(_)) => sieve.end(),
            Ok(Event::Eof) if sieve.open.is_empty() && sieve.root.is_some() => return Ok(sieve.robot),
            Ok(Event::Eof) if sieve.open.is_empty() => return Err(Fault::new("it is not URDF: it has no <robot>")),
            Ok(Event::Eof) => Err(Fault::new("an element is never closed, so the file may be cut short")),
            Ok(_) => Ok(()),
            Err(cause) => Err(Fault::new(cause)),
        };
        let line = || format!("line {}", line_of(text.as_bytes(), reader.buffer_position() as usize));
        outcome.map_err(|fault| Fault::at(line(), fault))?;
    }
}

#[derive(Default)]
struct Sieve {
    robot: Robot,
    /// The start tag of the robot, once it has been met.
    root: Option<String>,
    /// The elements that are open, each with whether it is read.
    open: Vec<(String, bool)>,
    /// Each place and element that has been warned of.
    ignored: BTreeSet<[String; 2]>,
    /// The present link or joint: its name, its text so far, and whether it has an inertial or a range.
    name: String,
    text: String,
    complete: bool,
}

impl Sieve {
    fn start(&mut self, tag: &BytesStart<'_>, warnings: &mut Warnings) -> Result<(), Fault> {
        let element = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
        Fault::check_count("levels of elements", self.open.len() + 1, MAX_DEPTH)?;
        if element.starts_with("xacro:") {
            return Err(Fault::new(format_args!("<{element}> is a macro: run xacro on the file first")));
        }
        let is_read = match self.open.last() {
            None if element != "robot" || self.root.is_some() => {
                return Err(Fault::new(format_args!("it is not URDF: it has <{element}> outside any <robot>")));
            }
            None => true,
            Some((_, false)) => false,
            Some((parent, _)) if READ.iter().any(|(name, all)| name == parent && all.contains(&&*element)) => true,
            Some((parent, _)) if parent == "geometry" => {
                return Err(Fault::at(&self.name, format_args!("<{element}> is not a shape of URDF")));
            }
            Some(_) if LOOKS.contains(&&*element) => false,
            Some(_) => {
                let place = if self.open.len() > 1 { &self.name } else { "/" };
                if self.ignored.insert([place.into(), element.clone()]) {
                    warnings.add(place, format_args!("<{element}> is ignored"));
                }
                false
            }
        };
        if is_read {
            self.copy(&element, tag, warnings)?;
        }
        self.open.push((element, is_read));
        Ok(())
    }

    fn copy(&mut self, element: &str, tag: &BytesStart<'_>, warnings: &mut Warnings) -> Result<(), Fault> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(Fault::new)?;
            let value = attribute.decode_and_unescape_value(tag.decoder()).map_err(Fault::new)?.into_owned();
            attributes.push((String::from_utf8_lossy(attribute.key.as_ref()).into_owned(), value));
        }
        attributes.retain(|(key, _)| !key.contains(':') && key != "xmlns");
        let value = |name: &str| attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.clone());
        if self.open.len() == 1 {
            (self.name, self.complete) = (value("name").unwrap_or_default(), false);
        }
        for (key, value) in &attributes {
            if !attribute::check(element, key, value).map_err(|fault| Fault::at(&self.name, fault))? {
                warnings.add(&self.name, format_args!("the attribute {key} of <{element}> is ignored"));
            }
        }
        self.complete |= element == "inertial" || (element == "limit" && value("lower").or(value("upper")).is_some());
        if element == "limit" && value("velocity").is_none() {
            attributes.push(("velocity".into(), "0".into()));
        }
        for (key, value) in attributes.iter_mut().filter(|(key, _)| key == "quat_xyzw") {
            (*key, *value) = ("rpy".into(), angles(value).ok_or_else(|| Fault::new("quat_xyzw must be four numbers"))?);
        }
        let attributes = attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value)));
        self.text += &format!("<{element}{}>", attributes.collect::<String>());
        if self.open.is_empty() {
            self.root = Some(std::mem::take(&mut self.text));
        }
        Ok(())
    }

    fn end(&mut self) -> Result<(), Fault> {
        let Some((element, true)) = self.open.pop() else { return Ok(()) };
        if self.text.ends_with("<geometry>") {
            return Err(Fault::at(&self.name, "its <geometry> has no shape"));
        }
        self.text += &format!("</{element}>");
        if self.open.len() == 1 {
            let alone =
                format!("{}{}</robot>", self.root.as_deref().unwrap_or_default(), std::mem::take(&mut self.text));
            let read = urdf_rs::read_from_string(&alone).map_err(|cause| Fault::at(&self.name, cause))?;
            self.robot.links.extend(read.links.into_iter().map(|link| (link, self.complete)));
            self.robot.joints.extend(read.joints.into_iter().map(|joint| (joint, self.complete)));
            Fault::check_count("links and joints", self.robot.links.len() + self.robot.joints.len(), MAX_ITEMS)?;
        }
        Ok(())
    }
}

/// The roll, pitch and yaw of a quaternion. Half their sum and difference stay exact where the pitch is a right angle.
fn angles(quaternion: &str) -> Option<String> {
    let numbers: Vec<f64> = quaternion.split_whitespace().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [x, y, z, w] = numbers.try_into().ok()?;
    let (sum, difference, length) = (atan2(z + x, w - y), atan2(z - x, w + y), |a: f64, b: f64| (a * a + b * b).sqrt());
    let pitch = 2.0 * atan2(length(w + y, z - x), length(w - y, z + x)) - FRAC_PI_2;
    Some(format!("{} {pitch} {}", sum - difference, sum + difference))
}
