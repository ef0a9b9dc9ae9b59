//! The public API, in the terms that matter at the border.

use crate::leaves::Leaf;
use heck::ToLowerCamelCase;

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    Unit,
    Primitive(String),
    Text,
    Leaf(&'static Leaf),
    /// By its place in [`Api::ids`].
    Id(usize),
    /// By its place in [`Api::defs`].
    Named(usize),
    Option(Box<Ty>),
    List(Box<Ty>),
    /// `impl Iterator`, or `impl IntoIterator`.
    Stream(Box<Ty>),
    Array(Box<Ty>, usize),
    Tuple(Vec<Ty>),
    Map(Box<Ty>),
    Fallible(Box<Ty>),
    Shared(Box<Ty>),
    Unique(Box<Ty>),
    /// `impl Into`, for which the bindings must name a type.
    Convertible(Box<Ty>),
    /// A closure that changes a description: in place, or by returning another.
    Patch {
        of: usize,
        in_place: bool,
    },
    /// What cannot cross, and its name.
    Alien(String),
}

impl Ty {
    /// The types that it is made of.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Option(it) | Self::List(it) | Self::Stream(it) | Self::Array(it, _) | Self::Map(it) => {
                std::slice::from_ref(it)
            }
            Self::Fallible(it) | Self::Shared(it) | Self::Unique(it) | Self::Convertible(it) => {
                std::slice::from_ref(it)
            }
            Self::Tuple(all) => all,
            _ => &[],
        }
    }

    /// Without what makes no difference to JavaScript.
    pub fn bare(&self) -> &Self {
        match self {
            Self::Fallible(it) | Self::Shared(it) | Self::Unique(it) | Self::Convertible(it) => it.bare(),
            _ => self,
        }
    }

    /// Whether a list of them is one typed array, and of which number.
    pub fn flat_number(&self) -> Option<&str> {
        match self {
            Self::Primitive(name) => Some(&name[..]).filter(|name| ["f64", "f32", "u8", "u32", "i32"].contains(name)),
            Self::Leaf(leaf) => leaf.is_flat.then_some("f64"),
            Self::Array(item, _) if matches!(**item, Self::Primitive(_)) => item.flat_number(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: String,
    pub docs: String,
    pub ty: Ty,
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: String,
    pub docs: String,
    /// Those of a tuple are named by number.
    pub fields: Vec<Field>,
    pub is_tuple: bool,
    /// Whether only its own crate can make one.
    pub is_sealed: bool,
}

#[derive(Clone, Debug)]
pub enum Form {
    /// A structure with public fields, which crosses as a plain object.
    Record {
        fields: Vec<Field>,
        has_secrets: bool,
        is_sealed: bool,
    },
    Choice(Vec<Variant>),
    /// A structure without, which stays in Rust behind an object of a class.
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Receiver {
    None,
    Shared,
    Unique,
    Owned,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub docs: String,
    /// What the bindings call, with the receiver as its first argument.
    pub rust: String,
    pub is_constant: bool,
    pub receiver: Receiver,
    pub parameters: Vec<Field>,
    pub result: Ty,
    /// Its number at the border, once it has one. It is odd if it changes or consumes a receiver.
    pub number: u32,
}

/// One way to start a description, or one step in it.
#[derive(Clone, Debug)]
pub enum Way {
    Variant(Variant),
    Call(Function),
    Field(Field),
    /// From the value that a plain object was made of, for the sake of what its keys could not make again.
    Base,
}

/// How a plain object becomes a value.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub starts: Vec<(String, Way)>,
    /// A key that names a builder and a field has both.
    pub amends: Vec<(String, Vec<Way>)>,
    /// The constructor whose parameters may stand among the keys.
    pub new: Option<Function>,
}

#[derive(Clone, Debug)]
pub struct Def {
    pub module: String,
    pub name: String,
    pub docs: String,
    pub rust: String,
    pub form: Form,
    /// Whether it has a lifetime.
    pub borrows: bool,
    pub is_clone: bool,
    pub is_default: bool,
    pub functions: Vec<Function>,
    /// If it is ever an argument, how it is given.
    pub recipe: Option<Recipe>,
}

impl Def {
    pub fn is_class(&self) -> bool {
        matches!(self.form, Form::Class)
    }

    /// Whether its objects stand for something that cannot be copied.
    pub fn is_live(&self) -> bool {
        self.is_class() && (self.borrows || !self.is_clone)
    }

    /// Whether its plain objects keep hold of the value that they were made of.
    pub fn has_base(&self) -> bool {
        self.recipe.iter().flat_map(|recipe| &recipe.starts).any(|(_, way)| matches!(way, Way::Base))
    }
}

/// An alias of `Id`.
pub struct IdKind {
    pub module: String,
    pub name: String,
    pub docs: String,
    pub rust: String,
}

#[derive(Default)]
pub struct Api {
    pub defs: Vec<Def>,
    pub ids: Vec<IdKind>,
    /// Each with its module.
    pub functions: Vec<(String, Function)>,
    /// The modules and names of what is also at the top of the package.
    pub favourites: Vec<(String, String)>,
}

impl Api {
    /// A Rust type that owns what a type stands for.
    pub fn spell(&self, ty: &Ty) -> String {
        let parts = ty.parts().iter().map(|part| self.spell(part)).collect::<Vec<_>>().join(", ");
        match ty {
            Ty::Primitive(name) | Ty::Alien(name) => name.clone(),
            Ty::Text => "String".into(),
            Ty::Leaf(leaf) => leaf.rust.into(),
            Ty::Id(id) => self.ids[*id].rust.clone(),
            Ty::Named(of) | Ty::Patch { of, .. } => self.defs[*of].rust.clone(),
            Ty::Option(_) => format!("Option<{parts}>"),
            Ty::List(_) | Ty::Stream(_) => format!("Vec<{parts}>"),
            Ty::Array(_, len) => format!("[{parts}; {len}]"),
            Ty::Unit | Ty::Tuple(_) => format!("({parts})"),
            Ty::Map(_) => "_".into(),
            Ty::Fallible(_) | Ty::Shared(_) | Ty::Unique(_) | Ty::Convertible(_) => parts,
        }
    }

    /// The class that a type is, if its objects cannot be copied.
    pub fn live(&self, ty: &Ty) -> Option<&Def> {
        if let Ty::Named(of) = ty.bare() { Some(&self.defs[*of]).filter(|def| def.is_live()) } else { None }
    }

    /// Whether a parameter is only a place for a result, which JavaScript gets back.
    pub fn is_outlet(&self, ty: &Ty) -> bool {
        matches!((ty, ty.bare()), (Ty::Unique(_), Ty::Named(of)) if !self.defs[*of].is_class() && self.defs[*of].is_default)
    }

    /// The parameter whose value a function changes, if that is a copy which JavaScript must get back.
    pub fn altered(&self, function: &Function) -> Option<usize> {
        function.parameters.iter().position(|it| matches!(it.ty, Ty::Unique(_)) && self.live(&it.ty).is_none())
    }

    /// The one parameter of a description's `new`, if that is of a class. Such an object may then stand for the description.
    pub fn sole<'a>(&self, recipe: &'a Recipe) -> Option<&'a Field> {
        let [only] = &recipe.new.as_ref()?.parameters[..] else { return None };
        matches!(only.ty.bare(), Ty::Named(of) if self.defs[*of].is_class()).then_some(only)
    }

    /// The parameters that JavaScript gives.
    pub fn asked<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = &'a Field> + Clone {
        function.parameters.iter().filter(|it| !self.is_outlet(&it.ty))
    }

    /// What JavaScript gets.
    pub fn answer<'a>(&self, function: &'a Function) -> &'a Ty {
        self.altered(function).map_or(&function.result, |at| &function.parameters[at].ty).bare()
    }
}

/// The facade's world is the first of the [`Api::defs`].
pub const WORLD: usize = 0;

pub fn camel(name: &str) -> String {
    name.to_lower_camel_case()
}

/// Whether a `u64` by this name counts something. Any other is an id, a mask or a hash.
pub fn counts(name: &str) -> bool {
    const COUNTS: [&str; 11] = [
        "step",
        "steps",
        "len",
        "digests",
        "commands",
        "keyframes",
        "confirmed",
        "kept",
        "counts",
        "advance",
        "examined",
    ];
    name.split('_').next_back().is_some_and(|word| COUNTS.contains(&word))
}
