//! From rustdoc's items to the model.

use crate::index::{Index, Place, Public, TOP, key_of};
use crate::leaves;
use crate::model::{Api, Def, Field, Form, Function, IdKind, Receiver, Ty, Variant, WORLD};
use heck::ToUpperCamelCase;
use rustdoc_types::{
    AssocItemConstraintKind, Attribute, GenericArg, GenericArgs, GenericBound, GenericParamDefKind, Generics, Id,
    ItemEnum, Path, StructKind, Term, Type, VariantKind,
};
use std::collections::BTreeMap;

const WORLD_KEY: &str = "heft3d::world::World";
const EVENT_KEY: &str = "heft3d::event::Event";
const TARGET_KEY: &str = "heft3d_thermal::target::Target";

/// What `Self` and the type parameters stand for.
type Scope = BTreeMap<String, Ty>;

struct Reader<'a> {
    index: &'a Index,
    api: Api,
    /// The key and the type arguments of each of the defs.
    instances: Vec<(String, Vec<Ty>)>,
}

pub fn read(index: &Index) -> Api {
    let mut reader = Reader { index, api: Api::default(), instances: Vec::new() };
    reader.named(WORLD_KEY, Vec::new());
    for (key, public) in index.items.iter().filter(|(key, _)| leaves::find(key).is_none()) {
        let place = index.place(public);
        match &place.item.inner {
            ItemEnum::Function(_) | ItemEnum::Constant { .. } => reader.free(place, public),
            _ => {
                let arguments = generics_of(place).into_iter().flat_map(parameters).map(|name| reader.usual(name));
                let arguments: Vec<_> = arguments.collect();
                // One that is generic over anything else is made where it is used.
                if !arguments.iter().any(|it| matches!(it, Ty::Alien(_))) {
                    reader.named(key, arguments);
                }
            }
        }
    }
    let favourites = index.favourites.iter().filter_map(|key| index.items.get(key));
    reader.api.favourites = favourites.map(|it| (it.module.clone(), it.name.clone())).collect();
    reader.api
}

fn generics_of(place: Place<'_>) -> Option<&Generics> {
    match &place.item.inner {
        ItemEnum::Struct(it) => Some(&it.generics),
        ItemEnum::Enum(it) => Some(&it.generics),
        _ => None,
    }
}

fn parameters(generics: &Generics) -> impl Iterator<Item = &str> {
    generics.params.iter().filter(|it| matches!(it.kind, GenericParamDefKind::Type { .. })).map(|it| &it.name[..])
}

fn last_name(path: &Path) -> &str {
    path.path.rsplit("::").next().unwrap_or_default()
}

impl Reader<'_> {
    /// The replay crate's parameters are a simulation, a writer and an event.
    fn usual(&mut self, parameter: &str) -> Ty {
        match parameter {
            "S" => Ty::Named(WORLD),
            "W" => Ty::List(Ty::Primitive("u8".into()).into()),
            "E" | "Event" => self.named(EVENT_KEY, Vec::new()),
            _ => Ty::Alien(parameter.into()),
        }
    }

    fn free(&mut self, place: Place<'_>, public: &Public) {
        let Some(mut function) = self.function(place, public.rust.clone(), &Scope::new()) else { return };
        // JavaScript has no extension traits, so what `heft3d-wasm` adds to a world are methods of it.
        if public.module == TOP
            && function.parameters.first().is_some_and(|it| it.ty == Ty::Shared(Ty::Named(WORLD).into()))
        {
            function.parameters.remove(0);
            self.api.defs[WORLD].functions.push(Function { receiver: Receiver::Shared, ..function });
        } else {
            self.api.functions.push((public.module.clone(), function));
        }
    }

    fn named(&mut self, key: &str, arguments: Vec<Ty>) -> Ty {
        let Some(public) = self.index.items.get(key) else { return Ty::Alien(key.into()) };
        if let Some(known) = self.instances.iter().position(|it| it.0 == key && it.1 == arguments) {
            return Ty::Named(known);
        }
        let place = self.index.place(public);
        let (generics, impls) = match &place.item.inner {
            ItemEnum::Struct(it) => (&it.generics, &it.impls),
            ItemEnum::Enum(it) => (&it.generics, &it.impls),
            ItemEnum::TypeAlias(alias) if matches!(&alias.type_, Type::ResolvedPath(it) if last_name(it) == "Id") => {
                return self.id(public, place);
            }
            ItemEnum::TypeAlias(alias) => return self.ty(&alias.type_, place, &Scope::new()),
            _ => return Ty::Alien(key.into()),
        };
        let impls = impls.iter().filter_map(|id| match &place.at(id)?.item.inner {
            ItemEnum::Impl(it) if it.blanket_impl.is_none() && !it.is_synthetic => Some(it),
            _ => None,
        });
        let implements =
            |name: &str| impls.clone().any(|it| it.trait_.as_ref().is_some_and(|it| last_name(it) == name));
        let is_of_another_world =
            parameters(generics).zip(&arguments).any(|it| it.0 == "S" && *it.1 != Ty::Named(WORLD));
        if implements("Error") || is_of_another_world {
            return Ty::Alien(key.into());
        }

        let lifetimes = generics.params.iter().filter(|it| matches!(it.kind, GenericParamDefKind::Lifetime { .. }));
        let spelled: Vec<_> =
            lifetimes.clone().map(|_| "'_".into()).chain(arguments.iter().map(|it| self.api.spell(it))).collect();
        let suffix: String =
            parameters(generics).zip(&arguments).filter(|it| it.0 == "T").map(|it| self.api.spell(it.1)).collect();
        let number = self.api.defs.len();
        self.api.defs.push(Def {
            module: public.module.clone(),
            name: public.name.clone() + &suffix.replace("; ", "x").to_upper_camel_case(),
            docs: place.docs(),
            rust: if spelled.is_empty() {
                public.rust.clone()
            } else {
                format!("{}::<{}>", public.rust, spelled.join(", "))
            },
            form: Form::Class,
            borrows: lifetimes.count() > 0,
            is_clone: implements("Clone"),
            is_default: implements("Default"),
            functions: Vec::new(),
            recipe: None,
        });
        let mut scope: Scope = parameters(generics).map(Into::into).zip(arguments.clone()).collect();
        scope.insert("Self".into(), Ty::Named(number));
        self.instances.push((key.into(), arguments));
        self.api.defs[number].form = self.form(place, &scope);

        for block in impls {
            let members = block.items.iter().filter_map(|id| place.at(id));
            let is_offered = |member: &Place<'_>| match &block.trait_ {
                Some(it) => number == WORLD && last_name(it) == "Simulation" && member.name() == "apply",
                None => true,
            };
            for member in members.filter(is_offered) {
                let function =
                    self.function(member, format!("{}::{}", self.api.defs[number].rust, member.name()), &scope);
                self.api.defs[number].functions.extend(function);
            }
        }
        Ty::Named(number)
    }

    fn id(&mut self, public: &Public, place: Place<'_>) -> Ty {
        let (module, name, rust) = (public.module.clone(), public.name.clone(), public.rust.clone());
        Ty::Id(self.api.ids.iter().position(|it| it.rust == rust).unwrap_or_else(|| {
            self.api.ids.push(IdKind { module, name, docs: place.docs(), rust });
            self.api.ids.len() - 1
        }))
    }

    fn form(&mut self, place: Place<'_>, scope: &Scope) -> Form {
        let is_sealed = |place: Place<'_>| place.item.attrs.contains(&Attribute::NonExhaustive);
        match &place.item.inner {
            ItemEnum::Struct(it) => match &it.kind {
                StructKind::Plain { fields, has_stripped_fields } if !fields.is_empty() => Form::Record {
                    fields: self.fields(place, fields.iter(), scope),
                    has_secrets: *has_stripped_fields,
                    is_sealed: is_sealed(place) || *has_stripped_fields,
                },
                _ => Form::Class,
            },
            ItemEnum::Enum(it) => {
                let variant = |place: Place<'_>| {
                    let ItemEnum::Variant(variant) = &place.item.inner else { return None };
                    let (fields, is_tuple) = match &variant.kind {
                        VariantKind::Plain => (Vec::new(), true),
                        VariantKind::Tuple(fields) => (self.fields(place, fields.iter().flatten(), scope), true),
                        VariantKind::Struct { fields, .. } => (self.fields(place, fields.iter(), scope), false),
                    };
                    Some(Variant {
                        name: place.name().into(),
                        docs: place.docs(),
                        fields,
                        is_tuple,
                        is_sealed: is_sealed(place),
                    })
                };
                Form::Choice(it.variants.iter().filter_map(|id| place.at(id)).filter_map(variant).collect())
            }
            _ => Form::Class,
        }
    }

    fn fields<'i>(&mut self, place: Place<'_>, ids: impl Iterator<Item = &'i Id>, scope: &Scope) -> Vec<Field> {
        let field = |place: Place<'_>| {
            let ItemEnum::StructField(ty) = &place.item.inner else { return None };
            Some(Field { name: place.name().into(), docs: place.docs(), ty: self.ty(ty, place, scope) })
        };
        ids.filter_map(|id| place.at(id)).filter_map(field).collect()
    }

    fn function(&mut self, place: Place<'_>, rust: String, scope: &Scope) -> Option<Function> {
        let (name, docs, receiver) = (place.name().into(), place.docs(), Receiver::None);
        let mut function = Function {
            name,
            docs,
            rust,
            is_constant: false,
            receiver,
            parameters: Vec::new(),
            result: Ty::Unit,
            number: 0,
        };
        let inner = match &place.item.inner {
            ItemEnum::Function(inner) => inner,
            ItemEnum::AssocConst { type_, .. } | ItemEnum::Constant { type_, .. } => {
                return Some(Function { is_constant: true, result: self.ty(type_, place, scope), ..function });
            }
            _ => return None,
        };
        let mut scope = scope.clone();
        for parameter in &inner.generics.params {
            if let GenericParamDefKind::Type { bounds, is_synthetic: false, .. } = &parameter.kind {
                let ty = if parameter.name == "S" { self.usual("S") } else { self.bounded(bounds, place, &scope) };
                scope.insert(parameter.name.clone(), ty);
            }
        }
        if parameters(&inner.generics).eq(["S"]) {
            function.rust += &format!("::<{}>", self.api.defs[WORLD].rust);
        }
        for (number, (name, ty)) in inner.sig.inputs.iter().enumerate() {
            match (&name[..], self.ty(ty, place, &scope)) {
                ("self", Ty::Shared(_)) => function.receiver = Receiver::Shared,
                ("self", Ty::Unique(_)) => function.receiver = Receiver::Unique,
                ("self", _) => function.receiver = Receiver::Owned,
                (name, ty) => {
                    let is_pattern = name == "_" || name.contains(|c: char| !c.is_alphanumeric() && c != '_');
                    let name = if is_pattern { format!("argument{number}") } else { name.into() };
                    function.parameters.push(Field { name, docs: String::new(), ty });
                }
            }
        }
        function.result = inner.sig.output.as_ref().map_or(Ty::Unit, |ty| self.ty(ty, place, &scope));
        Some(function)
    }

    fn ty(&mut self, ty: &Type, place: Place<'_>, scope: &Scope) -> Ty {
        let mut inner = |ty: &Type| Box::new(self.ty(ty, place, scope));
        match ty {
            Type::Primitive(name) if name == "str" => Ty::Text,
            Type::Primitive(name) => Ty::Primitive(name.clone()),
            Type::Tuple(all) if all.is_empty() => Ty::Unit,
            Type::Tuple(all) => Ty::Tuple(all.iter().map(|ty| *inner(ty)).collect()),
            Type::Slice(item) => Ty::List(inner(item)),
            Type::Array { type_, len } => {
                len.parse().map_or(Ty::Alien(len.clone()), |len| Ty::Array(inner(type_), len))
            }
            Type::BorrowedRef { is_mutable: true, type_, .. } => Ty::Unique(inner(type_)),
            Type::BorrowedRef { type_, .. } => Ty::Shared(inner(type_)),
            Type::Generic(name) => scope.get(name).cloned().unwrap_or(Ty::Alien(name.clone())),
            Type::QualifiedPath { name, .. } => self.usual(name),
            Type::ImplTrait(bounds) => self.bounded(bounds, place, scope),
            Type::ResolvedPath(path) => self.path(path, place, scope),
            _ => Ty::Alien("a function or a trait object".into()),
        }
    }

    fn arguments(&mut self, path: &Path, place: Place<'_>, scope: &Scope) -> Vec<Ty> {
        let types: Vec<&Type> = match path.args.as_deref() {
            Some(GenericArgs::AngleBracketed { args, constraints }) => {
                let given = args.iter().filter_map(|it| if let GenericArg::Type(ty) = it { Some(ty) } else { None });
                let bound = constraints.iter().filter_map(|it| match &it.binding {
                    AssocItemConstraintKind::Equality(Term::Type(ty)) => Some(ty),
                    _ => None,
                });
                given.chain(bound).collect()
            }
            Some(GenericArgs::Parenthesized { inputs, output }) => inputs.iter().chain(output).collect(),
            _ => Vec::new(),
        };
        types.into_iter().map(|ty| self.ty(ty, place, scope)).collect()
    }

    fn path(&mut self, path: &Path, place: Place<'_>, scope: &Scope) -> Ty {
        let key = key_of(place.krate, &path.id).unwrap_or(path.path.clone());
        if let Some(leaf) = leaves::find(&key) {
            return Ty::Leaf(leaf);
        }
        match (last_name(path), &self.arguments(path, place, scope)[..]) {
            ("String", []) => Ty::Text,
            ("Box" | "Arc", [it]) => it.clone(),
            ("Option", [it]) => Ty::Option(it.clone().into()),
            ("Vec", [it]) => Ty::List(it.clone().into()),
            ("Result", [it, ..]) => Ty::Fallible(it.clone().into()),
            ("Range" | "RangeInclusive", [it]) => Ty::Array(it.clone().into(), 2),
            ("BTreeMap", [_, it]) => Ty::Map(it.clone().into()),
            (_, arguments) => self.named(&key, arguments.to_vec()),
        }
    }

    /// The type that stands for any with these bounds.
    fn bounded(&mut self, bounds: &[GenericBound], place: Place<'_>, scope: &Scope) -> Ty {
        let Some(GenericBound::TraitBound { trait_, .. }) = bounds.first() else {
            return Ty::Alien("a parameter".into());
        };
        match (last_name(trait_), &self.arguments(trait_, place, scope)[..]) {
            ("Into" | "AsRef", [it]) => Ty::Convertible(it.clone().into()),
            ("Iterator" | "ExactSizeIterator" | "IntoIterator", [it]) => Ty::Stream(it.clone().into()),
            ("Heated", _) => Ty::Convertible(self.named(TARGET_KEY, Vec::new()).into()),
            ("Fn" | "FnMut" | "FnOnce", [Ty::Named(of), Ty::Named(to)]) if of == to => {
                Ty::Patch { of: *of, in_place: false }
            }
            ("Fn" | "FnMut" | "FnOnce", [Ty::Unique(it)]) => match **it {
                Ty::Named(of) => Ty::Patch { of, in_place: true },
                _ => Ty::Alien("a closure".into()),
            },
            (name, _) => Ty::Alien(format!("impl {name}")),
        }
    }
}
