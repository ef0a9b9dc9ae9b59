//! A prim's properties, typed and checked. Every error names the prim and the property.

use crate::error::Fault;
use heft3d::math::nalgebra::Quaternion;
use heft3d::{Rotation, Vector};
use openusd::pcp::{ArcType, Node};
use openusd::sdf::{FromValueCast, Path, Value};
use openusd::usd::{self, TimeCode};
use std::fmt::Display;

pub struct Prim {
    pub usd: usd::Prim,
    /// Its type name, which may be empty.
    pub kind: String,
    /// The API schemas applied to it.
    pub schemas: Vec<String>,
    /// The names of the properties that the file gives it, sorted.
    pub properties: Vec<String>,
    /// When an animated value is read, if it has no default.
    time: f64,
}

fn is_mistyped(name: &str, value: &Value) -> bool {
    name.contains("physics:") && matches!(value, Value::Double(_) | Value::Vec3d(_) | Value::Quatd(_))
}

impl Prim {
    pub fn new(usd: usd::Prim, time: f64) -> Result<Self, Fault> {
        let fault = |cause| Fault::at(usd.path().as_str(), cause);
        let kind = usd.type_name().map_err(fault)?.map(String::from).unwrap_or_default();
        let schemas = usd.api_schemas().map_err(fault)?.into_iter().map(String::from).collect();
        let mut properties: Vec<String> = usd.property_names().map_err(fault)?.into_iter().map(String::from).collect();
        properties.sort();
        Ok(Self { usd, kind, schemas, properties, time })
    }

    /// Another prim of the same stage, if there is one at `path`.
    pub fn other(&self, path: &Path) -> Result<Option<Self>, Fault> {
        let other = self.usd.stage().prim(path.prim_path());
        other.is_valid().map_err(|cause| self.fault(cause))?.then(|| Self::new(other, self.time)).transpose()
    }

    pub fn path(&self) -> &str {
        self.usd.path().as_str()
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::at(self.path(), cause)
    }

    pub fn bad(&self, name: &str, cause: impl Display) -> Fault {
        self.fault(format_args!("{name} {cause:#}"))
    }

    pub fn applies(&self, schema: &str) -> bool {
        self.schemas.iter().any(|applied| applied == schema)
    }

    pub fn has(&self, name: &str) -> bool {
        self.properties.binary_search_by(|property| property.as_str().cmp(name)).is_ok()
    }

    pub fn is_animated(&self, name: &str) -> bool {
        let attribute = self.usd.attribute(name);
        attribute.num_time_samples().is_ok_and(|samples| samples > 1)
            || attribute.get_metadata::<Value>("spline").is_ok_and(|spline| spline.is_some())
    }

    /// The targets of its own references and payloads that their layers lack. Composition passes over them.
    pub fn missing_references(&self) -> Result<Vec<Path>, Fault> {
        let graph = self.usd.prim_index().graph().map_err(|cause| self.fault(cause))?;
        let depth = |node: &Node| node.path().strip_all_variant_selections().as_str().matches('/').count();
        let is_missing = |node: &&Node| {
            matches!(node.arc(), ArcType::Reference | ArcType::Payload)
                && !node.has_specs()
                && node.children().is_empty()
                && node.parent().is_some_and(|it| depth(graph.node(it)) == usize::from(node.namespace_depth()))
        };
        Ok(graph.all_nodes().filter(is_missing).map(|node| node.path().clone()).collect())
    }

    /// Whether it is a number of UsdPhysics in double precision. The schema's are single, and USD reads no others.
    pub fn is_mistyped(&self, name: &str) -> bool {
        self.written(name).is_ok_and(|value| value.is_some_and(|value| is_mistyped(name, &value)))
    }

    pub fn value(&self, name: &str) -> Result<Option<Value>, Fault> {
        Ok(self.written(name)?.filter(|value| !is_mistyped(name, value)))
    }

    fn written(&self, name: &str) -> Result<Option<Value>, Fault> {
        if !self.has(name) {
            return Ok(None);
        }
        let attribute = self.usd.attribute(name);
        let value = attribute.get().transpose().or_else(|| attribute.get_at(TimeCode::new(self.time)).transpose());
        let value = value.transpose();
        let value = value.map_err(|cause| self.bad(name, format_args!("cannot be read: {cause:#}")))?;
        Ok(value.filter(|value| !matches!(value, Value::None | Value::ValueBlock)))
    }

    pub fn get<T: FromValueCast>(&self, name: &str, expected: &str) -> Result<Option<T>, Fault> {
        self.value(name)?.map(Value::cast).transpose().map_err(|_| self.bad(name, format_args!("must be {expected}")))
    }

    pub fn flag(&self, name: &str, fallback: bool) -> Result<bool, Fault> {
        Ok(self.get(name, "a bool")?.unwrap_or(fallback))
    }

    pub fn token(&self, name: &str) -> Result<Option<String>, Fault> {
        self.get(name, "a token")
    }

    /// It may be infinite, as the schema's sentinels are.
    pub fn number(&self, name: &str) -> Result<Option<f64>, Fault> {
        match self.get::<f64>(name, "a number")? {
            Some(number) if number.is_nan() => Err(self.bad(name, "is not a number (NaN)")),
            number => Ok(number),
        }
    }

    /// A size, mass or coefficient: finite and not negative.
    pub fn amount(&self, name: &str, fallback: f64) -> Result<f64, Fault> {
        match self.number(name)?.unwrap_or(fallback) {
            amount if amount >= 0.0 && amount.is_finite() => Ok(amount),
            amount => Err(self.bad(name, format_args!("must be finite and not negative, but is {amount}"))),
        }
    }

    pub fn vector(&self, name: &str) -> Result<Option<Vector>, Fault> {
        match self.get::<[f64; 3]>(name, "three numbers")? {
            Some(vector) if !vector.iter().all(|entry| entry.is_finite()) => Err(self.bad(name, "is not finite")),
            vector => Ok(vector.map(Vector::from)),
        }
    }

    /// `None` also for the zero quaternion, which is the schema's way to give none.
    pub fn rotation(&self, name: &str) -> Result<Option<Rotation>, Fault> {
        let Some([w, x, y, z]) = self.get::<[f64; 4]>(name, "a quaternion")? else { return Ok(None) };
        let quaternion = Quaternion::new(w, x, y, z);
        if quaternion.norm().is_finite() {
            Ok(Rotation::try_new(quaternion, 0.0))
        } else {
            Err(self.bad(name, "is not finite"))
        }
    }

    /// The direction that an axis token names, in the file's axes.
    pub fn axis(&self, name: &str, fallback: &str) -> Result<Vector, Fault> {
        match self.token(name)?.as_deref().unwrap_or(fallback) {
            "X" => Ok(Vector::x()),
            "Y" => Ok(Vector::y()),
            "Z" => Ok(Vector::z()),
            other => Err(self.bad(name, format_args!("must be \"X\", \"Y\" or \"Z\", but is {other:?}"))),
        }
    }

    pub fn targets(&self, name: &str) -> Result<Vec<Path>, Fault> {
        if !self.has(name) {
            return Ok(Vec::new());
        }
        self.usd.relationship(name).targets().map_err(|cause| self.bad(name, format_args!("cannot be read: {cause:#}")))
    }
}
