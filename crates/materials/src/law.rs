//! How a property follows the conditions.

use crate::MaterialError;
use crate::conditions::TEMPERATURE;
use crate::formula::{Formula, wiedemann_franz};
use crate::table::Table;
use std::fmt;
use std::sync::Arc;

/// A constant, a table or a formula. A number converts to a constant.
///
/// It gives the same bits on every target.
#[derive(Clone, Debug, PartialEq)]
pub struct Law(pub(crate) Form);

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Constant(f64),
    Table(Arc<Table>),
    Formula(Arc<Formula>),
    /// The conductivity that goes with this resistivity, which is of another form.
    WiedemannFranz(Arc<Law>),
}

impl From<f64> for Law {
    fn from(number: f64) -> Self {
        Self::constant(number)
    }
}

impl Law {
    /// A law that depends on nothing.
    pub fn constant(number: f64) -> Self {
        Self(Form::Constant(number))
    }

    /// Straight lines between 2 to 256 points `[quantity, value]`, along which the quantity rises.
    pub fn table(quantity: &str, points: &[[f64; 2]]) -> Result<Self, MaterialError> {
        Ok(Self(Form::Table(Table::new(quantity, points, false)?.into())))
    }

    /// A [table](Self::table) that is straight in the logarithm of the value, as suits a viscosity.
    pub fn logarithmic_table(quantity: &str, points: &[[f64; 2]]) -> Result<Self, MaterialError> {
        Ok(Self(Form::Table(Table::new(quantity, points, true)?.into())))
    }

    /// A formula of `T`, `p` and quantities of your own, of up to 1,024 characters and 32 levels of nesting.
    ///
    /// It has `+ - * / ^`, the comparisons `< <= > >=` (which give 1 or 0), `pi`, and these functions.
    ///
    #[doc = include_str!("formula/functions.md")]
    ///
    /// ```
    /// use heft3d_materials::Law;
    ///
    /// Law::formula("vogel(T, 2.414e-5, 570.6, 140) * (1 + 2.5 * silt)")?;
    /// let fault = Law::formula("2 * (T - 273").unwrap_err();
    /// assert_eq!(fault.to_string(), "expected ')', at character 13 of the formula");
    /// # Ok::<(), heft3d_materials::MaterialError>(())
    /// ```
    pub fn formula(text: &str) -> Result<Self, MaterialError> {
        Ok(Self(Form::Formula(Formula::parse(text)?.into())))
    }

    /// Whether it is one number under all conditions.
    pub fn is_constant(&self) -> bool {
        matches!(self.0, Form::Constant(_))
    }

    pub(crate) fn evaluate(&self, quantity: &impl Fn(&str) -> f64) -> f64 {
        match &self.0 {
            Form::Constant(number) => *number,
            Form::Table(table) => table.evaluate(quantity(&table.quantity)),
            Form::Formula(formula) => formula.evaluate(quantity),
            Form::WiedemannFranz(resistivity) => wiedemann_franz(quantity(TEMPERATURE), resistivity.evaluate(quantity)),
        }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Constant(number) => write!(f, "{number:?}"),
            Form::Table(table) => {
                let kind = if table.logarithmic { "logarithmic table" } else { "table" };
                write!(f, "{kind} of {}: {:?}", table.quantity, table.points)
            }
            Form::Formula(formula) => f.write_str(&formula.text),
            Form::WiedemannFranz(resistivity) => write!(f, "wiedemann_franz(T, {resistivity})"),
        }
    }
}
