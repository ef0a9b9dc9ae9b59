use crate::{Error, Sea, Shallow, Vessel};
use heft3d_coupling::Liquid;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::{Pose, Rotation, Vector};
use heft3d_sibling::setters;

/// What a body of water is made from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct WaterDesc {
    /// A sea or pool, a grid or a vessel.
    pub form: Form,
    /// Its frame, whose y axis must be up. That of a carried vessel is in its body's frame.
    pub pose: Pose,
    /// The default is fresh water.
    pub liquid: Liquid,
    /// The layers that it is in. The default is the first.
    pub layers: u64,
    /// The layers whose colliders it meets. The default is all.
    pub mask: u64,
}

/// The three forms of water. Each converts to this.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the type that it holds")]
pub enum Form {
    Sea(Sea),
    Shallow(Shallow),
    Vessel(Vessel),
}

macro_rules! forms {
    ($($form:ident),*) => {$(
        impl From<$form> for Form {
            fn from(form: $form) -> Self {
                Self::$form(form)
            }
        }

        impl From<$form> for WaterDesc {
            fn from(form: $form) -> Self {
                Self::new(form)
            }
        }
    )*};
}

forms!(Sea, Shallow, Vessel);

impl WaterDesc {
    /// Fresh water at the origin.
    pub fn new(form: impl Into<Form>) -> Self {
        Self { form: form.into(), pose: Pose::identity(), liquid: Liquid::default(), layers: 1, mask: u64::MAX }
    }

    /// Sets where its origin is.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets how it is turned.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(self, layers: u64, mask: u64) -> Self {
        Self { layers, mask, ..self }
    }

    setters! {
        /// Sets which liquid it is.
        liquid(Liquid);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_pose(&self.pose)?;
        self.liquid.check()?;
        match &self.form {
            Form::Sea(sea) => Ok(sea.check()?),
            Form::Shallow(shallow) => shallow.check(),
            Form::Vessel(vessel) => Ok(vessel.check()?),
        }
    }
}

pub fn check_pose(pose: &Pose) -> Result<(), check::BadNumber> {
    check::pose(["position", "rotation"], pose, MAX_COORDINATE)
}
